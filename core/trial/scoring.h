#pragma once

#include "core/support/progress.h"
#include "core/trial/evaluator.h"

namespace zoo {

/// The trials' scores, computed a few at a time so that progress can be shown. Throws Cancelled.
std::vector<double> scoreWithProgress(Evaluator& evaluator, std::span<const Trial> trials, int steps,
                                      const Progress& progress);

} // namespace zoo
