#pragma once

#include "core/body/block.h"
#include "core/body/body.h"
#include "core/support/any_value.h"
#include "core/support/lanes.h"

#include <span>
#include <variant>

namespace zoo {

/// How a constraint yields, in ODE's terms.
struct Softness {
    double erp;
    double cfm;
};

/// The kind of ground. Each trial has a patch of its own, which is a Terrain.
struct Relief {
    enum class Kind { Level, Rough, Steps };

    Kind kind = Kind::Level;
    double height = 0; ///< m, from the lowest ground to the highest. Z = 0 is half way.
    double width = 1;  ///< m, from a crest to the next hollow, or of a step's tread.
    /// m. The ground is level, at Z = 0, this far ahead of and behind the start, and this far to each side.
    Eigen::Vector2d clearing = Eigen::Vector2d::Zero();

    bool isLevel() const { return kind == Kind::Level; }
};

/// What every engine must simulate alike. docs/model.md gives the reasons for the values.
struct WorldSettings {
    double step = 0;        ///< s
    double gravity = 0;     ///< m/s², downwards.
    double friction = 0;    ///< Against the ground, as a pyramid along X and Y.
    double motorTorque = 0; ///< N·m. The most that any motor exerts.
    double motorGain = 0;   ///< 1/s. A motor aims for gain × (target − angle).
    double erp = 0.2;       ///< The share of a joint's, stop's or contact's error that one step corrects.
    double cfm = 5e-5;      ///< The softness of stops, motors, contacts and friction. Joints are rigid.
    bool block = false;     ///< Whether there is a Block beside each robot.
    double slope = 0;       ///< rad, uphill along +X. The ground stays the XY plane, and gravity leans.
    bool readsTorques = false;
    int substeps = 1; ///< Of the physics, in each step.
    /// m/s. A point that could reach the ground in one substep at this speed is stopped as it arrives. At 0,
    /// a point meets the ground only once it has sunk in.
    double contactMargin = 0;
    double touchSkin = 0; ///< m. A part that is this near the ground reads as touching it.
    bool watchesTangles = false;
    Relief relief;

    double substep() const { return step / substeps; } ///< s

    /// The ERP and CFM at which stops and contacts have the same spring and damper in a substep as they would
    /// in a whole step.
    Softness substepSoftness() const
    {
        if (substeps == 1)
            return {erp, cfm};
        const double spring = erp / substeps;
        const double total = spring + 1 - erp;
        return {spring / total, cfm / total};
    }

    Eigen::Vector3d gravityVector() const
    {
        return {-gravity * std::sin(slope), 0, -gravity * std::cos(slope)};
    }
};

/// m/s or rad/s. A link that moves faster has blown up; ODE's assertions fail soon after.
constexpr double kDivergedSpeed = 1e3;

/// Where a robot begins, in its rest pose.
struct Start {
    double x = 0; ///< m
    double y = 0;
    double heading = 0;                                 ///< rad, anticlockwise from +X.
    double height = 1e-3;                               ///< m. ODE treats a depth of exactly zero unevenly.
    Eigen::Vector3d velocity = Eigen::Vector3d::Zero(); ///< m/s
    Eigen::Vector2d block{Block::kHome, Block::kHome};  ///< m, in a world that has one.
    AnyValue layout;   ///< Whatever else its task lays out for a trial. No engine reads it.
    int noiseSeed = 0; ///< For what is drawn anew in each trial: sensors' noise, injuries and the ground.

    Eigen::Vector3d blockCentre() const { return {block.x(), block.y(), Block::kSide / 2 + 1e-3}; }
    /// From the rest pose to the world.
    Eigen::Isometry3d placement() const
    {
        return Eigen::Translation3d(x, y, height) * Eigen::AngleAxisd(heading, Eigen::Vector3d::UnitZ());
    }
    bool operator==(const Start&) const = default;
};

/// The pose of a link's frame, and its velocities in world axes.
struct LinkState {
    Eigen::Vector3d position;
    Eigen::Quaterniond attitude;
    Eigen::Vector3d velocity;
    Eigen::Vector3d spin;

    Eigen::Isometry3d pose() const { return Eigen::Translation3d(position) * attitude; }
};

/// A joint's axis sticks at the angle that it has, whatever its motor does.
struct Jam {
    int axis = 0;

    bool operator==(const Jam&) const = default;
};

/// An axis's motor gives no torque. Its stops and any spring remain.
struct Slacken {
    int axis = 0;

    bool operator==(const Slacken&) const = default;
};

/// A link comes off at its joint, with all that grows from it. They then have no mass and touch nothing.
/// Their states go on as if they were carried along, in the pose that they had.
struct Lose {
    int link = 0;

    bool operator==(const Lose&) const = default;
};

using BodyInjury = std::variant<Jam, Slacken, Lose>;

/// What the robots can feel in their present poses.
struct Readings {
    using Flags = Eigen::Array<bool, Eigen::Dynamic, 1>; ///< One for each lane.

    LaneArray touching; ///< For each part: 1 within `touchSkin` of the ground, else 0.
    LaneArray angles;   ///< rad, for each joint axis.
    LaneArray
        torques; ///< N·m, for each motor: the mean over the last step. Only if the world `readsTorques`.
    LaneArray
        uprightness; ///< One row: the Z of the first link's up axis, which is 1 at rest and −1 on its back.
    LaneArray lost;  ///< For each link: 1 once it is lost, else 0.
    Flags diverged;  ///< Once set, the lane's other values mean nothing.
    Flags tangled;   ///< Two parts pass through each other now. Only if the world `watchesTangles`.

    // m. Kept up to date only for a body with field sensors.
    LaneArray sensorX; ///< For each sensor.
    LaneArray sensorY;
    LaneArray place;      ///< The X and Y of the first link's centre,
    LaneArray blockPlace; ///< and of the block's, if there is one.

    Readings(const Body& body, int lanes)
        : touching(LaneArray::Zero(std::ssize(body.parts), lanes)),
          angles(LaneArray::Zero(std::ssize(body.axes), lanes)),
          torques(LaneArray::Zero(std::ssize(body.motors), lanes)),
          uprightness(LaneArray::Ones(1, lanes)),
          lost(LaneArray::Zero(std::ssize(body.links), lanes)),
          diverged(Flags::Zero(lanes)),
          tangled(diverged),
          sensorX(LaneArray::Zero(std::ssize(body.sensors), lanes)),
          sensorY(sensorX),
          place(LaneArray::Zero(2, lanes)),
          blockPlace(place)
    {
    }
};

/// Moves a batch of copies of one body, each alone on its ground. Use it from one thread at a time.
class Physics {
public:
    virtual ~Physics() = default;

    virtual int lanes() const = 0;
    /// Begins afresh, with one start for each lane. Nothing of an earlier trial remains.
    virtual void reset(std::span<const Start> starts) = 0;
    /// The same for one lane, which leaves the others as they are.
    virtual void restart(int /*lane*/, const Start& start) { reset({&start, 1}); }
    /// Advances by one step, with each motor aiming at its target angle in rad.
    virtual void step(const LaneArray& targets) = 0;
    /// Applies an impulse in N·s, in world axes, over the next step, at a point in the link's frame.
    virtual void shove(int lane, int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse) = 0;
    /// It lasts until the lane begins afresh.
    virtual void injure(int lane, const BodyInjury& injury) = 0;
    virtual const Readings& readings() const = 0;
    /// The block counts as the link after the body's last.
    virtual LinkState linkState(int link, int lane) const = 0;
};

} // namespace zoo
