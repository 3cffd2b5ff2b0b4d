#include "core/body/urdf/robot.h"

#include "core/support/input_error.h"
#include "core/support/units.h"

#include <console_bridge/console.h>
#include <fmt/format.h>
#include <tinyxml2.h>
#include <urdf_parser/urdf_parser.h>

#include <cstring>
#include <mutex>
#include <set>
#include <utility>

namespace zoo {
namespace {

using Eigen::Isometry3d;
using Eigen::Vector3d;
using tinyxml2::XMLElement;

constexpr double kWidest = toRadians(150);
/// Names a cylinder that stands for one of Bullet's capsules, which urdfdom does not read.
constexpr const char* kCapsuleMark = "(capsule)";

Vector3d fromUrdf(const urdf::Vector3& vector)
{
    return {vector.x, vector.y, vector.z};
}

Isometry3d fromUrdf(const urdf::Pose& pose)
{
    return Eigen::Translation3d(fromUrdf(pose.position)) *
           Eigen::Quaterniond(pose.rotation.w, pose.rotation.x, pose.rotation.y, pose.rotation.z);
}

std::vector<XMLElement*> childrenOf(XMLElement& element, const char* name = nullptr)
{
    std::vector<XMLElement*> children;
    for (XMLElement* child = element.FirstChildElement(name); child; child = child->NextSiblingElement(name))
        children.push_back(child);
    return children;
}

/// urdfdom reports through one handler for the whole process, and reads on past many errors.
class UrdfErrors : public console_bridge::OutputHandler {
public:
    UrdfErrors() { console_bridge::useOutputHandler(this); }
    ~UrdfErrors() override { console_bridge::restorePreviousOutputHandler(); }

    void log(const std::string& text, console_bridge::LogLevel level, const char* /*file*/,
             int /*line*/) override
    {
        if (level >= console_bridge::CONSOLE_BRIDGE_LOG_ERROR && m_all.size() < 3)
            m_all.push_back(text);
    }
    const std::vector<std::string>& all() const { return m_all; }

private:
    static inline std::mutex turns;
    std::lock_guard<std::mutex> m_turn{turns};
    std::vector<std::string> m_all;
};

class RobotReader {
public:
    explicit RobotReader(std::string fileName) : m_fileName(std::move(fileName)) {}

    ImportedRobot read(std::string_view text)
    {
        const std::string tidied = tidy(text);
        const UrdfErrors errors;
        m_model = urdf::parseURDF(tidied);
        if (!m_model || !errors.all().empty()) {
            const std::string problem =
                fmt::format("this is not valid URDF ({})", fmt::join(errors.all(), "; "));
            throw InputError(m_fileName, problem,
                             problem.find(',') != std::string::npos
                                 ? "Write numbers with a point (0.25), and spaces between them."
                                 : "Mend that. ROS's check_urdf tells more.");
        }
        m_robot.name = m_model->getName();
        m_restsHalfWay = std::ranges::any_of(m_model->joints_, [](const auto& entry) {
            const urdf::Joint& joint = *entry.second;
            return joint.type == urdf::Joint::REVOLUTE && joint.limits->lower * joint.limits->upper > 0;
        });
        const urdf::Link* root = m_model->getRoot().get();
        while (isEmpty(*root) && root->child_joints.size() == 1) {
            note("Dropped the empty link above the robot, and its joint, so that the robot moves freely",
                 root->name);
            m_visited.insert(root);
            root = root->child_links.front().get();
        }
        addLink(*root, Isometry3d::Identity(), -1, {}, Vector3d::Zero());
        if (m_visited.size() < m_model->links_.size())
            throw InputError(m_fileName, "some links are jointed in a loop, apart from the rest",
                             "A body is a tree: remove one of the loop's joints.");
        return std::move(m_robot);
    }

private:
    void note(const std::string& what, const std::string& name) { m_robot.notes[what].push_back(name); }

