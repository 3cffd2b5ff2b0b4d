#include "core/evolve/judge.h"

#include "core/physics/engines.h"

#include <utility>

namespace zoo {

Judge::Judge(const Experiment& experiment)
    : m_experiment(experiment),
      m_search(experiment, experiment.settings.engine, kCallersThreads),
      m_ode(experiment, kReferenceEngine, kCallersThreads)
{
}

void Judge::crown(Generation& generation, const Population& elites, const Generation* previous,
                  const std::stop_token& stop)
{
    const Task& task = m_experiment.task();
    if (std::exchange(m_experiment.stage, generation.stage) != generation.stage)
        m_lastLeader.clear();
    const std::vector<Start> starts = task.validationStarts(m_experiment);
    const int steps = m_experiment.settings.replaySteps();

    size_t leader = 0;
    double searchFitness = elites.fitness.front();
    if (const size_t finalists = std::min(task.traits.finalists, elites.genomes.size()); finalists > 1) {
        const std::vector<Outcome> tried =
            m_search.evaluate(trialsOf(std::span(elites.genomes).first(finalists), starts), steps, {stop});
        const auto meanOf = [&](size_t finalist, double Outcome::*score) {
            return meanScore(std::span(tried).subspan(finalist * starts.size(), starts.size()), score);
        };
        for (size_t finalist = 1; finalist < finalists; ++finalist)
            if (meanOf(finalist, &Outcome::trainingFitness) > meanOf(leader, &Outcome::trainingFitness))
                leader = finalist;
        searchFitness = meanOf(leader, &Outcome::fitness);
        generation.effort += Effort::of(tried);
    }

    const Genome& genome = elites.genomes[leader];
    generation.champion = previous ? previous->champion : nullptr;
    if (genome == m_lastLeader && !task.traits.tiesGoToNewer)
        return;
    const std::vector<Outcome> judged = m_ode.evaluate(trialsOf({&genome, 1}, starts), steps, {stop});
    m_lastLeader = genome;
    const Champion challenger{generation.index,
                              m_experiment.withCredit(meanScore(judged, &Outcome::fitness)),
                              m_experiment.withCredit(searchFitness),
                              genome,
                              judged.front().fitness,
                              generation.stage};
    if (!previous || challenger.fitness > previous->champion->fitness ||
        (task.traits.tiesGoToNewer && challenger.fitness == previous->champion->fitness))
        generation.champion = std::make_shared<const Champion>(challenger);
}

} // namespace zoo
