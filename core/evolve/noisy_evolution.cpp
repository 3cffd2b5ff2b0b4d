#include "core/evolve/noisy_evolution.h"

#include "core/evolve/run_keeper.h"
#include "core/physics/engines.h"
#include "core/trial/evaluator.h"

namespace zoo {

Effort evolveWithNoise(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    const Settings& settings = run.experiment.settings;
    const std::unique_ptr<Setup> setup = run.experiment.setup();
    const std::unique_ptr<Optimiser> optimiser = setup->makeOptimiser(run.population);
    const std::vector<Start> validation = setup->validationStarts();
    Evaluator search(run.experiment, settings.engine, threads);
    Evaluator ode(run.experiment, kReferenceEngine, threads);
    RunKeeper keeper(run, hooks);

    while (!run.finished()) {
        const int index = static_cast<int>(run.history.size());
        Random random = randomStream(Stream::Training, settings.seed, index);
        std::vector<Start> starts(settings.trials);
        std::ranges::generate(starts, [&] { return setup->randomStart(random); });
        const std::vector<Genome>& genomes = optimiser->ask(index);
        const auto outcomes = search.evaluate(trialsOf(genomes, starts), settings.steps, stop);
        if (!outcomes)
            break;

        std::vector<double> scores;
        for (size_t first = 0; first < outcomes->size(); first += starts.size())
            scores.push_back(
                meanScore(std::span(*outcomes).subspan(first, starts.size()), &Outcome::fitness));
        const auto leader = std::ranges::max_element(scores) - scores.begin();
        const auto judged = ode.evaluate(trialsOf({&genomes[leader], 1}, validation), settings.steps, stop);
        if (!judged)
            break;

        Generation generation = summarise(index, scores, *outcomes);
        const Champion challenger{index, meanScore(*judged, &Outcome::fitness), scores[leader],
                                  genomes[leader], judged->front().fitness};
        const Generation* previous = keeper.last();
        generation.champion = previous && previous->champion->fitness >= challenger.fitness
                                  ? previous->champion
                                  : std::make_shared<const Champion>(challenger);
        optimiser->tell(scores);
        keeper.record(generation, optimiser->population(), settings.population * settings.trials);
    }
    keeper.checkpoint(optimiser->population());
    return keeper.effort();
}

} // namespace zoo
