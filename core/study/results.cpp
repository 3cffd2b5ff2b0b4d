#include "core/study/results.h"

#include <fmt/ranges.h>
#include <tbb/parallel_for.h>

#include <set>

namespace zoo {
namespace {

bool isFinished(const RunResult& result)
{
    return result.status == FoundRun::Status::Finished;
}

RunResult readResult(const Study& study, const std::filesystem::path& folder, int index)
{
    const FoundRun found = inspectRun(study, folder, index);
    RunResult result{found.status, found.problem};
    if (!found.run || found.run->history.empty())
        return result;
    const Run& run = *found.run;
    result.champion = *run.history.back().champion;
    result.arithmetic = fmt::format("{} ({})", run.version, run.fingerprint);
    for (const Generation& generation : run.history) {
        result.best.push_back(generation.champion->fitness);
        result.mean.push_back(run.recentMean(generation.index));
    }
    if (!run.finished()) {
        result.problem =
            "it has reached " + run.experiment.settings.describeGeneration(run.history.back().index);
        return result;
    }

    result.measures = measuresOf(run);
    std::vector<std::string> faults;
    if (result.champion.fitness == kDivergedScore)
        faults.emplace_back("its champion diverges in ODE, so it has no score");
    for (const Measurement& measurement : Measurement::allOf(study, folder, index)) {
        if (const std::optional<Measures> stored = measurement.stored())
            for (const auto& [name, value] :
                 *stored) // An evaluation comes last, and may take a gait measure's name.
                result.measures[name] = value;
        else
            faults.push_back(fmt::format("its {} is missing or damaged", measurement.name()));
    }
    result.problem = fmt::format("{}", fmt::join(faults, "; "));
    return result;
}

std::vector<Estimate> meanCurve(const std::vector<const RunResult*>& runs,
                                std::vector<double> RunResult::* curve)
{
    size_t length = runs.empty() ? 0 : SIZE_MAX;
    for (const RunResult* run : runs)
        length = std::min(length, (run->*curve).size());
    std::vector<Estimate> estimates;
    for (size_t generation = 0; generation < length; ++generation) {
        std::vector<double> values;
        for (const RunResult* run : runs)
            if (const double value = (run->*curve)[generation];
                value > kDivergedScore / 1e3) // Or a mean with one in it.
                values.push_back(value);
        estimates.push_back(estimateMean(values));
    }
    return estimates;
}

void averageCurves(StudyResults& results, bool withUnfinished)
{
    const int conditions = results.study.conditionCount();
    results.curves.resize(conditions);
    tbb::parallel_for(0, conditions, [&](int condition) {
        std::vector<const RunResult*> runs;
        for (const int run : results.study.runsOf(condition))
            if (!results.runs[run].best.empty())
                runs.push_back(&results.runs[run]);
        if (!withUnfinished ||
            std::ranges::any_of(runs, [](const RunResult* run) { return isFinished(*run); }))
            std::erase_if(runs, [](const RunResult* run) { return !isFinished(*run); });
        results.curves[condition] = {meanCurve(runs, &RunResult::best), meanCurve(runs, &RunResult::mean)};
    });
}

void readRuns(StudyResults& results)
{
    results.runs.resize(results.study.runCount());
    tbb::parallel_for(0, results.study.runCount(), [&](int run) {
        if (RunResult& result = results.runs[run]; !isFinished(result) || !result.problem.empty())
            result = readResult(results.study, results.folder, run);
    });
}

std::vector<std::string> findStrays(const Study& study, const std::filesystem::path& folder)
{
    std::set<std::string> strays;
    std::error_code noRunsYet;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder / "runs", noRunsYet))
        if (entry.path().extension() == ".zoorun" && !entry.path().filename().string().starts_with('.'))
            strays.insert(("runs" / entry.path().lexically_relative(folder / "runs")).generic_string());
    for (int run = 0; run < study.runCount(); ++run)
        strays.erase(study.fileOf(run).generic_string());
    return {strays.begin(), strays.end()};
}

} // namespace

std::optional<double> RunResult::measure(const std::string& name) const
{
    const auto found = measures.find(name);
    return found == measures.end() || found->second == kDivergedScore ? std::nullopt
                                                                      : std::optional(found->second);
}

Experiment StudyResults::experimentOf(int run) const
{
    Experiment experiment = study.experimentOf(run);
    if (runs[run].champion.creature)
        experiment.body = runs[run].champion.creature->body;
    experiment.stage = runs[run].champion.stage;
    experiment.shownStart = runs[run].champion.shownStart;
    return experiment;
}

std::vector<std::string> StudyResults::measureNames(int condition) const
{
    std::vector<std::string> names = study.conditions[condition].measureNames();
    const std::vector<int> own = study.runsOf(condition);
    for (const MeasureInfo& info : study.conditions[condition].allMeasures())
        if (std::ranges::count(names, info.name) == 0 &&
            std::ranges::any_of(own, [&](int run) { return runs[run].measures.contains(info.name); }))
            names.push_back(info.name);
    return names;
}

std::vector<double> StudyResults::valuesOf(int condition, const std::string& measure) const
{
    std::vector<double> values;
    for (const int run : study.runsOf(condition))
        if (const std::optional<double> value = runs[run].measure(measure))
            values.push_back(*value);
    return values;
}

Estimate estimateMeasure(std::span<const double> values, MeasureInfo::Range range)
{
    Estimate estimate = range == MeasureInfo::Range::Flag ? estimateRate(values) : estimateMean(values);
    if (range == MeasureInfo::Range::Share) {
        estimate.low = std::min(estimate.mean, std::max(estimate.low, 0.0));
        estimate.high = std::max(estimate.mean, std::min(estimate.high, 1.0));
    }
    return estimate;
}

int StudyResults::finishedCount() const
{
    return static_cast<int>(std::ranges::count_if(runs, isFinished));
}

std::vector<std::string> StudyResults::problems() const
{
    std::vector<std::string> lines;
    for (int run = 0; run < std::ssize(runs); ++run)
        if (const RunResult& result = runs[run]; !isFinished(result) || !result.problem.empty())
            lines.push_back(fmt::format("{}: {}{}{}", study.fileOf(run).generic_string(),
                                        statusName(result.status), result.problem.empty() ? "" : ": ",
                                        result.problem));
    for (const std::string& stray : strays)
        lines.push_back(stray + ": not part of this study, and not counted");
    return lines;
}

StudyResults collectResults(const std::filesystem::path& folder)
{
    StudyResults results{loadStudy((folder / "").string()), folder};
    readRuns(results);
    averageCurves(results, false);
    results.strays = findStrays(results.study, folder);
    return results;
}

StudyResults refreshResults(StudyResults earlier)
{
    readRuns(earlier);
    averageCurves(earlier, true);
    return earlier;
}

} // namespace zoo
