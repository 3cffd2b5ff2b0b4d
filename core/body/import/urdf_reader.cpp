#include "core/body/import/mesh.h"
#include "core/body/import/readers.h"
#include "core/body/urdf.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

#include <set>

namespace zoo {
namespace {

using Eigen::Isometry3d;
using Eigen::Vector3d;

void refuseXacro(const XmlElement& element)
{
    bool macro = element.tag().starts_with("xacro:");
    for (const std::string& attribute : element.attributes()) {
        const std::string value = element.requireText(attribute.c_str());
        macro |= value.contains("${") || (value.contains("$(") && attribute != "filename");
    }
    if (macro)
        element.fail("this is xacro, which has not been expanded",
                     "Make plain URDF of it first, with: xacro FILE > robot.urdf");
    for (const XmlElement& child : element.children())
        if (child.tag() != "gazebo")
            refuseXacro(child);
}

Isometry3d originIn(const XmlElement& element)
{
    const std::optional<XmlElement> origin = element.child("origin");
    if (!origin)
        return Isometry3d::Identity();
    const Vector3d angles = origin->vector("rpy").value_or(Vector3d::Zero());
    return Eigen::Translation3d(origin->vector("xyz").value_or(Vector3d::Zero())) *
           Eigen::AngleAxisd(angles.z(), Vector3d::UnitZ()) *
           Eigen::AngleAxisd(angles.y(), Vector3d::UnitY()) *
           Eigen::AngleAxisd(angles.x(), Vector3d::UnitX());
}

Solid readUrdfPrimitive(const XmlElement& shape)
{
    const std::string tag = shape.tag();
    if (tag == "sphere")
        return {Shape::Sphere, shape.requireNumber("radius")};
    if (tag == "cylinder" || tag == "capsule")
        return {tag == "capsule" ? Shape::Capsule : Shape::Cylinder, shape.requireNumber("radius"),
                shape.requireNumber("length")};
    if (tag != "box")
        shape.fail("is not a shape that can be simulated", "Give a box, cylinder, sphere, capsule or mesh.");
    shape.requireText("size");
    return {.shape = Shape::Box, .size = shape.vector("size").value_or(Vector3d::Zero())};
}

Inertial readUrdfInertial(const XmlElement& element)
{
    Inertial given;
    if (const auto mass = element.child("mass"))
        given.mass = mass->requireNumber("value");
    if (const auto inertia = element.child("inertia")) {
        const auto term = [&](const char* name) { return inertia->number(name).value_or(0); };
        given.inertia << term("ixx"), term("ixy"), term("ixz"), term("ixy"), term("iyy"), term("iyz"),
            term("ixz"), term("iyz"), term("izz");
    }
    return given.moved(originIn(element));
}

/// URDF spells a capsule as a cylinder with a ball on each end.
void joinCapsule(std::vector<Robot::Geom>& geoms)
{
    if (geoms.size() != 3 || geoms[0].solid.shape != Shape::Cylinder)
        return;
    const auto capsEnd = [&](double side) {
        const Vector3d end = geoms[0].pose * Vector3d(0, 0, side * geoms[0].solid.length / 2);
        return std::ranges::any_of(geoms, [&](const Robot::Geom& cap) {
            return cap.solid.shape == Shape::Sphere && cap.solid.radius == geoms[0].solid.radius &&
                   (cap.pose.translation() - end).norm() < 1e-6;
        });
    };
    if (capsEnd(1) && capsEnd(-1)) {
        geoms.resize(1);
        geoms[0].solid.shape = Shape::Capsule;
    }
}

class UrdfReader {
public:
    explicit UrdfReader(const std::filesystem::path& file) : m_meshes(file) {}

