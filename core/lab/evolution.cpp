#include "core/lab/evolution.h"

#include "core/analysis/statistics.h"
#include "core/lab/evaluator.h"
#include "core/physics/engines.h"

#include <chrono>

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
        : m_settings(experiment.settings), m_ode(experiment, kReferenceEngine, 1)
    {
    }

    std::shared_ptr<const Champion> crown(const Generation& generation, const Genome& leader,
                                          const Generation* previous)
    {
        if (previous && generation.best <= previous->best)
            return previous->champion;
        const Trial trial{leader};
        const double fitness = m_settings.engine == kReferenceEngine
                                   ? generation.best
                                   : m_ode.evaluate({&trial, 1}, m_settings.steps)->front().fitness;
        if (previous && fitness <= previous->champion->fitness)
            return previous->champion;
        return std::make_shared<const Champion>(Champion{generation.index, fitness, generation.best, leader});
    }

private:
    Settings m_settings;
    Evaluator m_ode;
};

} // namespace

Effort evolve(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    const Settings& settings = run.experiment.settings;
    const std::unique_ptr<Optimiser> optimiser = run.experiment.makeOptimiser(run.population);
    Evaluator search(run.experiment, settings.engine, threads);
    Judge judge(run.experiment);
    Effort effort;

    const Clock::time_point began = Clock::now();
    Clock::time_point checkpointDue = began; // The first generation is saved at once.
    const auto checkpoint = [&] {
        const Clock::time_point before = Clock::now();
        run.population = optimiser->population();
        if (hooks.checkpoint)
            hooks.checkpoint(run);
        // On a slow disk, saving gets no more than a twentieth of the time.
        checkpointDue =
            before + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (Clock::now() - before));
    };

    while (!run.finished()) {
        const int index = static_cast<int>(run.history.size());
        std::vector<Trial> trials;
        for (const Genome& genome : optimiser->ask(index))
            trials.push_back({genome});
        const std::optional<std::vector<Outcome>> outcomes = search.evaluate(trials, settings.steps, stop);
        if (!outcomes)
            break;
        std::vector<double> scores;
        for (const Outcome& outcome : *outcomes)
            scores.push_back(outcome.fitness);
        optimiser->tell(scores);

        Generation generation = summarise(index, optimiser->population(), *outcomes);
        generation.champion = judge.crown(generation, optimiser->population().genomes.front(),
                                          run.history.empty() ? nullptr : &run.history.back());
        run.history.push_back(generation);
        effort += generation.effort;

        if (Clock::now() >= checkpointDue && !run.finished())
            checkpoint();
        if (hooks.report) {
            const double perTrial =
                std::chrono::duration<double>(Clock::now() - began).count() / effort.evaluations;
            const double perGeneration = index == 0 ? settings.population / 2.0 : std::ssize(trials);
            hooks.report(generation, perTrial * perGeneration * (settings.generations - index));
        }
    }
    checkpoint();
    return effort;
}

} // namespace zoo
