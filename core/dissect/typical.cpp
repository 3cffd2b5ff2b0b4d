#include "core/dissect/typical.h"

#include "core/analysis/statistics.h"
#include "core/physics/engines.h"

#include <fmt/format.h>

namespace zoo {

Spread Spread::of(const std::vector<double>& scores)
{
    const auto at = [&](double share) { // Part of the way to no score is no score.
        const double score = quantile(scores, share);
        return score < kDivergedScore / 100 ? kDivergedScore : score;
    };
    return {at(0.5), at(0.1), at(0.9)};
}

std::vector<Start> matchedStarts(const Experiment& experiment, const Scenario& scenario)
{
    constexpr int kFewest = 16;
    Experiment tested = experiment;
    tested.settings.testTrials = std::max(kFewest, experiment.settings.testTrials);
    if (scenario.start == experiment.standardStart() &&
        std::ranges::none_of(scenario.interventions, &Intervention::shove))
        return tested.testStarts();
    std::vector<Start> starts;
    for (int seed = 1; seed <= tested.settings.testTrials; ++seed)
        starts.emplace_back(nudged(scenario.start, seed)).noiseSeed = seed;
    return starts;
}

Evaluator batchEvaluator(const Experiment& experiment, int threads)
{
    return {experiment, engineNames().front(), threads};
}

double testedFitness(const Run& run, const Champion& champion, int threads)
{
    const Experiment experiment = run.experimentOf(champion);
    if (experiment.settings.testTrials > 0)
        return champion.fitness;
    const std::vector<Start> starts = matchedStarts(experiment, {.start = experiment.standardStart()});
    const std::vector<double> scores =
        batchEvaluator(experiment, threads)
            .score(trialsOf({&champion.genome, 1}, starts), experiment.settings.replaySteps());
    return experiment.withCredit(Spread::of(scores).median);
}

std::string adviseOn(const Recording& trial)
{
    const std::string failure = trial.describeFailure();
    if (failure.empty())
        return {};
    const Outcome outcome = trial.outcome().value_or(Outcome());
    const char* advice =
        outcome.diverged ? "Try more substeps, or weaker motors."
        : outcome.fitness == kDivergedScore
            ? "Its formula is not a number: look for a division by 0, or the root of a negative."
        : outcome.mishap == kFell    ? "Evolve for longer, or spread its feet and lower its centre of mass."
        : outcome.mishap == kTangled ? "Evolve for longer, or narrow its joints' ranges."
                                     : "Evolve for longer, try another seed, or give it stronger motors.";
    return fmt::format("The champion {}. {}", failure, advice);
}

} // namespace zoo