    Robot read(const XmlElement& top)
    {
        refuseXacro(top);
        m_robot = {.name = top.name(), .format = "URDF", .exported = top.hasComment(kExportMark)};
        noteOthers(top, {"link", "joint"});
        const std::vector<XmlElement> links = top.children("link");
        if (links.empty() || std::ssize(links) > kMostParts)
            top.fail(fmt::format("has {} links", links.size()), fmt::format("Give 1 to {}.", kMostParts));
        for (const XmlElement& link : links) {
            if (!m_links.emplace(link.requireText("name"), link).second)
                link.fail("is the second of that name", "Give each link its own.");
            m_collides |= link.child("collision").has_value();
        }
        std::set<std::string> children;
        for (const XmlElement& joint : top.children("joint")) {
            if (!children.insert(linkOf(joint, "child").name()).second)
                linkOf(joint, "child").fail("is the child of two joints", "A body is a tree: remove one.");
            m_jointsFrom.emplace(linkOf(joint, "parent").name(), joint);
        }
        const auto root = std::ranges::find_if(
            links, [&](const XmlElement& link) { return !children.contains(link.name()); });
        if (root != links.end())
            addLink(*root, Isometry3d::Identity(), -1, {});
        for (const XmlElement& link : links)
            if (!m_added.contains(link.name()))
                link.fail(children.contains(link.name()) ? "is jointed in a loop"
                                                         : "is not jointed to the rest",
                          "A body is one tree: each link but the first is the child of one joint.");
        return std::move(m_robot);
    }

private:
    const XmlElement& linkOf(const XmlElement& joint, const char* role) const
    {
        const std::string name = joint.requireChild(role).requireText("link");
        if (!m_links.contains(name))
            joint.fail(fmt::format("has the {} \"{}\", which is not a link", role, name),
                       suggestName(name, keysOf(m_links)));
        return m_links.at(name);
    }

    void noteOthers(const XmlElement& element, const std::set<std::string>& known)
    {
        for (const XmlElement& child : element.children())
            if (!known.contains(child.tag()))
                m_robot.note("Dropped elements that have no part in the physics", "<" + child.tag() + ">");
    }

    void addShape(Robot::Link& link, const XmlElement& holder, const Isometry3d& frame)
    {
        const std::vector<XmlElement> shapes = holder.requireChild("geometry").children();
        if (shapes.empty())
            holder.fail("has no shape in its <geometry>", "Give a box, cylinder, sphere or mesh.");
        const XmlElement& shape = shapes.front();
        if (shape.tag() != "mesh") {
            link.geoms.push_back({link.name, readUrdfPrimitive(shape), frame * originIn(holder)});
            return;
        }
        const std::vector<double> scale = shape.numbers("scale", 1, 3);
        std::optional<Robot::Geom> fitted =
            m_meshes.fit(shape.requireText("filename"),
                         scale.size() == 1 ? Vector3d::Constant(scale[0])
                                           : shape.vector("scale").value_or(Vector3d::Ones()),
                         shape.where());
        if (fitted)
            fitted = {link.name, fitted->solid, frame * originIn(holder) * fitted->pose};
        addFittedMesh(m_robot, link, fitted);
    }

    void readContents(Robot::Link& link, const XmlElement& element, const Isometry3d& frame)
    {
        noteOthers(element, {"inertial", "visual", "collision", "contact"});
        const std::vector<XmlElement> solid = element.children(m_collides ? "collision" : "visual");
        m_geomCount += std::ssize(solid);
        if (m_geomCount > 3 * kMostParts)
            element.fail(fmt::format("takes the body over the limit of {} parts", kMostParts), "Use fewer.");
        for (const XmlElement& holder : solid)
            addShape(link, holder, frame);
        joinCapsule(link.geoms);
        if (element.child("visual"))
            m_robot.note(m_collides ? "Dropped shapes and meshes that are only for looks"
                                    : "Took the visible shapes for solid, as no link has a <collision>",
                         link.name);
        if (const auto inertial = element.child("inertial"))
            link.inertial = readUrdfInertial(*inertial).moved(frame);
        for (const XmlElement& contact : element.children("contact"))
            for (const XmlElement& property : contact.children())
                m_robot.note("Dropped links' own contact properties, as the setting friction holds for all",
                             property.tag());
    }

