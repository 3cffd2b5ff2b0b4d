#include "core/body/placement.h"

#include "core/support/units.h"

namespace zoo {

using Eigen::Vector3d;

namespace {

/// A parent's copies of one plan come in the order: as written, left-right, front-back, both.
Vector3d flipOf(const Body& body, const std::vector<PartPlan>& plans, int index)
{
    const Part& part = body.parts[index];
    if (part.parent < 0)
        return Vector3d::Ones();
    const auto copy = std::count_if(body.parts.begin(), body.parts.begin() + index, [&](const Part& other) {
        return other.parent == part.parent && other.plan == part.plan;
    });
    const int sides = plans[part.plan].mirrorLeftRight ? 2 : 1;
    return flipOf(body, plans, part.parent)
        .cwiseProduct(Vector3d(copy >= sides ? -1 : 1, copy % sides == 1 ? -1 : 1, 1));
}

} // namespace

std::vector<PartPlan> plansOf(const Body& body)
{
    return readPartPlans(TomlValue::parse(body.source, body.name));
}

Placement placementOf(const Body& body, const std::vector<PartPlan>& plans, int part)
{
    const PartPlan& plan = plans[body.parts[part].plan];
    const Vector3d centre = body.parts[part].pose.translation();
    const Vector3d flip = flipOf(body, plans, part);
    const Vector3d direction = flip.cwiseProduct(plan.direction);
    const Vector3d toEnd = halfSpan(plan.solid, plan.orientation, plan.direction) * direction;
    return {flip, centre - toEnd - plan.gap * direction, toEnd, centre + toEnd};
}

double distanceFrom(const Part& part, const Vector3d& point)
{
    return part.solid.distanceTo(part.pose.inverse() * point);
}

SurfacePoint surfaceNear(const Part& part, const Vector3d& outside)
{
    const double step = 1e-6 * part.solid.boundingRadius();
    Vector3d normal;
    for (int axis = 0; axis < 3; ++axis)
        normal[axis] = distanceFrom(part, outside + step * Vector3d::Unit(axis)) -
                       distanceFrom(part, outside - step * Vector3d::Unit(axis));
    normal.normalize();
    return {outside - distanceFrom(part, outside) * normal, normal};
}

Vector3d halfExtents(const Solid& solid)
{
    return {solid.reach(Vector3d::UnitX()), solid.reach(Vector3d::UnitY()), solid.reach(Vector3d::UnitZ())};
}

bool isOnMidline(const Body& body, int part)
{
    return std::abs(body.parts[part].pose.translation().y() - body.parts[0].pose.translation().y()) <
           0.02 * body.parts[part].solid.boundingRadius();
}

double headingOf(const Vector3d& direction)
{
    return toDegrees(std::atan2(direction.y(), direction.x()));
}

double elevationOf(const Vector3d& direction)
{
    return toDegrees(std::atan2(direction.z(), direction.head<2>().norm()));
}

} // namespace zoo
