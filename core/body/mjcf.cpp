#include "core/body/mjcf.h"

#include "core/body/block.h"
#include "core/body/urdf.h"

#include <fmt/ranges.h>

#include <ostream>
#include <span>

namespace zoo {
namespace {

constexpr double kFullTorquesPerSpeed = 15; // s/rad. A servo gives all its torque when it lacks 1/15 rad/s.
constexpr double kStiffestServo = 8; // Its damping, in units of the least inertia that it turns / timestep.

std::string xmlEscaped(std::string_view text)
{
    std::string escaped;
    for (const char letter : text) {
        if (std::string_view("&<>\"").contains(letter))
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        else
            escaped += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
    }
    return escaped;
}

/// Rounded to twelve places, so that a right angle's cosine reads as 0.
std::string spaced(std::initializer_list<double> values)
{
    std::vector<double> rounded;
    for (const double value : values)
        rounded.push_back(std::round(value * 1e12) / 1e12 + 0.0);
    return fmt::format("{:.12g}", fmt::join(rounded, " "));
}

std::string spaced(const Eigen::Vector3d& vector)
{
    return spaced({vector.x(), vector.y(), vector.z()});
}

/// MJCF gives half lengths.
std::string shapeAttributes(const Solid& solid)
{
    const double halfLength = solid.length / 2;
    switch (solid.shape) {
    case Shape::Sphere:
        return fmt::format(R"(type="sphere" size="{}")", spaced({solid.radius}));
    case Shape::Cylinder:
        return fmt::format(R"(type="cylinder" size="{}")", spaced({solid.radius, halfLength}));
    case Shape::Capsule:
        return fmt::format(R"(type="capsule" size="{}")", spaced({solid.radius, halfLength}));
    case Shape::Box:
        break;
    }
    return fmt::format(R"(type="box" size="{}")", spaced(solid.size / 2));
}

/// kg·m². What a motor would turn if its two links were free of all else, which is no more than it does turn.
double leastInertia(const Body& body, const JointAxis& axis)
{
    const Link& child = body.links[axis.link];
    const Eigen::Matrix3d compliance = child.inertia.inverse() + body.links[child.parent].inertia.inverse();
    return 1 / axis.direction.dot(compliance * axis.direction);
}

class MjcfWriter {
public:
    MjcfWriter(std::ostream& stream, const Body& body, const MjcfWorld& world)
        : m_stream(stream),
          m_body(body),
          m_world(world),
          m_timestep(world.step / std::ceil(world.step / kMjcfTimestep - 1e-9))
    {
    }

