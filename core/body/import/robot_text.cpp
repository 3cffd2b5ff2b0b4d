#include "core/body/import/robot_text.h"

#include "core/body/body_text.h"
#include "core/body/part_plan.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/ranges.h>

#include <set>

#include <utility>

namespace zoo {
namespace {

using Eigen::Vector3d;

constexpr double kLeastPartMass = 1e-6; // kg
constexpr double kWidest = toRadians(150);
constexpr double kUsualSize = 3; // m, across the diagonal of the shipped walkers, which the defaults suit.
constexpr double kUsualStrength = 2; // N·m for each kg and m of size. Real quadrupeds have 1 to 3.

class RobotWriter {
public:
    explicit RobotWriter(Robot robot)
        : m_robot(std::move(robot)), m_size(m_robot.size()), m_pace(std::sqrt(m_size / kUsualSize))
    {
        std::vector<int> firstPieces;
        for (const Robot::Link& link : m_robot.links) {
            firstPieces.push_back(static_cast<int>(m_pieces.size()));
            addPieces(link, link.parent < 0 ? -1 : firstPieces[link.parent]);
        }
    }

    RobotText write()
    {
        const std::string middle = (m_robot.settings.empty() ? guessSensors() : givenSensors()) + settings();
        RobotText text{fmt::format("# Imported from {}.\n", m_robot.format), notes()};
        for (const std::string& note : text.notes)
            text.toml += "# - " + note + "\n";
        text.toml += fmt::format("format = 1\nname = {}\n{}",
                                 quotedToml(m_robot.name.empty() ? "robot" : m_robot.name), middle);
        for (const Piece& piece : m_pieces)
            text.toml += partText(piece);
        return text;
    }

private:
    struct Piece {
        Part part; ///< Its `parent` is among the pieces, and its `link` is the first piece of that link.
        bool standIn = false;
        std::string sourceLink;
        Vector3d anchor = Vector3d::Zero();
        std::vector<JointAxis> axes; ///< None for a weld.
    };

    std::vector<std::string> notes() const
    {
        std::vector<std::string> lines;
        for (const auto& [what, names] : m_robot.notes) {
            const std::set distinct(names.begin(), names.end());
            lines.push_back(fmt::format("{}: {}.", what, fmt::join(distinct, ", ")));
            std::ranges::replace_if(
                lines.back(), [](unsigned char letter) { return letter < ' ' || letter == 0x7f; }, ' ');
        }
        return lines;
    }

    /// With its angles measured from the stance. Nothing for a joint that cannot move.
    std::optional<JointAxis> axisOf(const Robot::Joint& joint)
    {
        JointAxis axis = joint.axis;
        if (axis.high - axis.low < toRadians(1.01)) {
            m_robot.note("Welded joints whose limits leave them under a degree", axis.name);
            return std::nullopt;
        }
        if (std::max(joint.angle - axis.low, axis.high - joint.angle) > kWidest + 1e-4)
            m_robot.note("Put stops 150° from rest on joints that turn further, or endlessly", axis.name);
        if (axis.stiffness > 0 && std::abs(joint.springAngle - joint.angle) > 1e-6)
            m_robot.note("Made springs slack in the stance, and not where the file has them", axis.name);
        axis.low = std::max(axis.low - joint.angle, -kWidest);
        axis.high = std::min(axis.high - joint.angle, kWidest);
        if (const auto sweep = std::exchange(axis.sweep, std::nullopt)) {
            const std::array ends = {std::clamp((*sweep)[0] - joint.angle, axis.low, 0.0),
                                     std::clamp((*sweep)[1] - joint.angle, 0.0, axis.high)};
            if (ends[1] - ends[0] < axis.high - axis.low - 1e-9)
                axis.sweep = ends;
        }
        if (axis.torque)
            axis.torque = std::min(*axis.torque, 1e6);
        if (axis.speed)
            axis.speed = std::clamp(*axis.speed, 1e-3, 1e4);
        axis.sourceJoint = axis.name;
        axis.sourceOffset = joint.angle;
        return axis;
    }

    std::string uniqueName(const std::string& wanted)
    {
        const std::string stem = wanted.size() > 54 || wanted.empty() ? safeFileName(wanted, 54) : wanted;
        std::string name = stem;
        for (int copy = 2; !m_takenNames.insert(lowerCase(name)).second; ++copy)
            name = fmt::format("{} {}", stem, copy);
        return name;
    }

