#include "core/trial/task.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/experiment.h"

#include <fmt/format.h>

namespace zoo {

std::string ScoreScale::describe(double score) const
{
    return score == kDivergedScore
               ? "no score"
               : fmt::format("{:.{}f} {}", std::abs(score) < 0.005 ? 0 : score, decimals, unit);
}

int Curriculum::stageNamed(std::string_view name, const std::string& where) const
{
    for (int stage = 0; stage < std::ssize(stages); ++stage)
        if (sameName(name, stages[stage]))
            return stage;
    throw InputError(where, fmt::format("there is no stage \"{}\"", name), suggestName(name, stages));
}

std::vector<GenomeShape> Task::firstGuesses(const Experiment& experiment) const
{
    return {{std::vector<float>(experiment.geneCount(), 1)}};
}

ScoreScale Task::scoreMotion(Experiment& experiment) const
{
    return scale(experiment.settings);
}

double Task::generationCost(const Settings& settings) const
{
    const double newShare = hasRandomTrials(settings) ? settings.trials : 0.25;
    return newShare * settings.population * settings.steps;
}

Measures Task::measure(const Recording& trial) const
{
    Measures measures;
    for (const auto& [name, value] : report(trial).values) {
        if (const auto* number = std::get_if<double>(&value))
            measures[name] = *number;
        else if (const auto* flag = std::get_if<bool>(&value))
            measures[name] = *flag ? 1 : 0;
    }
    return measures;
}

} // namespace zoo
