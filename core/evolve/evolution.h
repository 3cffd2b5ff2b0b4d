#pragma once

#include "core/evolve/run.h"

#include <functional>
#include <stop_token>

namespace zoo {

struct EvolutionHooks {
    /// Saves the run. Called every second or so, and at the end, however that comes.
    std::function<void(const Run&)> checkpoint;
    /// Called as each generation ends, with an estimate of the seconds left.
    std::function<void(const Generation&, double secondsLeft)> report;
};

/// Adds generations to `run` until it is finished or `stop` is requested, and returns what that cost.
/// The result is the same on any number of threads, and however often it is stopped on the way.
Effort evolve(Run& run, int threads, const EvolutionHooks& hooks = {}, const std::stop_token& stop = {});

} // namespace zoo
