#pragma once

#include <Eigen/Geometry>

#include <array>

namespace zoo {

enum class Shape { Sphere, Cylinder, Capsule, Box };
inline constexpr std::array kShapeNames = {"sphere", "cylinder", "capsule", "box"};

/// A uniform shape about its own centre. Cylinders and capsules lie along Z, as in ODE, URDF and MJCF.
struct Solid {
    Shape shape = Shape::Sphere;
    double radius = 0;                              ///< m. Not for boxes.
    double length = 0;                              ///< m. Cylinders, and capsules without their caps.
    Eigen::Vector3d size = Eigen::Vector3d::Zero(); ///< m. A box's edges.

    double volume() const;
    /// kg·m², about its own axes.
    Eigen::Vector3d principalInertia(double mass) const;
    /// m. How far it reaches from its centre along a unit vector in its own frame.
    double reach(const Eigen::Vector3d& direction) const;
    /// m, from a point in its own frame to its surface; 0 inside.
    double distanceTo(const Eigen::Vector3d& point) const;
    /// m. The radius of the smallest sphere round it.
    double boundingRadius() const;
};

} // namespace zoo
