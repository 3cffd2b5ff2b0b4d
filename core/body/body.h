#pragma once

#include "core/body/solid.h"

#include <numbers>
#include <optional>
#include <string>
#include <vector>

namespace zoo {

constexpr int kMostLinks = 48; ///< ODE's step is cubic in them.
constexpr int kMostParts = 1024;

// Every position and direction below is in the rest pose: Z up, +X forward, the lowest point at Z = 0.

/// One shape. Parts that are welded together share a link.
struct Part {
    std::string name;
    Solid solid;
    double mass = 0; ///< kg
    Eigen::Isometry3d pose = Eigen::Isometry3d::Identity();
    int link = 0;
    int parent = -1; ///< The part that it grows from.
    int plan = 0;    ///< The `[[part]]` of the file that it is a copy of.
    // For a part that is not uniform.
    Eigen::Vector3d massOffset = Eigen::Vector3d::Zero(); ///< m, from its shape's centre.
    std::optional<Eigen::Matrix3d> inertia;

    Eigen::Vector3d centreOfMass() const { return pose.translation() + massOffset; }
    Eigen::Matrix3d centralInertia() const; ///< kg·m², about that centre.
};

/// One degree of freedom. Its angle is the child's turn about `direction`, right-handed, 0 at rest.
struct JointAxis {
    std::string name;
    Eigen::Vector3d direction;
    double low = 0; ///< rad. The stops.
    double high = 0;
    bool motor = true;
    int link = 0;                 ///< The link that it turns.
    std::optional<double> torque; ///< N·m. Its servo's ceiling, in place of the setting's.
    double stiffness = 0;         ///< N·m/rad, of a passive spring that pulls it to rest.
    double damping = 0;           ///< N·m·s/rad, of a passive damper.
    std::optional<double> speed;  ///< rad/s. The fastest that its motor drives it.
    /// rad. The ends of what its motor aims at and its sensor spans, if they are not the stops.
    std::optional<std::array<double, 2>> sweep;
    std::string sourceJoint; ///< Its name in the file that the body was imported from,
    double sourceOffset = 0; ///< and its rest angle there, in rad.

    double sweepLow() const { return sweep ? (*sweep)[0] : low; }
    double sweepHigh() const { return sweep ? (*sweep)[1] : high; }
    double middle() const { return (sweepLow() + sweepHigh()) / 2; } ///< Of the sweep, as is the next.
    double halfRange() const { return (sweepHigh() - sweepLow()) / 2; }
};

/// A rigid body. Its frame has its origin at the centre of mass, and the world's axes at rest.
struct Link {
    int parent = -1;
    Eigen::Vector3d anchor = Eigen::Vector3d::Zero(); ///< Where it is jointed to its parent.
    int firstAxis = 0;
    /// 0 for the root, 1 for a hinge, or 2: the first axis is fixed in the parent, the second in this link.
    int axisCount = 0;
    double mass = 0; ///< kg
    Eigen::Vector3d centre = Eigen::Vector3d::Zero();
    Eigen::Matrix3d inertia = Eigen::Matrix3d::Zero(); ///< kg·m², about the centre.
};

enum class SensorKind { Touch, Angle, Field, Pitch, Roll, Clock };

struct Sensor {
    std::string name; ///< "T1", "A3"
    SensorKind kind = SensorKind::Touch;
    int source = 0; ///< The part that feels, the axis that is measured, or a clock's quarter turns.
    std::string description;
    int part = 0;                                     ///< That carries it,
    Eigen::Vector3d offset = Eigen::Vector3d::Zero(); ///< and how far from that part's centre.

    double clockPhase() const { return source * std::numbers::pi / 2; } ///< rad
};

/// Motors that apply a torque of stiffness × (target − angle) − damping × speed, with no ceiling.
struct PdMotors {
    double stiffness = 0; ///< N·m/rad
    double damping = 0;   ///< N·m·s/rad
};

/// A value that suits a body, in place of a setting's default.
struct BodySetting {
    std::string key;
    std::string text;
    std::string where;
};

/// The description of a creature. It is built once, then shared as `shared_ptr<const Body>`.
struct Body {
    std::string name;
    std::string title;
    std::string description;
    int legs = 0;
    int pointsOfContact = 0;
    std::string source; ///< The TOML that it was read from, which is what a run file stores.

    // Depth first: a parent comes before its children, and a limb's members are neighbours.
    std::vector<Part> parts;
    std::vector<Link> links;
    std::vector<JointAxis> axes;
    std::vector<int> motors;    ///< The axes that are driven, in the order of the brain's outputs.
    std::optional<PdMotors> pd; ///< Without it, motors are servos with the settings' gain and ceiling.
    std::vector<Sensor> sensors;
    int trackedPart = 0;    ///< The part whose travel is scored.
    double clockPeriod = 0; ///< s. 0 if it has no clock.
    std::vector<BodySetting> settings;
    std::vector<std::string> notes; ///< What was dropped or assumed, if it has just been imported.

    double mass() const;
    int sensorCount(SensorKind kind) const;
    /// The sensor of that kind on a part or an axis, if there is one.
    std::optional<int> sensorOf(SensorKind kind, int partOrAxis) const;
    Eigen::Vector3d restPosition(const Sensor& sensor) const
    {
        return parts[sensor.part].pose.translation() + sensor.offset;
    }
    /// In the frame of the link that carries it.
    Eigen::Vector3d positionInLink(const Sensor& sensor) const
    {
        return restPosition(sensor) - links[parts[sensor.part].link].centre;
    }
    Eigen::AlignedBox3d bounds() const;
    /// Where a part is when its link's frame is at `linkPose`.
    Eigen::Isometry3d partPose(int part, const Eigen::Isometry3d& linkPose) const;
};

/// Stands a body on the ground, and works out its links' masses, centres and inertias from its parts.
void settleBody(Body& body);

} // namespace zoo
