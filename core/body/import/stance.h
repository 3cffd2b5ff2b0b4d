#pragma once

#include "core/body/import/robot.h"

namespace zoo {

/// Turns each joint to the angle at which it will rest, and chooses its sweep. docs/urdf.md gives the
/// rules.
void takeStance(Robot& robot);

} // namespace zoo
