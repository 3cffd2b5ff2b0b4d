// Fills in what a robot's file leaves open, and writes the robot as a body's TOML.
#include "core/body/body_file.h"
#include "core/body/body_text.h"
#include "core/body/part_plan.h"
#include "core/body/urdf/robot.h"
#include "core/body/urdf/urdf.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <Eigen/Eigenvalues>
#include <fmt/format.h>

#include <set>

namespace zoo {
namespace {

using Eigen::Vector3d;
using Piece = ImportedRobot::Piece;

constexpr double kLeastPartMass = 1e-6; // kg
// The shipped walkers, for which the default settings were chosen.
constexpr double kUsualSize = 3;  // m, across the diagonal.
constexpr double kUsualMass = 17; // kg

class RobotWriter {
public:
    explicit RobotWriter(ImportedRobot robot) : m_robot(std::move(robot)), m_pieces(m_robot.pieces)
    {
        Body outline;
        for (const Piece& piece : m_pieces)
            outline.parts.push_back(piece.part);
        m_size = std::max(0.01, outline.bounds().diagonal().norm());
        m_pace = std::sqrt(m_size / kUsualSize); // Gaits of like form have times in proportion to this.
        nameAndLinkParts();
        fillInShapes();
        fillInMasses();
    }

    std::string text()
    {
        const std::string middle = sensors() + settings(); // These add notes.
        std::string text = "# Imported from URDF.\n";
        for (const std::string& note : notes())
            text += "# - " + note + "\n";
        text += fmt::format("format = 1\nname = {}\n{}",
                            quotedToml(m_robot.name.empty() ? "robot" : m_robot.name), middle);
        for (const Piece& piece : m_pieces)
            text += partText(piece);
        return text;
    }

    std::vector<std::string> notes() const
    {
        std::vector<std::string> lines;
        for (const auto& [what, names] : m_robot.notes) {
            const std::set distinct(names.begin(), names.end());
            lines.push_back(fmt::format("{}: {}.", what, fmt::join(distinct, ", ")));
            std::ranges::replace_if(
                lines.back(), [](unsigned char letter) { return letter < ' '; }, ' ');
        }
        return lines;
    }

private:
    void note(const std::string& what, const std::string& name) { m_robot.notes[what].push_back(name); }

    /// A link is known here by its first piece.
    void nameAndLinkParts()
    {
        std::set<std::string> taken;
        for (int index = 0; index < std::ssize(m_pieces); ++index) {
            Part& part = m_pieces[index].part;
            const std::string stem =
                part.name.size() > 54 || part.name.empty() ? safeFileName(part.name, 54) : part.name;
            part.name = stem;
            for (int copy = 2; !taken.insert(lowerCase(part.name)).second; ++copy)
                part.name = fmt::format("{} {}", stem, copy);
            part.link =
                part.parent < 0 || !m_pieces[index].axes.empty() ? index : m_pieces[part.parent].part.link;
        }
    }

    void fillInShapes()
    {
        for (Piece& piece : m_pieces) {
            if (piece.shapeless) {
                piece.part.solid.radius = m_size / 200;
                note("Gave links that have no shape a tiny ball", piece.part.name);
            }
        }
    }

    void fillInMasses()
    {
        constexpr double kDensity = 500; // kg/m³
        const bool weighed =
            std::ranges::any_of(m_pieces, [](const Piece& piece) { return piece.part.mass > 0; });
        std::map<int, double> linkMasses;
        for (Piece& piece : m_pieces) {
            Part& part = piece.part;
            if (!weighed) {
                part.mass = kDensity * part.solid.volume();
                note("Assumed a density of 500 kg/m³, as no link has a mass", part.name);
            }
            const bool possible =
                part.inertia &&
                Eigen::SelfAdjointEigenSolver<Eigen::Matrix3d>(*part.inertia).eigenvalues()[0] >
                    1e-8 * part.mass;
            if (part.inertia && !possible) {
                part.inertia.reset();
                note("Used the shape's own inertia for links whose inertia is zero or impossible", part.name);
            }
            linkMasses[part.link] += part.mass;
            m_mass += part.mass;
        }
        for (const auto& [first, mass] : linkMasses) {
            if (Part& part = m_pieces[first].part; mass < 1e-4 * m_mass) {
                part.mass = 0.005 * m_mass;
                part.inertia = Eigen::Matrix3d::Identity() * part.mass * std::pow(m_size / 50, 2);
                note("Gave moving links that have next to no mass 0.5% of the robot's", part.name);
            }
        }
    }

