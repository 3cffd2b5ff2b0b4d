#include "core/body/import/mesh.h"
#include "core/body/import/mjcf_model.h"
#include "core/body/import/readers.h"
#include "core/body/urdf.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <set>

#include <utility>

namespace zoo {
namespace {

using Eigen::Isometry3d;
using Eigen::Vector3d;

double widestOf(const std::array<double, 2>& range)
{
    return std::max(std::abs(range[0]), std::abs(range[1]));
}

class MjcfReader {
public:
    /// `allSolid` has even the geoms that are only for looks collide.
    MjcfReader(const XmlElement& top, const std::filesystem::path& file, bool allSolid)
        : m_allSolid(allSolid),
          m_model(top, file),
          m_meshes(file),
          m_robot{.name = top.text("model").value_or(""),
                  .format = "MJCF",
                  .exported = top.hasComment(kExportMark)}
    {
        for (const XmlElement& asset : m_model.contentsOf("asset"))
            if (asset.tag() == "mesh")
                m_meshAssets.emplace(
                    asset.text("name").value_or(
                        std::filesystem::path(asset.text("file").value_or("")).stem().string()),
                    asset);
        for (const XmlElement& actuator : m_model.contentsOf("actuator")) {
            if (const auto joint = actuator.text("joint"))
                m_actuators.emplace(*joint, actuator);
            else
                m_robot.note("Dropped actuators that drive no single joint", actuator.name());
        }
        for (const XmlElement& key : m_model.contentsOf("keyframe"))
            if (key.text("qpos") && (m_keyframe.empty() || key.name() == "home"))
                m_keyframe = key.numbers("qpos", 1, 100'000);
        readWorld(top);
    }

    Robot finish()
    {
        const std::set<std::string> known = {"compiler", "default", "asset",     "worldbody", "actuator",
                                             "keyframe", "visual",  "statistic", "size"};
        for (const XmlElement& section : m_model.sections())
            if (!known.contains(section.tag()) && !m_robot.exported)
                m_robot.note("Dropped sections that a body has no place for", "<" + section.tag() + ">");
        if (const double total = m_model.compiler().number("settotalmass").value_or(0); total > 0)
            scaleMass(total / m_robot.weight().mass);
        if (m_robot.exported)
            readExtras();
        return std::move(m_robot);
    }

private:
    /// Where elements are, and the class that they have unless they name one.
    struct Scope {
        Isometry3d frame = Isometry3d::Identity();
        std::string childClass = "main";
    };
    using Contents = std::vector<std::pair<XmlElement, Scope>>;

    Scope enter(const XmlElement& element, const Scope& outer) const
    {
        return {frameFor(outer) * m_model.poseOf(MjcfElement({element})),
                element.text("childclass").value_or(outer.childClass)};
    }

    /// Older files give every position in the world's frame.
    Isometry3d frameFor(const Scope& scope) const
    {
        return m_model.compiler().text("coordinate") == "global" ? Isometry3d::Identity() : scope.frame;
    }

    /// With each <frame> opened.
    Contents contentsOf(const std::vector<XmlElement>& children, const Scope& scope) const
    {
        Contents contents;
        for (const XmlElement& child : children) {
            if (const std::string tag = child.tag(); tag == "frame")
                std::ranges::copy(contentsOf(m_model.childrenOf(child), enter(child, scope)),
                                  std::back_inserter(contents));
            else if (tag == "replicate" || tag == "composite" || tag == "flexcomp" || tag == "attach")
                child.fail("makes further bodies, which are not read",
                           "Save the model from MuJoCo, which spells them out.");
            else
                contents.emplace_back(child, scope);
        }
        return contents;
    }

    /// The robot is the tree with the most joints. A keyframe counts the others' too, so each is read.
    void readWorld(const XmlElement& top)
    {
        const Robot blank = m_robot;
        std::optional<Robot> best;
        std::vector<std::string> dropped;
        const auto joints = [](const Robot& robot) {
            return std::ranges::count(robot.links, false,
                                      [](const Robot::Link& link) { return link.joints.empty(); });
        };
        for (const auto& [element, scope] : contentsOf(m_model.contentsOf("worldbody"), {})) {
            if (element.tag() == "geom" && m_model.withDefaults(element).text("type") != "plane")
                dropped.push_back(element.text("name").value_or("<geom>"));
            if (element.tag() != "body")
                continue;
            m_robot = blank;
            m_robot.links = {{.name = "world", .where = top.where(), .implied = true}};
            addBody(element, scope, 0);
            if (!best || joints(m_robot) > joints(*best))
                best = std::exchange(m_robot, best.value_or(blank));
            if (!m_robot.links.empty())
                dropped.push_back(m_robot.links.back().name);
        }
        if (!best)
            top.fail("has no <body> in a <worldbody>", "Give the file that describes the robot.");
        m_robot = *best;
        for (const std::string& name : dropped)
            m_robot.note("Dropped what lies in the world beside the robot", name);
    }

    void addBody(const XmlElement& element, const Scope& outer, int parent)
    {
        const Scope scope = enter(element, outer);
        const Contents contents = contentsOf(m_model.childrenOf(element), scope);
        Robot::Link link{element.text("name").value_or(fmt::format("body {}", ++m_unnamedBodies)),
                         element.where(), parent, scope.frame.translation()};
        std::vector<Robot::Joint> joints;
        std::vector<Inertial> unseen; // Of geoms that have mass, but do not collide.
        const std::string fromGeoms = m_model.compiler().text("inertiafromgeom").value_or("auto");
        const bool weighsGeoms = fromGeoms == "true" || (fromGeoms == "auto" && !element.child("inertial"));
        for (const auto& [child, place] : contents) {
            const std::string tag = child.tag();
            if ((tag == "geom" || tag == "joint" || tag == "body") && ++m_elementCount > 4 * kMostParts)
                child.fail(fmt::format("takes the body over the limit of {} parts", kMostParts),
                           "Use fewer.");
            if (tag == "inertial" && !weighsGeoms)
                link.inertial = readInertial(child).moved(frameFor(place));
            else if (tag == "geom")
                addGeom(link, m_model.withDefaults(child, place.childClass), frameFor(place), weighsGeoms,
                        unseen);
            else if (tag == "joint" || tag == "freejoint")
                std::ranges::copy(
                    readJoints(m_model.withDefaults(child, place.childClass), frameFor(place), link),
                    std::back_inserter(joints));
            else if (tag == "site" && !link.geoms.empty())
                m_sites[child.name()] = {
                    SensorKind::Field, link.geoms.back().name,
                    (link.geoms.back().pose.inverse() * enter(child, place).frame).translation()};
        }
        for (const Inertial& more : unseen)
            link.inertial = link.weight() += more;
        const int index = m_robot.add(link, joints);
        for (const auto& [child, place] : contents)
            if (child.tag() == "body")
                addBody(child, place, index);
    }

    Inertial readInertial(const XmlElement& element) const
    {
        Inertial given{.mass = element.requireNumber("mass"),
                       .inertia = element.vector("diaginertia").value_or(Vector3d::Zero()).asDiagonal()};
        if (const std::vector<double> full = element.numbers("fullinertia", 6, 6); !full.empty())
            given.inertia << full[0], full[3], full[4], full[3], full[1], full[5], full[4], full[5], full[2];
        return given.moved(m_model.poseOf(MjcfElement({element})));
    }

    std::optional<Robot::Geom> fitMesh(const MjcfElement& geom)
    {
        const std::string name = geom.text("mesh").value_or("");
        if (!m_meshAssets.contains(name))
            geom.own().fail(fmt::format("has the unknown mesh \"{}\"", name), "Add it to <asset>.");
        const MjcfElement asset = m_model.withDefaults(m_meshAssets.at(name));
        const Vector3d scale = asset.vector("scale").value_or(Vector3d::Ones());
        if (const std::vector<double> listed = asset.own().numbers("vertex", 12, 300'000); !listed.empty())
            return fitPrimitive(scale.asDiagonal() *
                                Eigen::Matrix3Xd::Map(listed.data(), 3, std::ssize(listed) / 3));
        const std::filesystem::path folder =
            m_model.compiler().text("meshdir").value_or(m_model.compiler().text("assetdir").value_or(""));
        return m_meshes.fit((folder / asset.own().requireText("file")).generic_string(), scale,
                            asset.own().where());
    }

    /// MJCF gives half lengths. An ellipsoid comes back as the box round it.
    Robot::Geom readPrimitive(const MjcfElement& geom, const std::string& type) const
    {
        Robot::Geom shape{.pose = m_model.poseOf(geom)};
        std::vector<double> size = geom.numbers("size", 3);
        const bool tube = type == "capsule" || type == "cylinder";
        if (!tube && type != "sphere" && type != "box" && type != "ellipsoid")
            geom.own().fail(fmt::format("is of type \"{}\", which a robot cannot have", type),
                            "Give a sphere, capsule, cylinder, box, ellipsoid or mesh.");
        if (const auto ends = geom.with({"fromto"}).numbers("fromto", 6, 6); !ends.empty() && !size.empty()) {
            const Vector3d from(ends.data());
            const Vector3d to(ends.data() + 3);
            shape.pose = Eigen::Translation3d((from + to) / 2) * turnFromZ(unitAxis(from - to, geom.own()));
            size = {size[0], size[0], size[0]};
            size[tube ? 1 : 2] = (to - from).norm() / 2;
        }
        if (const size_t needed = type == "sphere" ? 1 : tube ? 2 : 3; size.size() < needed)
            geom.own().fail("has too few sizes", fmt::format("Give a {} {}.", type, needed));
        shape.solid = type == "sphere" ? Solid{Shape::Sphere, size[0]}
                      : tube
                          ? Solid{type == "capsule" ? Shape::Capsule : Shape::Cylinder, size[0], 2 * size[1]}
                          : Solid{.shape = Shape::Box, .size = 2 * Vector3d(size.data())};
        return shape;
    }

    void addGeom(Robot::Link& link, const MjcfElement& geom, const Isometry3d& frame, bool weighed,
                 std::vector<Inertial>& unseen)
    {
        const bool collides = m_allSolid || geom.number("contype") != 0 || geom.number("conaffinity") != 0;
        const double density = geom.number("density").value_or(1000);
        weighed &= geom.number("mass").value_or(density) != 0;
        if (!collides)
            m_robot.note("Dropped shapes and meshes that are only for looks", link.name);
        if (!collides && !weighed)
            return;
        if (collides && geom.text("friction") && !m_robot.exported)
            m_robot.note("Dropped links' own contact properties, as the setting friction holds for all",
                         "friction");

        const std::string type = geom.text("type").value_or("sphere");
        const bool meshed = type == "mesh" || geom.text("mesh");
        std::optional<Robot::Geom> shape = meshed ? fitMesh(geom) : readPrimitive(geom, type);
        if (shape) {
            const double volume = shape->solid.volume() * (type == "ellipsoid" ? std::numbers::pi / 6 : 1);
            shape->pose = (meshed ? frame * m_model.poseOf(geom) : frame) * shape->pose;
            if (type == "ellipsoid") {
                const Robot::Geom fitted = fitEllipsoid(shape->solid.size / 2);
                shape = {.solid = fitted.solid, .pose = shape->pose * fitted.pose};
                m_robot.note("Fitted another shape to an ellipsoid", link.name);
            }
            shape->name = geom.own().text("name").value_or(link.name);
            shape->mass = weighed ? geom.number("mass").value_or(density * volume) : 0;
            if (meshed && weighed && !geom.number("mass"))
                m_robot.note("Took the mass of a mesh from the shape that was fitted to it", link.name);
        } else if (weighed && geom.number("mass")) {
            unseen.push_back({geom.number("mass").value_or(0), frame * m_model.poseOf(geom).translation()});
        }
        if (collides && meshed)
            addFittedMesh(m_robot, link, shape);
        else if (shape && collides)
            link.geoms.push_back(*shape);
        else if (shape)
            unseen.push_back(Inertial::of(shape->solid, shape->pose, shape->mass));
    }

    std::vector<Robot::Joint> readJoints(const MjcfElement& element, const Isometry3d& frame,
                                         const Robot::Link& link)
    {
        const std::string type =
            element.own().tag() == "freejoint" ? "free" : element.text("type").value_or("hinge");
        const std::vector<std::string> types = {"hinge", "ball", "slide", "free"};
        if (std::ranges::count(types, type) == 0)
            element.own().fail(fmt::format("has the unknown type \"{}\"", type), suggestName(type, types));
        const size_t position = std::exchange(m_position, m_position + (type == "free"   ? 7
                                                                        : type == "ball" ? 4
                                                                                         : 1));
        Robot::Joint joint{
            .where = element.own().where(),
            .axis = {element.own().text("name").value_or(link.name + " joint"),
                     frame.linear() *
                         unitAxis(element.vector("axis").value_or(Vector3d::UnitZ()), element.own())},
            .anchor = frame * element.vector("pos").value_or(Vector3d::Zero())};
        if (type == "slide" || type == "free") {
            joint.kind = type == "free" ? Robot::Joint::Kind::Free : Robot::Joint::Kind::Sliding;
            return {joint};
        }
        JointAxis& axis = joint.axis;
        axis.low = -(axis.high = std::numeric_limits<double>::infinity());
        if (const auto range = element.range("range", "limited")) {
            axis.high = m_model.radians((*range)[1]);
            axis.low = type == "ball" ? -axis.high : m_model.radians((*range)[0]);
        }
        axis.stiffness = element.number("stiffness").value_or(0);
        axis.damping = element.number("damping").value_or(0);
        if (element.number("armature") > 0 && link.parent > 0)
            m_robot.note("Dropped joints' armature", axis.name);
        if (element.number("frictionloss") > 0)
            m_robot.note("Dropped joints' dry friction", axis.name);
        readActuator(axis, element);
        if (type == "ball")
            return hingesOfBall(m_robot, joint, frame.linear());
        joint.angle = m_model.radians(element.number("ref").value_or(0));
        joint.springAngle = m_model.radians(element.number("springref").value_or(0));
        if (position < m_keyframe.size())
            joint.stance = m_keyframe[position];
        return {joint};
    }

    void readActuator(JointAxis& axis, const MjcfElement& joint)
    {
        const auto found = m_actuators.find(axis.name);
        axis.motor = found != m_actuators.end() || (m_actuators.empty() && !m_robot.exported);
        if (found == m_actuators.end())
            return;
        const MjcfElement actuator = m_model.withDefaults(found->second);
        const auto first = [&](const char* name, size_t most) {
            const std::vector<double> values = actuator.numbers(name, most);
            return values.empty() ? 1 : std::abs(values[0]);
        };
        const auto limitTo = [&](double torque) {
            axis.torque = std::min(torque, axis.torque.value_or(torque));
        };
        const std::string kind = actuator.own().tag();
        const auto control = actuator.range("ctrlrange", "ctrllimited");
        if (control &&
            (kind == "motor" || (kind == "general" && actuator.text("biastype").value_or("none") == "none")))
            limitTo(first("gear", 6) * (kind == "motor" ? 1 : first("gainprm", 10)) * widestOf(*control));
        if (const auto force = actuator.range("forcerange", "forcelimited"))
            limitTo(first("gear", 6) * widestOf(*force));
        if (const auto force = joint.range("actuatorfrcrange", "actuatorfrclimited"))
            limitTo(widestOf(*force));
        if (!m_robot.exported)
            return m_robot.note("Made each actuator a servo, with its greatest torque", "<" + kind + ">");
        axis.sweep = control;
        if (const auto speed = actuator.number("user"); speed > 0)
            axis.speed = speed;
        if (!axis.torque)
            m_robot.pd = {first("kp", 1), first("kv", 1)};
    }

    void scaleMass(double factor)
    {
        for (Robot::Link& link : m_robot.links) {
            if (link.inertial)
                link.inertial = link.inertial->scaled(factor);
            for (Robot::Geom& geom : link.geoms)
                geom.mass *= factor;
        }
    }

    /// The sensors and settings, as `writeMjcf` spells them.
    void readExtras()
    {
        for (const XmlElement& numeric : m_model.contentsOf("custom"))
            if (numeric.tag() == "numeric")
                m_robot.settings[numeric.name()] = numeric.requireNumber("data");
        for (const XmlElement& sensor : m_model.contentsOf("sensor")) {
            const std::string object = sensor.text("objname").value_or("");
            if (sensor.tag() == "contact")
                m_robot.sensors.push_back({SensorKind::Touch, sensor.text("geom1").value_or("")});
            else if (sensor.tag() == "jointpos")
                m_robot.sensors.push_back({SensorKind::Angle, sensor.requireText("joint")});
            else if (sensor.tag() == "framexaxis")
                m_robot.sensors.push_back({SensorKind::Pitch, object});
            else if (sensor.tag() == "framepos" && m_sites.contains(object))
                m_robot.sensors.push_back(m_sites.at(object));
        }
    }

    bool m_allSolid;
    MjcfModel m_model;
    MeshFitter m_meshes;
    Robot m_robot;
    std::map<std::string, XmlElement> m_meshAssets;
    std::map<std::string, XmlElement> m_actuators; ///< By their joints.
    std::map<std::string, Robot::Sensing> m_sites;
    std::vector<double> m_keyframe;
    size_t m_position = 0; ///< In the keyframe, of the next joint.
    int m_elementCount = 0;
    int m_unnamedBodies = 0;
};

} // namespace

Robot readMjcf(const XmlElement& top, const std::filesystem::path& file)
{
    Robot robot = MjcfReader(top, file, false).finish();
    if (std::ranges::any_of(robot.links,
                            [](const Robot::Link& link) { return !link.geoms.empty() || link.lacksMesh; }))
        return robot;
    robot = MjcfReader(top, file, true).finish();
    robot.note("Took the visible shapes for solid, as none collides", "all");
    return robot;
}

} // namespace zoo
