#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

enum class MujocoSteps {
    AsExported, ///< The file untouched, with many of its steps to each of the brain's.
    Equal,      ///< One for each of our substeps, to compare speeds.
};

/// One robot in MuJoCo, from the MJCF that `convert` writes. Throws if MuJoCo refuses the
/// file, or finds other masses, centres or inertias in it than the body has.
std::unique_ptr<Physics> makeMujocoWorld(const Body& body, const WorldSettings& settings, MujocoSteps steps);

} // namespace zoo