    std::string placeOf(const std::string& kind, const std::string& name) const
    {
        const auto line = m_lines.find(kind + name);
        return fmt::format("{}:{}: {} \"{}\"", m_fileName, line == m_lines.end() ? 1 : line->second, kind,
                           name);
    }

    void refuseXacro(XMLElement& element) const
    {
        bool macro = std::string_view(element.Name()).starts_with("xacro:");
        for (const tinyxml2::XMLAttribute* attribute = element.FirstAttribute(); attribute;
             attribute = attribute->Next())
            macro |=
                std::strstr(attribute->Value(), "${") ||
                (std::strstr(attribute->Value(), "$(") && std::strcmp(attribute->Name(), "filename") != 0);
        if (macro)
            throw InputError(fmt::format("{}:{}", m_fileName, element.GetLineNum()),
                             "this is xacro, which has not been expanded",
                             "Make plain URDF of it first, with: xacro FILE > robot.urdf");
        for (XMLElement* child : childrenOf(element))
            refuseXacro(*child);
    }

    /// Checks what urdfdom does not, and leaves out what is only for looks, so that no fault there matters.
    std::string tidy(std::string_view text)
    {
        tinyxml2::XMLDocument document;
        if (document.Parse(text.data(), text.size()) != tinyxml2::XML_SUCCESS)
            throw InputError(fmt::format("{}:{}", m_fileName, document.ErrorLineNum()),
                             fmt::format("this is not valid XML ({})", document.ErrorName()),
                             "Close every tag and quote, and save the file as UTF-8.");
        XMLElement* robot = document.FirstChildElement("robot");
        if (!robot)
            throw InputError(m_fileName, "is XML, but has no <robot>",
                             "Give a URDF file. MJCF and SDF are not read.");
        refuseXacro(*robot);
        if (std::ssize(childrenOf(*robot, "link")) > kMostParts)
            throw InputError(m_fileName, fmt::format("has more links than the limit of {} parts", kMostParts),
                             "Use fewer.");
        const bool collides = std::ranges::any_of(childrenOf(*robot, "link"), [](XMLElement* link) {
            return link->FirstChildElement("collision");
        });

        for (XMLElement* element : childrenOf(*robot)) {
            const std::string kind = element->Name();
            const std::string name = element->Attribute("name") ? element->Attribute("name") : "";
            m_lines[kind + name] = element->GetLineNum();
            if (kind == "link")
                tidyLink(*element, name, collides);
            if (kind != "link" && kind != "joint") {
                note("Dropped elements that have no part in the physics", "<" + kind + ">");
                robot->DeleteChild(element);
            }
        }
        tinyxml2::XMLPrinter printer;
        robot->Accept(&printer);
        return printer.CStr();
    }

    void tidyLink(XMLElement& link, const std::string& name, bool robotCollides)
    {
        for (XMLElement* visual : childrenOf(link, "visual")) {
            const XMLElement* geometry = visual->FirstChildElement("geometry");
            if (robotCollides || !geometry || geometry->FirstChildElement("mesh")) {
                note("Dropped shapes and meshes that are only for looks", name);
                link.DeleteChild(visual);
            } else {
                note("Took the visible shapes for solid, as no link has a <collision>", name);
                visual->SetName("collision");
            }
        }
        for (XMLElement* collision : childrenOf(link, "collision")) {
            if (XMLElement* capsule = tinyxml2::XMLHandle(collision)
                                          .FirstChildElement("geometry")
                                          .FirstChildElement("capsule")
                                          .ToElement()) {
                capsule->SetName("cylinder");
                collision->SetAttribute("name", kCapsuleMark);
            }
        }
    }

    static bool isEmpty(const urdf::Link& link)
    {
        return link.collision_array.empty() && (!link.inertial || link.inertial->mass <= 0);
    }

