#pragma once

#include "core/body/body.h"
#include "core/brain/wiring.h"
#include "core/search/optimiser.h"

namespace zoo {

/// The ties that make a hybrid brain treat four legs alike: turned a quarter of the way round, the creature
/// behaves the same. Nothing if the body's motors and sensors do not look the same after that turn.
std::optional<std::vector<GeneTie>> tieLegs(const Body& body, const Wiring& wiring);

} // namespace zoo
