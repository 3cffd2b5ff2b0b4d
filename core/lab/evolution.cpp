#include "core/lab/evolution.h"

#include "core/analysis/statistics.h"
#include "core/lab/evaluator.h"
#include "core/physics/engines.h"

#include <chrono>
#include <utility>

namespace zoo {
namespace {

using Clock = std::chrono::steady_clock;

Generation summarise(int index, const Population& population, std::span<const Outcome> outcomes)
{
    std::vector<double> scores = population.fitness;
    std::erase(scores, kDivergedScore);
    if (scores.empty())
        scores = {kDivergedScore};
    Generation generation{.index = index,
                          .best = scores.front(),
                          .mean = mean(scores),
                          .deviation = standardDeviation(scores),
                          .lowerQuartile = quantile(scores, 0.25),
                          .upperQuartile = quantile(scores, 0.75)};
    for (const Outcome& outcome : outcomes)
        generation.effort += {1, outcome.steps, outcome.diverged ? 1 : 0};
    return generation;
}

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

/// One call of `evolve`.
///
/// A leader takes as long in ODE as several batches take in the stepper, so it is judged beside the next
/// generation's trials. Its own generation is recorded once both have ended, before the optimiser moves on.
class Evolution {
public:
    Evolution(Run& run, int threads, const EvolutionHooks& hooks)
        : m_run(run),
          m_settings(run.experiment.settings),
          m_hooks(hooks),
          m_optimiser(run.experiment.makeOptimiser(run.population)),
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
                !m_judge.mustTry(*m_latest, lastRecorded())) {
                crown();
                record();
            }
        }
        checkpoint();
        return m_effort;
    }

private:
    const Generation* lastRecorded() const { return m_run.history.empty() ? nullptr : &m_run.history.back(); }

    std::optional<std::vector<Outcome>> tryNewcomers(int index, const std::stop_token& stop)
    {
        std::vector<Trial> trials;
        for (const Genome& genome : m_optimiser->ask(index))
            trials.push_back({genome});
        return m_search.evaluate(trials, m_settings.steps, stop, [this] { crown(); });
    }

    void select(int index, std::span<const Outcome> outcomes)
    {
        std::vector<double> scores;
        for (const Outcome& outcome : outcomes)
            scores.push_back(outcome.fitness);
        m_optimiser->tell(scores);
        m_latest = summarise(index, m_optimiser->population(), outcomes);
    }

    void crown()
    {
        if (m_latest)
            m_latest->champion =
                m_judge.crown(*m_latest, m_optimiser->population().genomes.front(), lastRecorded());
    }

    void record()
    {
        if (!m_latest)
            return;
        const Generation generation = *std::exchange(m_latest, std::nullopt);
        m_run.history.push_back(generation);
        m_effort += generation.effort;
        if (Clock::now() >= m_checkpointDue && !m_run.finished())
            checkpoint();
        if (m_hooks.report)
            m_hooks.report(generation, secondsLeftAfter(generation));
    }

    void checkpoint()
    {
        const Clock::time_point before = Clock::now();
        m_run.population = m_optimiser->population();
        if (m_hooks.checkpoint)
            m_hooks.checkpoint(m_run);
        // On a slow disk, saving gets no more than a twentieth of the time.
        m_checkpointDue =
            before + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (Clock::now() - before));
    }

    double secondsLeftAfter(const Generation& generation) const
    {
        const double perTrial =
            std::chrono::duration<double>(Clock::now() - m_began).count() / m_effort.evaluations;
        const double perGeneration =
            generation.index == 0 ? m_settings.population / 2.0 : generation.effort.evaluations;
        return perTrial * perGeneration * (m_settings.generations - generation.index);
    }

    Run& m_run;
    const Settings& m_settings;
    const EvolutionHooks& m_hooks;
    std::unique_ptr<Optimiser> m_optimiser;
    Evaluator m_search;
    Judge m_judge;

    std::optional<Generation> m_latest; ///< The optimiser's present generation, until it is recorded.
    Effort m_effort;
    Clock::time_point m_began = Clock::now();
    Clock::time_point m_checkpointDue = m_began; ///< The first generation is saved at once.
};

} // namespace

Effort evolve(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    return Evolution(run, threads, hooks).proceed(stop);
}

} // namespace zoo
