#include "core/body/solid.h"

#include <numbers>

namespace zoo {
namespace {

double ballVolume(double radius)
{
    return 4.0 / 3 * std::numbers::pi * radius * radius * radius;
}

} // namespace

double Solid::volume() const
{
    if (shape == Shape::Box)
        return size.prod();
    const double tube = std::numbers::pi * radius * radius * length;
    return shape == Shape::Cylinder ? tube : tube + ballVolume(radius);
}

Eigen::Vector3d Solid::principalInertia(double mass) const
{
    if (shape == Shape::Box)
        return mass / 12 * (size.squaredNorm() - size.array().square());

    // A tube between two half balls. A cylinder has no caps, and a sphere no tube.
    const double caps = shape == Shape::Cylinder ? 0 : mass * ballVolume(radius) / volume();
    const double tube = mass - caps;
    const double square = radius * radius;
    const double across = tube * (square / 4 + length * length / 12) +
                          caps * (0.4 * square + 0.375 * radius * length + length * length / 4);
    return {across, across, (tube / 2 + caps * 0.4) * square};
}

double Solid::reach(const Eigen::Vector3d& direction) const
{
    if (shape == Shape::Box)
        return direction.cwiseAbs().dot(size) / 2;
    const double rim = shape == Shape::Cylinder ? direction.head<2>().norm() : 1;
    return std::abs(direction.z()) * length / 2 + rim * radius;
}

double Solid::distanceTo(const Eigen::Vector3d& point) const
{
    if (shape == Shape::Box)
        return (point.cwiseAbs() - size / 2).cwiseMax(0).norm();
    const double pastEnd = std::max(0.0, std::abs(point.z()) - length / 2);
    const double fromAxis = point.head<2>().norm();
    if (shape == Shape::Cylinder)
        return std::hypot(pastEnd, std::max(0.0, fromAxis - radius));
    return std::max(0.0, std::hypot(pastEnd, fromAxis) - radius);
}

double Solid::boundingRadius() const
{
    if (shape == Shape::Box)
        return size.norm() / 2;
    return shape == Shape::Cylinder ? std::hypot(radius, length / 2) : radius + length / 2;
}

} // namespace zoo
