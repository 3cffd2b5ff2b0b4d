#include "core/evolve/evolution.h"

#include "core/evolve/noisy_evolution.h"
#include "core/evolve/run_keeper.h"
#include "core/evolve/tournament_evolution.h"
#include "core/physics/engines.h"
#include "core/trial/evaluator.h"

#include <map>
#include <utility>

namespace zoo {
namespace {

/// Scores each new leader of the search in ODE. The champion is the best of them by that score.
class Judge {
public:
    explicit Judge(const Experiment& experiment)
        : m_settings(experiment.settings),
          m_ode(makePhysics(kReferenceEngine, experiment.body, experiment.world())),
          m_runner(experiment, *m_ode)
    {
    }

    /// Whether crowning this generation takes a trial.
    bool mustTry(const Generation& generation, const Generation* previous) const
    {
        return m_settings.engine != kReferenceEngine && hasNewLeader(generation, previous);
    }

    std::shared_ptr<const Champion> crown(const Generation& generation, const Genome& leader,
                                          const Generation* previous)
    {
        if (!hasNewLeader(generation, previous))
            return previous->champion;
        const double fitness = mustTry(generation, previous) ? score(leader) : generation.best;
        if (previous && fitness <= previous->champion->fitness)
            return previous->champion;
        return std::make_shared<const Champion>(Champion{generation.index, fitness, generation.best, leader});
    }

private:
    static bool hasNewLeader(const Generation& generation, const Generation* previous)
    {
        return !previous || generation.best > previous->best;
    }

    double score(const Genome& genome)
    {
        const Trial trial{genome};
        return m_runner.run({&trial, 1}, m_settings.steps, [](int /*step*/) { return true; }).front().fitness;
    }

    Settings m_settings;
    std::unique_ptr<Physics> m_ode;
    TrialRunner m_runner;
};

/// One call of `evolve`, for a search by generations.
///
/// A leader takes as long in ODE as several batches take in the stepper, so it is judged beside the next
/// generation's trials. Its own generation is recorded once both have ended, before the optimiser moves on.
class Evolution {
public:
    Evolution(Run& run, int threads, const EvolutionHooks& hooks)
        : m_run(run),
          m_settings(run.experiment.settings),
          m_keeper(run, hooks),
          m_optimiser(run.experiment.setup()->makeOptimiser(run.population)),
          m_search(run.experiment, m_settings.engine, threads),
          m_judge(run.experiment)
    {
    }

    Effort proceed(const std::stop_token& stop)
    {
        for (int index = static_cast<int>(m_run.history.size()); index <= m_settings.generations; ++index) {
            const std::optional<std::vector<Outcome>> outcomes = tryNewcomers(index, stop);
            record();
            if (!outcomes || stop.stop_requested())
                break;
            select(index, *outcomes);
            // The first champion is shown and saved without delay, and the last has no trials to run beside.
            if (index == 0 || index == m_settings.generations ||
                !m_judge.mustTry(*m_latest, m_keeper.last())) {
                crown();
                record();
            }
        }
        m_keeper.checkpoint(m_optimiser->population());
        return m_keeper.effort();
    }

private:
    /// A score depends on the genome alone, so a copy of a scored genome takes its score and no steps. Once a
    /// population has converged, that is half of the newcomers.
    std::optional<std::vector<Outcome>> tryNewcomers(int index, const std::stop_token& stop)
    {
        const std::vector<Genome>& newcomers = m_optimiser->ask(index);
        const Population& scored = m_optimiser->population();
        std::map<std::reference_wrapper<const Genome>, Outcome, std::less<Genome>> known;
        for (size_t rank = 0; rank < scored.fitness.size(); ++rank)
            known[scored.genomes[rank]] = {.fitness = scored.fitness[rank],
                                           .diverged = scored.fitness[rank] == kDivergedScore};

        std::vector<Trial> trials;
        std::vector<Outcome*> awaited;
        for (const Genome& genome : newcomers) {
            if (const auto [entry, isNew] = known.try_emplace(genome); isNew) {
                trials.push_back({genome});
                awaited.push_back(&entry->second);
            }
        }
        const auto tried = m_search.evaluate(trials, m_settings.steps, stop, [this] { crown(); });
        if (!tried)
            return std::nullopt;
        for (size_t trial = 0; trial < awaited.size(); ++trial)
            *awaited[trial] = (*tried)[trial];

        std::vector<Outcome> outcomes;
        for (const Genome& genome : newcomers) {
            outcomes.push_back(known[genome]);
            known[genome].steps = 0;
        }
        return outcomes;
    }

    void select(int index, std::span<const Outcome> outcomes)
    {
        std::vector<double> scores;
        for (const Outcome& outcome : outcomes)
            scores.push_back(outcome.fitness);
        m_optimiser->tell(scores);
        m_latest = summarise(index, m_optimiser->population().fitness, outcomes);
    }

    void crown()
    {
        if (m_latest)
            m_latest->champion =
                m_judge.crown(*m_latest, m_optimiser->population().genomes.front(), m_keeper.last());
    }

    void record()
    {
        if (m_latest)
            m_keeper.record(*std::exchange(m_latest, std::nullopt), m_optimiser->population(),
                            m_settings.population / 2);
    }

    Run& m_run;
    const Settings& m_settings;
    RunKeeper m_keeper;
    std::unique_ptr<Optimiser> m_optimiser;
    Evaluator m_search;
    Judge m_judge;

    std::optional<Generation> m_latest; ///< The optimiser's present generation, until it is recorded.
};

} // namespace

Effort evolve(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    if (run.experiment.settings.byTournaments())
        return evolveByTournaments(run, threads, hooks, stop);
    if (run.experiment.settings.hasRandomTrials())
        return evolveWithNoise(run, threads, hooks, stop);
    return Evolution(run, threads, hooks).proceed(stop);
}

} // namespace zoo