    Solid solidOf(const urdf::Geometry& geometry, const urdf::Link& link) const
    {
        if (const auto* ball = dynamic_cast<const urdf::Sphere*>(&geometry))
            return {Shape::Sphere, ball->radius};
        if (const auto* tube = dynamic_cast<const urdf::Cylinder*>(&geometry))
            return {Shape::Cylinder, tube->radius, tube->length};
        if (const auto* box = dynamic_cast<const urdf::Box*>(&geometry))
            return {.shape = Shape::Box, .size = fromUrdf(box->dim)};
        throw InputError(
            placeOf("link", link.name), "collides as a mesh, which cannot be simulated",
            "Put a box, cylinder or sphere in its <collision>. The mesh can stay in its <visual>.");
    }

    /// URDF spells a capsule as a cylinder with a ball on each end.
    static void joinCapsule(std::vector<Part>& parts)
    {
        if (parts.size() != 3 || parts[0].solid.shape != Shape::Cylinder)
            return;
        const auto capsEnd = [&](double side) {
            return std::ranges::any_of(parts, [&](const Part& cap) {
                return cap.solid.shape == Shape::Sphere && cap.solid.radius == parts[0].solid.radius &&
                       (cap.pose.translation() -
                        parts[0].pose * Vector3d(0, 0, side * parts[0].solid.length / 2))
                               .norm() < 1e-6;
            });
        };
        if (capsEnd(1) && capsEnd(-1)) {
            parts.resize(1);
            parts[0].solid.shape = Shape::Capsule;
        }
    }

    /// The first carries the link's mass.
    std::vector<Part> partsOf(const urdf::Link& link, const Isometry3d& frame) const
    {
        std::vector<Part> parts;
        for (const urdf::CollisionSharedPtr& collision : link.collision_array) {
            parts.push_back(
                {link.name, solidOf(*collision->geometry, link), 0, frame * fromUrdf(collision->origin)});
            if (collision->name == kCapsuleMark)
                parts.back().solid.shape = Shape::Capsule;
        }
        joinCapsule(parts);
        const Isometry3d inertial = link.inertial ? frame * fromUrdf(link.inertial->origin) : frame;
        if (parts.empty())
            parts.push_back({link.name, {}, 0, inertial});
        if (const urdf::Inertial* given = link.inertial.get(); given && given->mass > 0) {
            const Eigen::Matrix3d own{{given->ixx, given->ixy, given->ixz},
                                      {given->ixy, given->iyy, given->iyz},
                                      {given->ixz, given->iyz, given->izz}};
            parts[0].mass = given->mass;
            parts[0].massOffset = inertial.translation() - parts[0].pose.translation();
            parts[0].inertia = inertial.linear() * own * inertial.linear().transpose();
        } else if (given && given->mass < 0) {
            throw InputError(placeOf("link", link.name), fmt::format("has a mass of {}", given->mass),
                             "Give one above 0 kg.");
        }
        return parts;
    }

    /// Turns `frame`, the child's, to the rest angle. Nothing for a joint that cannot move.
    std::optional<JointAxis> axisOf(const urdf::Joint& joint, Isometry3d& frame)
    {
        if (joint.type == urdf::Joint::FIXED)
            return std::nullopt;
        if (joint.type != urdf::Joint::REVOLUTE && joint.type != urdf::Joint::CONTINUOUS)
            throw InputError(placeOf("joint", joint.name),
                             "slides or floats, and only turning joints can be simulated",
                             "Change its type to fixed or revolute.");
        if (fromUrdf(joint.axis).norm() < 1e-9)
            throw InputError(placeOf("joint", joint.name), "has an axis that points nowhere",
                             "Give one such as xyz=\"0 1 0\".");
        if (joint.mimic)
            note("Gave joints that mimic another a motor of their own", joint.name);
        if (joint.dynamics && (joint.dynamics->damping != 0 || joint.dynamics->friction != 0))
            note("Dropped joints' damping and friction", joint.name);

        const bool endless = joint.type == urdf::Joint::CONTINUOUS;
        const double low = endless ? -2 * kWidest : joint.limits->lower;
        const double high = endless ? 2 * kWidest : joint.limits->upper;
        const bool locked = high - low < toRadians(1.01);
        const double rest = low > 0 || high < 0 ? (low + high) / 2
                            : m_restsHalfWay    ? (std::max(low, -kWidest) + std::min(high, kWidest)) / 2
                                                : 0;
        frame.rotate(Eigen::AngleAxisd(rest, fromUrdf(joint.axis).normalized()));
        if (locked) {
            note("Welded joints whose limits leave them under a degree", joint.name);
            return std::nullopt;
        }
        if (rest != 0)
            note("Set joints to rest half way between their limits, as some leave out 0, and measured angles "
                 "from there",
                 joint.name);
        if (std::max(rest - low, high - rest) > kWidest + 1e-9)
            note("Put stops 150° from rest on joints that turn further, or endlessly", joint.name);

        JointAxis axis{joint.name, frame.linear() * fromUrdf(joint.axis).normalized(),
                       std::max(low - rest, -kWidest), std::min(high - rest, kWidest)};
        if (joint.limits) {
            axis.torque = std::abs(joint.limits->effort);
            if (const double gain = joint.limits->velocity / axis.halfRange(); gain > 0)
                m_robot.greatestGain = std::min(gain, m_robot.greatestGain.value_or(gain));
        }
        return axis;
    }

