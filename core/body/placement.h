#pragma once

#include "core/body/part_plan.h"

namespace zoo {

/// The `[[part]]`s that a body was made from.
std::vector<PartPlan> plansOf(const Body& body);

/// Where one copy of a `[[part]]` has been put, in the rest pose.
struct Placement {
    Eigen::Vector3d flip; ///< -1 along each axis that it is mirrored in.
    Eigen::Vector3d anchor;
    Eigen::Vector3d toEnd; ///< From its centre.
    Eigen::Vector3d tip;
};
Placement placementOf(const Body& body, const std::vector<PartPlan>& plans, int part);

struct SurfacePoint {
    Eigen::Vector3d point;
    Eigen::Vector3d normal;
};
/// The nearest to a point outside the part.
SurfacePoint surfaceNear(const Part& part, const Eigen::Vector3d& outside);
/// m; 0 inside.
double distanceFrom(const Part& part, const Eigen::Vector3d& point);
/// m, from its centre along its own axes.
Eigen::Vector3d halfExtents(const Solid& solid);

/// Whether a part lies on the plane between the body's left and right, as a trunk, a neck and a tail do.
bool isOnMidline(const Body& body, int part);

double headingOf(const Eigen::Vector3d& direction);   ///< Degrees. 90 is left.
double elevationOf(const Eigen::Vector3d& direction); ///< Degrees. -90 is down.

} // namespace zoo
