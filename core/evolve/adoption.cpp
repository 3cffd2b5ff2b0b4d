#include "core/evolve/adoption.h"

#include "core/evolve/judge.h"

namespace zoo {

Run adoptGenome(Experiment experiment, const Genome& genome, const std::string& origin)
{
    experiment.settings.search = "evolution"; // Which keeps nothing but its population.
    experiment.settings.budget = 0;
    if (experiment.settings.own.contains("evolve_body"))
        experiment.settings.set("evolve_body", "no");
    Champion champion = Judge(experiment).rescore({.genome = genome, .stage = experiment.stage});
    const double score = champion.searchFitness = champion.fitness;

    Run run = Run::begin(experiment);
    run.origin = origin;
    run.history = {{.best = score,
                    .mean = score,
                    .lowerQuartile = score,
                    .upperQuartile = score,
                    .champion = std::make_shared<const Champion>(champion),
                    .stage = experiment.stage}};
    const size_t size = experiment.settings.population;
    run.population = {std::vector(size, genome), std::vector(size, score)};
    return run;
}

} // namespace zoo