    /// Two hinges at right angles through an empty link are one joint of two axes.
    static bool crossesAt(const urdf::Link& link, const Isometry3d& frame, const std::vector<JointAxis>& axes)
    {
        if (axes.size() != 1 || link.child_joints.size() != 1)
            return false;
        const urdf::Joint& next = *link.child_joints.front();
        const Isometry3d origin = fromUrdf(next.parent_to_joint_origin_transform);
        return next.type != urdf::Joint::FIXED && origin.translation().norm() < 1e-9 &&
               std::abs(
                   ((frame * origin).linear() * fromUrdf(next.axis).normalized()).dot(axes[0].direction)) <
                   1e-6;
    }

    /// `axes` and `anchor` are of the joint that has yet to be given a piece to turn.
    void addLink(const urdf::Link& link, const Isometry3d& frame, int parent, std::vector<JointAxis> axes,
                 const Vector3d& anchor)
    {
        if (!m_visited.insert(&link).second)
            throw InputError(placeOf("link", link.name), "is the child of two joints",
                             "A body is a tree: remove one of them.");
        const bool skipped = isEmpty(link) && parent >= 0 && (axes.empty() || crossesAt(link, frame, axes));
        if (skipped && axes.empty())
            note("Dropped fixed links that have neither mass nor shape", link.name);
        if (!skipped) {
            const int first = static_cast<int>(m_robot.pieces.size());
            for (Part& part : partsOf(link, frame)) {
                part.parent = std::ssize(m_robot.pieces) == first ? parent : first;
                m_robot.pieces.push_back(
                    {part, link.collision_array.empty(), anchor, std::exchange(axes, {})});
            }
            parent = first;
        }

        std::vector<urdf::JointSharedPtr> joints = link.child_joints;
        std::ranges::stable_sort(
            joints, {}, [this](const urdf::JointSharedPtr& joint) { return m_lines["joint" + joint->name]; });
        for (const urdf::JointSharedPtr& joint : joints) {
            Isometry3d child = frame * fromUrdf(joint->parent_to_joint_origin_transform);
            std::vector<JointAxis> turning = axes;
            if (const std::optional<JointAxis> axis = axisOf(*joint, child))
                turning.push_back(*axis);
            addLink(*m_model->getLink(joint->child_link_name), child, parent, turning, child.translation());
        }
    }

    std::string m_fileName;
    std::map<std::string, int> m_lines; ///< By kind and name.
    urdf::ModelInterfaceSharedPtr m_model;
    std::set<const urdf::Link*> m_visited;
    bool m_restsHalfWay = false; ///< With all angles at 0 it cannot stand, so that is not its pose.
    ImportedRobot m_robot;
};

} // namespace

ImportedRobot readRobot(std::string_view text, const std::string& fileName)
{
    return RobotReader(fileName).read(text);
}

} // namespace zoo
