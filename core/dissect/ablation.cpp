#include "core/dissect/ablation.h"

#include "core/physics/engines.h"
#include "core/trial/evaluator.h"

namespace zoo {

std::vector<Ablation> plannedAblations(int sensors)
{
    std::vector<Ablation> rows(1);
    Interventions all;
    for (int sensor = 0; sensor < sensors; ++sensor) {
        all.push_back({Cut{sensor}});
        rows.push_back({{all.back()}});
    }
    for (int first = 0; first < sensors; ++first)
        for (int second = first + 1; second < sensors; ++second)
            rows.push_back({{all[first], all[second]}});
    if (sensors > 2)
        rows.push_back({all});
    return rows;
}

std::vector<Ablation> ablate(const Experiment& experiment, const Genome& genome, const Scenario& scenario,
                             int threads, const Progress& progress)
{
    std::vector<Ablation> rows = plannedAblations(static_cast<int>(experiment.body->sensors.size()));
    std::vector<Trial> trials;
    trials.reserve(rows.size());
    for (const Ablation& row : rows)
        trials.push_back({genome, scenario.start, row.cuts});
    Evaluator ode(experiment, kReferenceEngine, threads);
    const std::vector<double> scores = ode.score(trials, scenario.stepsUnder(experiment.settings), progress);
    for (size_t i = 0; i < rows.size(); ++i)
        rows[i].fitness = scores[i];
    return rows;
}

} // namespace zoo
