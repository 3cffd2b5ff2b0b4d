#pragma once

#include "core/body/body.h"

#include <iosfwd>

namespace zoo {

/// What an MJCF file says about a body's surroundings and motors.
struct MjcfWorld {
    double step = 0;        ///< s
    double gravity = 0;     ///< m/s², downwards.
    double friction = 0;    ///< Against the ground.
    double motorTorque = 0; ///< N·m
    double motorGain = 0;   ///< 1/s
};

/// Writes a body as a MuJoCo model that stands on a floor, with its masses, stops, motors and sensors.
/// Actuators and sensors are in the brain's order, and an actuator's control is its target angle in rad.
/// A body with field sensors comes with the block and its walls, and those sensors give their positions.
void writeMjcf(std::ostream& stream, const Body& body, const MjcfWorld& world);

} // namespace zoo
