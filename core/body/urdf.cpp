#include "core/body/urdf.h"

#include <fmt/format.h>
#include <tinyxml2.h>

#include <ostream>

namespace zoo {
namespace {

/// Other programs refuse or misread a moving link with no mass, so the link between a joint's two axes takes
/// this share of the next one's. In the rest pose, the two together are as the part is.
constexpr double kCrossShare = 0.01;

/// Each part is a link. Its frame has the world's axes, at its joint if it has one, and else at its centre.
class UrdfWriter {
public:
    UrdfWriter(const Body& body, double torque, double gain) : m_body(body), m_torque(torque), m_gain(gain)
    {
        m_xml.PushHeader(false, true);
        open("robot", {{"name", body.name}});
        m_xml.PushComment(fmt::format(" {} ", kExportMark).c_str());
        for (const Part& part : body.parts) {
            writeLink(part);
            if (part.parent >= 0)
                writeJoints(part);
        }
        m_xml.CloseElement();
    }

    const char* text() const { return m_xml.CStr(); }

private:
    using Attributes = std::initializer_list<std::pair<const char*, std::string>>;

    static std::string number(double value)
    {
        return fmt::format("{:.12g}", std::abs(value) < 1e-14 ? 0 : value);
    }
    static std::string triple(const Eigen::Vector3d& value)
    {
        return fmt::format("{} {} {}", number(value.x()), number(value.y()), number(value.z()));
    }

    void open(const char* name, Attributes attributes = {})
    {
        m_xml.OpenElement(name);
        for (const auto& [key, value] : attributes)
            m_xml.PushAttribute(key, value.c_str());
    }

    void leaf(const char* name, Attributes attributes)
    {
        open(name, attributes);
        m_xml.CloseElement();
    }

    bool isJointed(const Part& part) const
    {
        return part.parent >= 0 && m_body.parts[part.parent].link != part.link;
    }
    Eigen::Vector3d originOf(const Part& part) const
    {
        return isJointed(part) ? m_body.links[part.link].anchor : Eigen::Vector3d(part.pose.translation());
    }

    void writeShape(const char* purpose, const Solid& solid, const Eigen::Isometry3d& pose)
    {
        open(purpose);
        leaf("origin", {{"xyz", triple(pose.translation())},
                        {"rpy", triple(pose.linear().eulerAngles(2, 1, 0).reverse())}});
        open("geometry");
        if (solid.shape == Shape::Box)
            leaf("box", {{"size", triple(solid.size)}});
        else if (solid.shape == Shape::Sphere)
            leaf("sphere", {{"radius", number(solid.radius)}});
        else
            leaf("cylinder", {{"radius", number(solid.radius)}, {"length", number(solid.length)}});
        m_xml.CloseElement();
        m_xml.CloseElement();
        if (solid.shape == Shape::Capsule) // URDF has none.
            for (const double side : {-0.5, 0.5})
                writeShape(purpose, {Shape::Sphere, solid.radius},
                           pose * Eigen::Translation3d(0, 0, side * solid.length));
    }

    bool hasCross(const Part& part) const
    {
        return isJointed(part) && m_body.links[part.link].axisCount == 2;
    }

    void writeInertial(const Part& part, double share)
    {
        const Eigen::Matrix3d inertia = share * part.centralInertia();
        open("inertial");
        leaf("origin", {{"xyz", triple(part.centreOfMass() - originOf(part))}});
        leaf("mass", {{"value", number(share * part.mass)}});
        leaf("inertia", {{"ixx", number(inertia(0, 0))},
                         {"ixy", number(inertia(0, 1))},
                         {"ixz", number(inertia(0, 2))},
                         {"iyy", number(inertia(1, 1))},
                         {"iyz", number(inertia(1, 2))},
                         {"izz", number(inertia(2, 2))}});
        m_xml.CloseElement();
    }

    void writeLink(const Part& part)
    {
        open("link", {{"name", part.name}});
        writeInertial(part, hasCross(part) ? 1 - kCrossShare : 1);
        for (const char* purpose : {"visual", "collision"})
            writeShape(purpose, part.solid, Eigen::Translation3d(-originOf(part)) * part.pose);
        m_xml.CloseElement();
    }

    void writeJoint(const std::string& parent, const std::string& child, const Eigen::Vector3d& offset,
                    const JointAxis* axis)
    {
        open("joint",
             {{"name", (axis ? axis->name : child) + " joint"}, {"type", axis ? "revolute" : "fixed"}});
        leaf("parent", {{"link", parent}});
        leaf("child", {{"link", child}});
        leaf("origin", {{"xyz", triple(offset)}});
        if (axis) {
            const double effort =
                m_body.pd ? m_body.pd->stiffness * (axis->high - axis->low) : axis->torque.value_or(m_torque);
            leaf("axis", {{"xyz", triple(axis->direction)}});
            leaf("limit", {{"lower", number(axis->low)},
                           {"upper", number(axis->high)},
                           {"effort", number(axis->motor ? effort : 0)},
                           {"velocity", number(axis->speed.value_or(m_gain * (axis->high - axis->low)))}});
            if (axis->sweep)
                leaf("safety_controller", {{"soft_lower_limit", number(axis->sweepLow())},
                                           {"soft_upper_limit", number(axis->sweepHigh())},
                                           {"k_position", number(m_gain)},
                                           {"k_velocity", number(effort)}});
            if (axis->stiffness > 0) // URDF has no spring, so it goes under SDF's name.
                leaf("dynamics",
                     {{"damping", number(axis->damping)}, {"spring_stiffness", number(axis->stiffness)}});
            else if (axis->damping > 0)
                leaf("dynamics", {{"damping", number(axis->damping)}});
        }
        m_xml.CloseElement();
    }

    /// Two axes are two hinges, through a light link with no shape.
    void writeJoints(const Part& part)
    {
        const Part& parent = m_body.parts[part.parent];
        const Link& link = m_body.links[part.link];
        const Eigen::Vector3d offset = originOf(part) - originOf(parent);
        if (!hasCross(part))
            return writeJoint(parent.name, part.name, offset,
                              isJointed(part) ? &m_body.axes[link.firstAxis] : nullptr);
        const std::string cross = part.name + " (cross)";
        open("link", {{"name", cross}});
        writeInertial(part, kCrossShare);
        m_xml.CloseElement();
        writeJoint(parent.name, cross, offset, &m_body.axes[link.firstAxis]);
        writeJoint(cross, part.name, Eigen::Vector3d::Zero(), &m_body.axes[link.firstAxis + 1]);
    }

    const Body& m_body;
    double m_torque;
    double m_gain;
    tinyxml2::XMLPrinter m_xml;
};

} // namespace

void writeUrdf(std::ostream& stream, const Body& body, double torque, double gain)
{
    stream << UrdfWriter(body, torque, gain).text();
}

} // namespace zoo
