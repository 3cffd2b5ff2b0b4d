#pragma once

#include "core/body/import/robot.h"

namespace zoo {

/// Throws an InputError for a size, place or mass that no body can have.
void refuseAbsurdities(const Robot& robot);
/// Drops what ties it to the world, and links that are nothing. Throws an InputError if a joint still slides.
void freeRoot(Robot& robot);
/// Replaces inertias that cannot be right, and gives a shape to links whose mesh is missing.
void repairShapesAndInertias(Robot& robot);
/// Makes joints of two axes where it can, and gives each remaining link a shape and enough mass. A link may
/// then have two joints, so the robot can no longer be posed.
void completeLinks(Robot& robot);

} // namespace zoo