    /// The first carries the link's joints, and its inertial if it has one.
    void addPieces(const Robot::Link& link, int parent)
    {
        const int first = static_cast<int>(m_pieces.size());
        for (const Robot::Geom& geom : link.geoms)
            m_pieces.push_back({{.name = uniqueName(geom.name),
                                 .solid = geom.solid,
                                 .mass = link.inertial ? 0 : geom.mass,
                                 .pose = geom.pose,
                                 .parent = first},
                                geom.standIn,
                                link.name});
        Piece& head = m_pieces[first];
        head.part.parent = parent;
        if (link.inertial) {
            head.part.mass = link.inertial->mass;
            head.part.massOffset = link.inertial->centre - head.part.pose.translation();
            head.part.inertia = link.inertial->inertia;
        }
        for (const Robot::Joint& joint : link.joints) {
            head.anchor = joint.anchor;
            if (const std::optional<JointAxis> axis = axisOf(joint))
                head.axes.push_back(*axis);
        }
        const bool moves = parent < 0 || !head.axes.empty();
        for (int index = first; index < std::ssize(m_pieces); ++index)
            m_pieces[index].part.link = moves ? first : m_pieces[parent].part.link;
        m_linkCount += moves;
        if (m_linkCount > kMostLinks || std::ssize(m_pieces) > kMostParts)
            throw InputError(link.where,
                             fmt::format("takes the body over the limit of {} moving links or {} parts",
                                         kMostLinks, kMostParts),
                             "Fix the joints that walking does not need, such as fingers.");
    }

    /// Of each link that carries no other, the part that reaches furthest from its joint.
    std::vector<std::string> feet() const
    {
        const auto reach = [this](const Piece& piece) {
            const Part& part = piece.part;
            const Vector3d arm = part.pose.translation() - m_pieces[part.link].anchor;
            return piece.standIn
                       ? 0
                       : arm.norm() + part.solid.reach(part.pose.linear().transpose() * arm.normalized());
        };
        std::map<int, const Piece*> tips;
        for (const Piece& piece : m_pieces)
            if (const Piece*& known = tips[piece.part.link]; !known || reach(piece) > reach(*known))
                known = &piece;
        for (const Piece& piece : m_pieces)
            if (!piece.axes.empty())
                tips.erase(m_pieces[piece.part.parent].part.link);
        std::vector<std::string> names;
        names.reserve(tips.size());
        for (const auto& [link, piece] : tips)
            names.push_back(piece->part.name);
        return names;
    }

    std::string guessSensors()
    {
        std::vector<std::string> hips;
        for (const Piece& piece : m_pieces)
            if (!piece.axes.empty() && m_pieces[piece.part.parent].part.link == 0)
                hips.push_back(piece.part.name);
        const std::string clock = fmt::format("{:.2g}", 1.5 * m_pace);
        m_robot.notes["Put a touch sensor on the end of each limb"] = feet();
        if (!hips.empty())
            m_robot.notes["Put an angle sensor on the first joint of each limb"] = hips;
        m_robot.note(
            fmt::format("Added a clock of {} s, and a tilt sensor on the first link, whose travel along +X "
                        "is the score",
                        clock),
            m_pieces[0].part.name);
        return fmt::format("\n[sensors]\ntouch = {}\nangle = {}\ntilt = {}\nclock = {}\n", tomlList(feet()),
                           tomlList(hips), tomlList({m_pieces[0].part.name}), clock);
    }

    std::string givenSensors() const
    {
        std::map<SensorKind, std::vector<std::string>> entries;
        for (const Robot::Sensing& sensor : m_robot.sensors) {
            const auto piece = std::ranges::find_if(m_pieces, [&](const Piece& each) {
                return sensor.kind == SensorKind::Angle
                           ? !each.axes.empty() && each.axes[0].name == sensor.target
                       : sensor.kind == SensorKind::Pitch ? each.sourceLink == sensor.target
                                                          : each.part.name == sensor.target;
            });
            if (piece == m_pieces.end()) // Such as a joint's second axis, which comes with its first.
                continue;
            const std::string name = quotedToml(piece->part.name);
            entries[sensor.kind].push_back(
                sensor.kind != SensorKind::Field
                    ? name
                    : fmt::format("{{ part = {}, offset = {} }}", name,
                                  tomlVector(piece->part.pose.linear() * sensor.point)));
        }
        std::string text = given("legs") + "\n[sensors]\n" + given("clock");
        for (const auto& [kind, list] : entries) // In the order of SensorKind.
            text += fmt::format("{} = [{}]\n",
                                std::array{"touch", "angle", "field", "tilt"}[static_cast<int>(kind)],
                                fmt::join(list, ", "));
        return text;
    }

    /// The line for a value that the file gives, if it does.
    std::string given(const std::string& key) const
    {
        return m_robot.settings.contains(key) ? fmt::format("{} = {}\n", key, m_robot.settings.at(key)) : "";
    }

