// What the settings `terrain`, `terrain_height`, `terrain_width` and `slope` make of the ground.

#pragma once

#include "core/trial/experiment.h"

namespace zoo {

/// rad, uphill along +X.
double slopeOf(const Settings& settings);
Relief::Kind reliefKindOf(const Settings& settings);
/// With a clearing that the body fits in.
Relief reliefOf(const Experiment& experiment);

/// Throws an InputError that begins with `where` if the ground is too steep.
void validateGround(const Experiment& experiment, const std::string& where);

} // namespace zoo
