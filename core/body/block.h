#pragma once

#include "core/body/solid.h"

namespace zoo {

/// The cube of Stanton & Channon (2016), and the square world that it cannot leave.
struct Block {
    static constexpr double kSide = 1;       ///< m
    static constexpr double kMass = 0.1;     ///< kg
    static constexpr double kFriction = 0.5; ///< Against the ground and the creature.
    static constexpr double kHome = 20;      ///< m. Its usual X and Y.
    /// m. Frictionless walls stand at these X and Y. Only the block feels them.
    static constexpr double kLowWall = -0.5;
    static constexpr double kHighWall = 39.5;

    static Solid solid() { return {.shape = Shape::Box, .size = Eigen::Vector3d::Constant(kSide)}; }
};

} // namespace zoo
