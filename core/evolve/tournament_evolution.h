#pragma once

#include "core/evolve/evolution.h"

namespace zoo {

/// `evolve`, for tasks whose trials are random and whose search is by tournaments.
Effort evolveByTournaments(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop);

} // namespace zoo