    /// The most common effort becomes the setting, and only joints that differ from it keep their own.
    double settleTorques()
    {
        std::map<double, int> counts;
        for (const Piece& piece : m_pieces)
            for (const JointAxis& axis : piece.axes)
                if (axis.torque > 0)
                    ++counts[axis.torque.value_or(0)];
        const double usual =
            counts.empty()
                ? std::min(1e6, kUsualStrength * m_robot.weight().mass * m_size)
                : std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
        for (Piece& piece : m_pieces) {
            for (JointAxis& axis : piece.axes) {
                axis.motor &= counts.empty() || axis.torque != 0;
                if (!axis.motor)
                    m_robot.note("Let joints with no actuator, or an effort of 0, swing freely", axis.name);
                else if (axis.torque.value_or(0) == 0)
                    m_robot.note(
                        fmt::format("Assumed {:.3g} N·m for joints that have no usable effort", usual),
                        axis.name);
                if (axis.torque == usual || axis.torque == 0)
                    axis.torque.reset();
            }
        }
        return usual;
    }

    std::string settings()
    {
        if (m_robot.pd)
            return fmt::format("\n[motors]\nstiffness = {}\ndamping = {}\n", m_robot.pd->stiffness,
                               m_robot.pd->damping);
        const std::string torque = fmt::format("\n[settings]\nmotor_torque = {:.9g}\n", settleTorques());
        if (!m_robot.settings.empty())
            return torque + given("step") + given("motor_gain") + given("friction");
        const double step = m_pace > 0.75 ? 0.02 : m_pace > 0.37 ? 0.01 : m_pace > 0.18 ? 0.005 : 0.002;
        const double gain = 0.08 / step;
        m_robot.note("Chose settings that suit its size",
                     fmt::format("step {} s, motor_gain {:.3g} /s", step, gain));
        return torque + fmt::format("step = {}\nmotor_gain = {:.3g}\n", step, gain);
    }

    static std::string orientationText(const Part& part)
    {
        if (part.solid.shape == Shape::Sphere)
            return {};
        const Vector3d along = roundedForToml(part.pose.linear().col(part.solid.shape == Shape::Box ? 0 : 2));
        const Vector3d level = leftOf(along.normalized());
        const Vector3d left = part.pose.linear().col(1);
        const double roll = part.solid.shape == Shape::Box
                                ? toDegrees(std::atan2(level.cross(left).dot(along), level.dot(left)))
                                : 0;
        return "along = " + tomlVector(along) + "\n" +
               (std::abs(roll) > 1e-7 ? "roll = " + tomlNumber(roll) + "\n" : "");
    }

    std::string placementText(const Piece& piece) const
    {
        const Part& parent = m_pieces[piece.part.parent].part;
        const Vector3d anchor = piece.axes.empty() ? Vector3d(parent.pose.translation()) : piece.anchor;
        const Vector3d arm = piece.part.pose.translation() - anchor;
        const Vector3d direction = arm.norm() < 1e-7 ? Vector3d::UnitX() : arm.normalized();
        std::string text = fmt::format("parent = {}\nattach = \"centre\"\n", quotedToml(parent.name));
        if (!piece.axes.empty())
            text += fmt::format("offset = {}\njoint = {}\n", tomlVector(anchor - parent.pose.translation()),
                                tomlJoint(piece.axes));
        return text + fmt::format("direction = {}\ngap = {}\n", tomlVector(direction),
                                  tomlNumber(arm.norm() - halfSpan(piece.part.solid, piece.part.pose.linear(),
                                                                   direction)));
    }

    std::string partText(const Piece& piece) const
    {
        const Part& part = piece.part;
        std::string text = fmt::format("\n[[part]]\nname = {}\n{}", quotedToml(part.name),
                                       part.parent < 0 ? "" : placementText(piece));
        for (const auto& [key, value] : tomlSolid(part.solid))
            text += fmt::format("{} = {}\n", key, value);
        text += fmt::format("{}mass = {:.9g}\n", orientationText(part), std::max(part.mass, kLeastPartMass));
        if (part.massOffset.norm() > 1e-8)
            text += "centre_of_mass = " + tomlVector(part.massOffset) + "\n";
        Part uniform = part;
        uniform.inertia.reset();
        if (const Eigen::Matrix3d own = part.centralInertia(); !own.isApprox(uniform.centralInertia(), 1e-6))
            text += "inertia = " + tomlInertia(own) + "\n";
        return text;
    }

    Robot m_robot;
    double m_size; ///< m
    double m_pace; ///< Gaits of like form have times in proportion to this.
    std::vector<Piece> m_pieces;
    std::set<std::string> m_takenNames;
    int m_linkCount = 0;
};

} // namespace

RobotText writeRobot(Robot robot)
{
    return RobotWriter(std::move(robot)).write();
}

} // namespace zoo
