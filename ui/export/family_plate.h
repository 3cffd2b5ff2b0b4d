#pragma once

#include "core/evolve/run.h"
#include "ui/export/filming.h"

namespace zoo {

/// From the body that a run began with to its newest champion's. Empty unless its bodies evolve.
Creatures familyOf(const Run& run);
/// "generation 12: grew a thigh", or "the first body".
QString describeAncestor(const Creature& ancestor);

constexpr int kFamilyRows = 6;
/// The rows of a plate of the champion's ancestors, evenly spaced from the first that was tried. Throws
/// Cancelled, or an InputError if the run has one body throughout.
std::vector<Footage> filmFamily(const Run& run, const Progress& progress = {});

} // namespace zoo