    void write()
    {
        open(R"(<mujoco model="{}">)", xmlEscaped(m_body.name));
        line("<!-- {} -->", kExportMark);
        line(R"(<compiler angle="radian" autolimits="true"/>)");
        const Eigen::Vector3d down(-std::sin(m_world.slope), 0, -std::cos(m_world.slope));
        // Pyramids are nearer to ODE's, but MuJoCo's soften as friction grows. At 10 a body sinks through the
        // floor.
        const char* cone = m_world.friction > 1 ? R"(cone="elliptic" impratio="10")" : R"(cone="pyramidal")";
        line(R"(<option timestep="{}" gravity="{}" integrator="implicitfast" {}/>)", m_timestep,
             spaced(down * m_world.gravity), cone);
        open("<default>");
        line("<!-- Parts collide with the floor, stiffly, but not with each other. -->");
        line(R"(<geom contype="1" conaffinity="0" friction="{}" solref="0.002 6"/>)", m_world.friction);
        close("default");
        open("<worldbody>");
        line(R"(<light directional="true" pos="0 0 10" dir="0 0 -1"/>)");
        line("<!-- Within the gap, a contact is sensed but bears no load. -->");
        line(R"(<geom type="plane" size="0 0 1" contype="0" conaffinity="1" gap="{}"/>)", m_world.touchSkin);
        writeLink(0, Eigen::Vector3d::Zero());
        if (m_body.sensorCount(SensorKind::Field) > 0)
            writeBlock();
        close("worldbody");
        writeActuators();
        writeSensors();
        writeSettings();
        close("mujoco");
    }

private:
    /// A link's frame is at its centre of mass, with the world's axes. It is named after its first part.
    void writeLink(int index, const Eigen::Vector3d& parentCentre)
    {
        const Link& link = m_body.links[index];
        const std::string name = xmlEscaped(std::ranges::find(m_body.parts, index, &Part::link)->name);
        open(R"(<body name="{} link" pos="{}">)", name, spaced(link.centre - parentCentre));
        if (link.parent < 0)
            line("<freejoint/>");
        if (std::ranges::any_of(m_body.parts, [&](const Part& part) {
                return part.link == index && (part.inertia || !part.massOffset.isZero());
            }))
            line(R"(<inertial pos="0 0 0" mass="{}" fullinertia="{}"/>)", link.mass,
                 spaced({link.inertia(0, 0), link.inertia(1, 1), link.inertia(2, 2), link.inertia(0, 1),
                         link.inertia(0, 2), link.inertia(1, 2)}));
        for (const JointAxis& axis : std::span(m_body.axes).subspan(link.firstAxis, link.axisCount))
            line(R"(<joint name="{}" pos="{}" axis="{}" range="{}" solreflimit="0.002 1"{}/>)",
                 xmlEscaped(axis.name), spaced(link.anchor - link.centre), spaced(axis.direction),
                 spaced({axis.low, axis.high}),
                 axis.stiffness > 0 || axis.damping > 0
                     ? fmt::format(R"( stiffness="{}" damping="{}")", axis.stiffness, axis.damping)
                     : "");
        for (int part = 0; part < std::ssize(m_body.parts); ++part)
            if (m_body.parts[part].link == index)
                writePart(part);
        for (int child = index + 1; child < std::ssize(m_body.links); ++child)
            if (m_body.links[child].parent == index)
                writeLink(child, link.centre);
        close("body");
    }

    void writePart(int index)
    {
        const Part& part = m_body.parts[index];
        const Eigen::Isometry3d pose = m_body.partPose(index, Eigen::Isometry3d::Identity());
        const Eigen::Quaterniond turn(pose.linear());
        line(R"(<geom name="{}" pos="{}" quat="{}" {} mass="{}"/>)", xmlEscaped(part.name),
             spaced(pose.translation()), spaced({turn.w(), turn.x(), turn.y(), turn.z()}),
             shapeAttributes(part.solid), part.mass);
        for (const Sensor& sensor : m_body.sensors)
            if (sensor.kind == SensorKind::Field && sensor.part == index)
                line(R"(<site name="{} site" pos="{}"/>)", sensor.name,
                     spaced(m_body.positionInLink(sensor)));
    }

    void writeBlock()
    {
        open(R"(<body name="block" pos="{}">)", spaced({Block::kHome, Block::kHome, Block::kSide / 2}));
        line("<freejoint/>");
        line(R"(<geom {} mass="{}" friction="{}" priority="1" contype="3" conaffinity="1"/>)",
             shapeAttributes(Block::solid()), Block::kMass, Block::kFriction);
        close("body");
        line("<!-- Frictionless walls, which only the block feels. -->");
        for (const int axis : {0, 1}) {
            const Eigen::Vector3d along = Eigen::Vector3d::Unit(axis);
            writeWall(along * Block::kLowWall, along);
            writeWall(along * Block::kHighWall, -along);
        }
    }

    void writeWall(const Eigen::Vector3d& place, const Eigen::Vector3d& normal)
    {
        line(R"(<geom type="plane" size="0 0 1" pos="{}" zaxis="{}" condim="1" priority="2" {}/>)",
             spaced(place), spaced(normal), R"(contype="0" conaffinity="2" group="4")");
    }

