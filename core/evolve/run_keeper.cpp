#include "core/evolve/run_keeper.h"

#include "core/analysis/statistics.h"

namespace zoo {

Generation summarise(int index, std::vector<double> scores, std::span<const Outcome> outcomes)
{
    std::erase(scores, kDivergedScore);
    if (scores.empty())
        scores = {kDivergedScore};
    Generation generation{.index = index,
                          .best = std::ranges::max(scores),
                          .mean = mean(scores),
                          .deviation = standardDeviation(scores),
                          .lowerQuartile = quantile(scores, 0.25),
                          .upperQuartile = quantile(scores, 0.75)};
    for (const Outcome& outcome : outcomes)
        generation.effort += {1, outcome.steps, outcome.diverged ? 1 : 0};
    return generation;
}

void RunKeeper::record(const Generation& generation, const Population& population, int trialsPerGeneration)
{
    m_run.history.push_back(generation);
    m_effort += generation.effort;
    if (Clock::now() >= m_checkpointDue && !m_run.finished())
        checkpoint(population);
    if (m_hooks.report) {
        const double perTrial =
            std::chrono::duration<double>(Clock::now() - m_began).count() / m_effort.evaluations;
        m_hooks.report(generation, perTrial * trialsPerGeneration *
                                       (m_run.experiment.settings.lastGeneration() - generation.index));
    }
}

void RunKeeper::checkpoint(const Population& population)
{
    const Clock::time_point before = Clock::now();
    m_run.population = population;
    if (m_hooks.checkpoint)
        m_hooks.checkpoint(m_run);
    // On a slow disk, saving gets no more than a twentieth of the time.
    m_checkpointDue =
        before + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (Clock::now() - before));
}

} // namespace zoo