    void readLimits(JointAxis& axis, const XmlElement& joint, bool bounded)
    {
        axis.low = -(axis.high = std::numeric_limits<double>::infinity());
        const std::optional<XmlElement> limit = joint.child("limit");
        if (!limit)
            return;
        const double low = limit->number("lower").value_or(0);
        const double high = limit->number("upper").value_or(0);
        // Exporters write 0 to 0, or 0 to −1, for a joint whose bounds they were not given.
        if (bounded && low <= high && (low != 0 || high != 0)) {
            axis.low = low;
            axis.high = high;
        }
        if (const auto effort = limit->number("effort"); effort >= 0)
            axis.torque = effort;
        if (const auto speed = limit->number("velocity"); speed > 0)
            axis.speed = speed;
        if (const auto soft = joint.child("safety_controller"); soft && m_robot.exported)
            axis.sweep = {soft->requireNumber("soft_lower_limit"), soft->requireNumber("soft_upper_limit")};
    }

    /// None for a weld, and three for a ball.
    std::vector<Robot::Joint> readJoints(const XmlElement& element, const Isometry3d& frame)
    {
        const std::vector<std::string> types = {"fixed",     "revolute", "continuous", "spherical",
                                                "prismatic", "planar",   "floating"};
        const std::string type = lowerCase(element.requireText("type"));
        if (std::ranges::count(types, type) == 0)
            element.fail(fmt::format("has the unknown type \"{}\"", type), suggestName(type, types));
        if (type == "fixed")
            return {};
        noteOthers(element,
                   {"parent", "child", "origin", "axis", "limit", "dynamics", "mimic", "safety_controller"});
        Robot::Joint joint{.where = element.where(),
                           .axis = {element.requireText("name"), frame.linear().col(0)},
                           .anchor = frame.translation()};
        if (type == "prismatic" || type == "planar" || type == "floating") {
            joint.kind = type == "floating" ? Robot::Joint::Kind::Free : Robot::Joint::Kind::Sliding;
            return {joint};
        }
        readLimits(joint.axis, element, type != "continuous");
        if (element.child("mimic"))
            m_robot.note("Gave joints that mimic another a motor of their own", joint.axis.name);
        if (const auto dynamics = element.child("dynamics")) {
            joint.axis.damping = dynamics->number("damping").value_or(0);
            joint.axis.stiffness = dynamics->number("spring_stiffness").value_or(0);
            joint.springAngle = dynamics->number("spring_reference").value_or(0);
            if (dynamics->number("friction").value_or(0) != 0)
                m_robot.note("Dropped joints' dry friction", joint.axis.name);
        }
        if (type == "spherical")
            return hingesOfBall(m_robot, joint, frame.linear());
        if (const auto axis = element.child("axis"))
            joint.axis.direction =
                frame.linear() * unitAxis(axis->vector("xyz").value_or(Vector3d::UnitX()), element);
        return {joint};
    }

    void addLink(const XmlElement& element, const Isometry3d& frame, int parent,
                 const std::vector<Robot::Joint>& joints)
    {
        m_added.insert(element.name());
        Robot::Link link{element.name(), element.where(), parent, frame.translation()};
        readContents(link, element, frame);
        const int index = m_robot.add(link, joints);
        for (auto [each, end] = m_jointsFrom.equal_range(link.name); each != end; ++each) {
            const Isometry3d child = frame * originIn(each->second);
            addLink(linkOf(each->second, "child"), child, index, readJoints(each->second, child));
        }
    }

    MeshFitter m_meshes;
    std::map<std::string, XmlElement> m_links;
    std::multimap<std::string, XmlElement> m_jointsFrom; ///< By their parent, in the file's order.
    std::set<std::string> m_added;
    bool m_collides = false;
    int64_t m_geomCount = 0;
    Robot m_robot;
};

} // namespace

Robot readUrdf(const XmlElement& top, const std::filesystem::path& file)
{
    return UrdfReader(file).read(top);
}

} // namespace zoo