    void writeActuators()
    {
        open("<actuator>");
        for (const int motor : m_body.motors) {
            const JointAxis& axis = m_body.axes[motor];
            line(R"(<position name="{0}" joint="{0}" ctrlrange="{1}" {2}{3}/>)", xmlEscaped(axis.name),
                 spaced({axis.sweepLow(), axis.sweepHigh()}), motorAttributes(axis),
                 axis.speed ? fmt::format(R"( user="{}")", *axis.speed) : ""); // MuJoCo has no speed limit.
        }
        close("actuator");
    }

    std::string motorAttributes(const JointAxis& axis) const
    {
        if (m_body.pd)
            return fmt::format(R"(kp="{}" kv="{}")", m_body.pd->stiffness, m_body.pd->damping);
        const double torque = axis.torque.value_or(m_world.motorTorque);
        const double damping = servoDamping(m_body, axis, torque, m_timestep);
        return fmt::format(R"(kp="{}" kv="{}" forcerange="{}")", damping * m_world.motorGain, damping,
                           spaced({-torque, torque}));
    }

    void writeSensors()
    {
        open("<sensor>");
        for (const Sensor& sensor : m_body.sensors) {
            if (sensor.kind == SensorKind::Touch)
                line(R"(<contact name="{}" geom1="{}" body2="world" data="found"/>)", sensor.name,
                     xmlEscaped(m_body.parts[sensor.source].name));
            else if (sensor.kind == SensorKind::Angle)
                line(R"(<jointpos name="{}" joint="{}"/>)", sensor.name,
                     xmlEscaped(m_body.axes[sensor.source].name));
            else if (sensor.kind == SensorKind::Field)
                line(R"(<framepos name="{0}" objtype="site" objname="{0} site"/>)", sensor.name);
            else if (sensor.kind != SensorKind::Clock) // The signal is this axis's Z.
                line(R"(<frame{}axis name="{}" objtype="xbody" objname="{} link"/>)",
                     sensor.kind == SensorKind::Pitch ? 'x' : 'y', sensor.name,
                     xmlEscaped(
                         std::ranges::find(m_body.parts, m_body.parts[sensor.part].link, &Part::link)->name));
        }
        close("sensor");
    }

    /// MuJoCo ignores these. They let the file be read as a body again.
    void writeSettings()
    {
        open("<custom>");
        for (const auto& [key, value] : {std::pair{"step", m_world.step},
                                         {"motor_gain", m_world.motorGain},
                                         {"friction", m_world.friction},
                                         {"clock", m_body.clockPeriod},
                                         {"legs", m_body.legs}})
            if (value > 0)
                line(R"(<numeric name="{}" data="{}"/>)", key, value);
        close("custom");
    }

    template <class... Values>
    void line(fmt::format_string<Values...> pattern, Values&&... values)
    {
        m_stream << std::string(2 * m_depth, ' ') << fmt::format(pattern, std::forward<Values>(values)...)
                 << '\n';
    }

    template <class... Values>
    void open(fmt::format_string<Values...> pattern, Values&&... values)
    {
        line(pattern, std::forward<Values>(values)...);
        ++m_depth;
    }

    void close(std::string_view element)
    {
        --m_depth;
        line("</{}>", element);
    }

    std::ostream& m_stream;
    const Body& m_body;
    const MjcfWorld& m_world;
    double m_timestep; ///< s
    size_t m_depth = 0;
};

} // namespace

/// ODE's servo is nearly rigid, so this one is as stiff as it can be. MuJoCo clamps the torque before it
/// steps, which makes a stiff servo on a light limb chatter.
double servoDamping(const Body& body, const JointAxis& axis, double torque, double timestep)
{
    return std::min(torque * kFullTorquesPerSpeed, kStiffestServo * leastInertia(body, axis) / timestep);
}

void writeMjcf(std::ostream& stream, const Body& body, const MjcfWorld& world)
{
    MjcfWriter(stream, body, world).write();
}

} // namespace zoo
