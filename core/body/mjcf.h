#pragma once

#include "core/body/body.h"

#include <iosfwd>

namespace zoo {

constexpr double kMjcfTimestep = 5e-4; ///< s, at most. At 1 ms, gaits go far less far than in ODE.

/// What an MJCF file says about a body's surroundings and motors.
struct MjcfWorld {
    double step = 0;        ///< s. The brain's, which the file's timestep divides.
    double gravity = 0;     ///< m/s², downwards.
    double friction = 0;    ///< Against the ground.
    double motorTorque = 0; ///< N·m
    double motorGain = 0;   ///< 1/s
    double touchSkin = 0;   ///< m
    double slope = 0;       ///< rad, uphill along +X.
};

/// N·m·s/rad. The `kv` of the position actuator that comes nearest to a servo, whose `kp` is that × its gain.
double servoDamping(const Body& body, const JointAxis& axis, double torque, double timestep);

/// Writes a body as a MuJoCo model that stands on a floor, with its masses, stops, motors and sensors.
/// Actuators and sensors are in the brain's order, and an actuator's control is its target angle in rad.
/// A touch sensor counts its part's contacts within `touchSkin` of the floor.
/// A body with field sensors comes with the block and its walls, and those sensors give their positions.
void writeMjcf(std::ostream& stream, const Body& body, const MjcfWorld& world);

} // namespace zoo
