#pragma once

#include "core/evolve/run.h"

namespace zoo {

/// A finished run of one generation, whose champion is a genome that was found elsewhere. It is tested and
/// given a trial to be shown by, as any champion is.
Run adoptGenome(Experiment experiment, const Genome& genome, const std::string& origin);

} // namespace zoo
