#pragma once

#include "core/trial/experiment.h"

namespace zoo {

/// For each gene of a child's brain, its parent's weight between the matching neurons, if there is one.
/// Sensors and motors match if they are on copies of a part of one name; of several such, the nearest does.
std::vector<std::optional<float>> inheritWeights(const Experiment& parent, const Genome& genome,
                                                 const Experiment& child);

} // namespace zoo
