#pragma once

#include "core/evolve/evolution.h"
#include "core/trial/trial.h"

#include <chrono>

namespace zoo {

/// The statistics of some scores, and the cost of some trials. The champion is left to the caller.
Generation summarise(int index, std::vector<double> scores, std::span<const Outcome> outcomes);

/// Adds generations to a run, saves it now and then, and reports progress. Every kind of search shares it.
class RunKeeper {
public:
    RunKeeper(Run& run, const EvolutionHooks& hooks) : m_run(run), m_hooks(hooks) {}

    const Generation* last() const { return m_run.history.empty() ? nullptr : &m_run.history.back(); }
    const Effort& effort() const { return m_effort; }

    /// `trialsPerGeneration` is for estimating the time left.
    void record(const Generation& generation, const Population& population, int trialsPerGeneration);
    /// The population must be that of the last generation recorded.
    void checkpoint(const Population& population);

private:
    using Clock = std::chrono::steady_clock;

    Run& m_run;
    const EvolutionHooks& m_hooks;
    Effort m_effort;
    Clock::time_point m_began = Clock::now();
    Clock::time_point m_checkpointDue = m_began; ///< The first generation is saved at once.
};

} // namespace zoo