    /// Of each link that carries no other, the part that is furthest from its joint.
    std::vector<std::string> feet() const
    {
        const auto reach = [this](const Part& part) {
            return (part.pose.translation() - m_pieces[part.link].anchor).norm();
        };
        std::map<int, const Part*> tips;
        for (const Piece& piece : m_pieces)
            if (const Part*& known = tips[piece.part.link];
                !known || (!piece.shapeless && reach(piece.part) > reach(*known)))
                known = &piece.part;
        for (const Piece& piece : m_pieces)
            if (!piece.axes.empty())
                tips.erase(m_pieces[piece.part.parent].part.link);
        std::vector<std::string> names;
        names.reserve(tips.size());
        for (const auto& [link, part] : tips)
            names.push_back(part->name);
        return names;
    }

    std::string sensors()
    {
        std::vector<std::string> hips;
        for (const Piece& piece : m_pieces)
            if (!piece.axes.empty() && m_pieces[piece.part.parent].part.link == 0)
                hips.push_back(piece.part.name);
        const std::string clock = fmt::format("{:.2g}", 1.5 * m_pace);
        m_robot.notes["Put a touch sensor on the end of each limb"] = feet();
        if (!hips.empty())
            m_robot.notes["Put an angle sensor on the first joint of each limb"] = hips;
        note(fmt::format("Added a clock of {} s, and a tilt sensor on the first link, whose travel along +X "
                         "is the score",
                         clock),
             m_pieces[0].part.name);
        return fmt::format("\n[sensors]\ntouch = {}\nangle = {}\ntilt = {}\nclock = {}\n", tomlList(feet()),
                           tomlList(hips), tomlList({m_pieces[0].part.name}), clock);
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
                ? 40 * m_mass * m_size / (kUsualMass * kUsualSize)
                : std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first;
        for (Piece& piece : m_pieces) {
            for (JointAxis& axis : piece.axes) {
                axis.motor = counts.empty() || axis.torque != 0;
                if (!axis.motor)
                    note("Let joints with an effort of 0 swing freely", axis.name);
                else if (axis.torque.value_or(0) == 0)
                    note(fmt::format("Assumed {:.3g} N·m for joints that have no effort", usual), axis.name);
                if (axis.torque == usual || axis.torque == 0)
                    axis.torque.reset();
            }
        }
        return usual;
    }

    std::string settings()
    {
        const double step = m_pace > 0.75 ? 0.02 : m_pace > 0.37 ? 0.01 : m_pace > 0.18 ? 0.005 : 0.002;
        const double gain = std::min(0.08 / step, m_robot.greatestGain.value_or(1e9));
        note("Chose settings that suit its size and its joints' speed limits",
             fmt::format("step {} s, motor_gain {:.3g} /s", step, gain));
        return fmt::format("\n[settings]\nstep = {}\nmotor_gain = {:.3g}\nmotor_torque = {:.9g}\n", step,
                           gain, std::min(settleTorques(), 1e6));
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

    ImportedRobot m_robot;
    std::vector<Piece>& m_pieces;
    double m_size = 0; ///< m
    double m_pace = 1;
    double m_mass = 0; ///< kg
};

} // namespace

bool looksLikeUrdf(std::string_view text)
{
    const size_t first = text.find_first_not_of(" \t\r\n\xef\xbb\xbf");
    return first != std::string_view::npos && text[first] == '<';
}

std::shared_ptr<const Body> importUrdf(std::string_view text, const std::string& fileName)
{
    RobotWriter writer(readRobot(text, fileName));
    auto body = std::make_shared<Body>(*parseBody(writer.text(), fileName + ", as a body"));
    body->notes = writer.notes();
    return body;
}

} // namespace zoo
