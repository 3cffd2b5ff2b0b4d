#include "core/dissect/ablation.h"

#include "core/analysis/inference.h"
#include "core/physics/engines.h"

#include <fmt/format.h>

namespace zoo {
namespace {

/// The first row is the intact one. Another matters if its median is outside the intact spread, and its
/// scores differ from the intact ones start by start.
std::vector<Ablation> measureRows(std::vector<Ablation> rows, const Experiment& experiment,
                                  const Genome& genome, const Scenario& scenario, int threads,
                                  const Progress& progress)
{
    constexpr double kSignificance = 0.05;
    const std::vector<Start> starts = matchedStarts(experiment, scenario);
    std::vector<Trial> trials;
    for (const Ablation& row : rows)
        for (const Start& start : starts)
            trials.push_back({genome, start, row.cuts});
    const std::vector<double> scores =
        batchEvaluator(experiment, threads).score(trials, scenario.stepsUnder(experiment.settings), progress);

    auto next = scores.begin();
    for (Ablation& row : rows) {
        std::vector<double> own(next, next + std::ssize(starts));
        next += std::ssize(starts);
        row.spread = Spread::of(own);
        std::transform(own.begin(), own.end(), scores.begin(), own.begin(), std::minus());
        const Spread& intact = rows.front().spread;
        row.matters = (row.spread.median < intact.low || row.spread.median > intact.high) &&
                      wilcoxon(own).p < kSignificance;
    }
    return rows;
}

} // namespace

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

std::vector<Ablation> measureCuts(const Experiment& experiment, const Genome& genome,
                                  const Scenario& scenario, int threads, const Progress& progress)
{
    return measureRows(plannedAblations(static_cast<int>(experiment.body->sensors.size())), experiment,
                       genome, scenario, threads, progress);
}

std::vector<Ablation> measureInjuries(const Experiment& experiment, const Genome& genome,
                                      const Scenario& scenario, int threads, const Progress& progress)
{
    std::vector<Ablation> rows(1);
    for (const Intervention& injury : possibleInjuries(experiment))
        rows.push_back({{injury}});
    return measureRows(std::move(rows), experiment, genome, scenario, threads, progress);
}

std::vector<Ablation> ablate(const Experiment& experiment, const Genome& genome, const Scenario& scenario,
                             int threads, const Progress& progress, Ablated what)
{
    constexpr size_t kMostLinksInOde = 20; // Its time grows with their cube.
    std::vector<Ablation> rows = (what == Ablated::Sensors ? measureCuts : measureInjuries)(
        experiment, genome, scenario, threads, progress.part(0, 0.5));
    std::vector<Trial> trials;
    trials.reserve(rows.size());
    for (const Ablation& row : rows)
        trials.push_back({genome, scenario.start, row.cuts});
    Evaluator engine = experiment.body->links.size() > kMostLinksInOde
                           ? batchEvaluator(experiment, threads)
                           : Evaluator(experiment, kReferenceEngine, threads);
    const std::vector<double> scores =
        engine.score(trials, scenario.stepsUnder(experiment.settings), progress.part(0.5, 1));
    for (size_t i = 0; i < rows.size(); ++i)
        rows[i].fitness = scores[i];
    return rows;
}

Effect measureEffect(const Experiment& experiment, const Genome& genome, const Scenario& scenario,
                     int threads, const Progress& progress)
{
    const std::vector<Ablation> rows =
        measureRows({Ablation(), {scenario.interventions}}, experiment, genome, scenario, threads, progress);
    return {rows[0].spread, rows[1].spread, rows[1].matters};
}

std::string Effect::describe(const Settings& settings) const
{
    const double percent = 100 * (changed.median / intact.median - 1);
    const bool hasShare = matters && intact.median > 0.1 && changed.median != kDivergedScore;
    return fmt::format("typically {}, against {} intact{}: {}more than a nudge would do",
                       settings.describeScore(changed.median), settings.describeScore(intact.median),
                       hasShare ? fmt::format(" ({}{:.0f}%)", percent < 0 ? "−" : "+", std::abs(percent))
                                : "",
                       matters ? "" : "no ");
}

} // namespace zoo
