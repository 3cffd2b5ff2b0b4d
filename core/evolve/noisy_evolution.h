#pragma once

#include "core/evolve/evolution.h"

namespace zoo {

/// `evolve`, for a search by generations whose trials are random. Every genome is scored afresh in each
/// generation, on the same new starts, and each generation's leader is judged in ODE on fixed ones.
Effort evolveWithNoise(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop);

} // namespace zoo
