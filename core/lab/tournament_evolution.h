#pragma once

#include "core/lab/evolution.h"

namespace zoo {

/// `evolve`, for tasks whose trials are random and whose search is by tournaments.
Effort evolveByTournaments(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop);

/// The fixed starts that leaders are judged on: the standard one, then others from near to far.
std::vector<Start> validationStarts(const Settings& settings);

} // namespace zoo
