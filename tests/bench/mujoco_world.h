#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

/// One robot in MuJoCo, from the MJCF that `convert` writes. It ignores starts. Throws if MuJoCo refuses the
/// file, or finds other masses, centres or inertias in it than the body has.
std::unique_ptr<Physics> makeMujocoWorld(const Body& body, const WorldSettings& settings);

} // namespace zoo
