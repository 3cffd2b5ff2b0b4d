#include "core/study/findings.h"

#include "core/analysis/statistics.h"

#include <fmt/ranges.h>

namespace zoo {
namespace {

/// Of a run, or of its ancestor in the measure's stage.
std::optional<double> measureOfLine(const StudyResults& results, std::optional<int> run,
                                    const Measure& measure)
{
    while (run && results.study.conditionOf(*run).stage != measure.stage)
        run = results.study.originOf(*run);
    return run ? results.runs[*run].measure(measure.name) : std::nullopt;
}

std::vector<double> column(const std::vector<Observation>& observations,
                           double Observation::* field = &Observation::value)
{
    std::vector<double> values(observations.size());
    std::ranges::transform(observations, values.begin(), field);
    return values;
}

/// Its condition's label, less what the analysis holds fixed.
std::string labelWithin(const Analysis& analysis, const Condition& condition, const Measure& measure)
{
    std::string label = condition.label;
    for (const auto& [key, values] : analysis.where) {
        const std::string word = fmt::format(" {}={}", key, condition.valueOf(key));
        if (const size_t place = label.find(word); values.size() == 1 && place != std::string::npos)
            label.erase(place, word.size());
    }
    if (analysis.measures.size() == 1)
        return label;
    return condition.factors.empty() ? measure.label : label + ": " + measure.label;
}

Series observe(const StudyResults& results, const Analysis& analysis, int condition, Measure measure)
{
    const Study& study = results.study;
    Series series{labelWithin(analysis, study.conditions[condition], measure), condition};
    if (analysis.kind == Analysis::Kind::Curves) {
        series.curve =
            measure.name == "mean" ? results.curves[condition].mean : results.curves[condition].best;
        measure.name = measure.name == "mean" ? "final_mean" : measure.name;
    }
    for (const int run : study.runsOf(condition)) {
        const std::optional<double> value = measureOfLine(results, run, measure);
        const std::optional<double> against =
            analysis.against ? measureOfLine(results, run, *analysis.against) : 0;
        const std::optional<double> minus = analysis.minus ? measureOfLine(results, run, *analysis.minus) : 0;
        if (value && against && minus)
            series.observations.push_back({run, *value - *minus, *against});
    }
    if (!analysis.minus)
        series.range = study.conditions[condition].measureInfo(measure.name).range;
    series.estimate = estimateMeasure(column(series.observations), series.range);
    series.against = estimateMean(column(series.observations, &Observation::against)).mean;
    return series;
}

std::optional<Comparison> compare(const Study& study, const Series& first, const Series& second, bool paired)
{
    const bool bounded = first.range != MeasureInfo::Range::Any && first.range == second.range;
    const auto withinRange = [&](Estimate estimate) {
        if (bounded)
            estimate = {estimate.count, estimate.mean, std::max(estimate.low, -1.0),
                        std::min(estimate.high, 1.0)};
        return estimate;
    };
    if (paired) {
        std::map<int, double> bySeed;
        for (const Observation& observation : second.observations)
            bySeed[study.seedOf(observation.run)] = observation.value;
        std::vector<double> differences;
        for (const Observation& observation : first.observations)
            if (const auto other = bySeed.find(study.seedOf(observation.run)); other != bySeed.end())
                differences.push_back(observation.value - other->second);
        if (differences.size() < 2)
            return std::nullopt;
        return Comparison{first.label,
                          second.label,
                          "Wilcoxon",
                          static_cast<int>(differences.size()),
                          wilcoxon(differences),
                          1,
                          withinRange(estimateMean(differences))};
    }
    const std::vector<double> a = column(first.observations);
    const std::vector<double> b = column(second.observations);
    if (std::min(a.size(), b.size()) < 2)
        return std::nullopt;
    return Comparison{first.label,
                      second.label,
                      "Mann-Whitney",
                      static_cast<int>(a.size() + b.size()),
                      mannWhitney(a, b),
                      1,
                      bounded && first.range == MeasureInfo::Range::Flag
                          ? estimateRateDifference(first.estimate, second.estimate)
                          : withinRange(estimateDifference(a, b))};
}

bool differOnlyIn(const std::string& key, const Condition& first, const Condition& second)
{
    auto a = first.factors;
    auto b = second.factors;
    a.erase(key);
    b.erase(key);
    return a == b;
}

std::vector<Comparison> compareAll(const Study& study, const Finding& finding)
{
    const std::vector<Series>& series = finding.series;
    const std::string& by = finding.analysis.by;
    std::vector<Comparison> comparisons;
    for (auto earlier = series.begin(); earlier != series.end(); ++earlier)
        for (auto later = earlier + 1; later != series.end(); ++later)
            if (by.empty() ||
                differOnlyIn(by, study.conditions[earlier->condition], study.conditions[later->condition]))
                if (const auto comparison = compare(study, *later, *earlier, finding.analysis.paired))
                    comparisons.push_back(*comparison);
    return comparisons;
}

std::vector<Comparison> correlate(const Finding& finding)
{
    const Analysis& analysis = finding.analysis;
    std::vector<Observation> points;
    for (const Series& series : finding.series) {
        if (!analysis.ofMeans)
            points.insert(points.end(), series.observations.begin(), series.observations.end());
        else if (series.estimate.count > 0)
            points.push_back({0, series.estimate.mean, series.against});
    }
    if (points.size() < 3 || !analysis.against)
        return {};
    return {{analysis.unit, analysis.against->label, "Spearman", static_cast<int>(points.size()),
             spearman(column(points, &Observation::against), column(points))}};
}

std::string describeInterval(const Estimate& estimate)
{
    return estimate.count < 2 ? "" : fmt::format("{:.2f} to {:.2f}", estimate.low, estimate.high);
}

constexpr const char* kNoVerdict = "with no verdict stored";

/// Empty if it was not audited. An older audit says only whether it was an exploit, or lucky.
std::string verdictOf(const Condition& condition, const RunResult& result)
{
    if (condition.auditStarts == 0 || !result.measure("exploit"))
        return {};
    for (const MeasureInfo& info : auditMeasureInfos())
        if (info.range == MeasureInfo::Range::Flag && result.measure(info.name) == 1)
            return info.name;
    return kNoVerdict;
}

/// "3 exploit, 7 sound"
std::string listVerdicts(const std::map<std::string, int>& counts)
{
    std::vector<std::string> parts;
    for (const auto& [verdict, count] : counts)
        if (!verdict.empty())
            parts.push_back(fmt::format("{} {}", count, verdict));
    return fmt::format("{}", fmt::join(parts, ", "));
}

} // namespace

std::optional<int> Series::bestRun() const
{
    return observations.empty() ? std::nullopt
                                : std::optional(std::ranges::max(observations, {}, &Observation::value).run);
}

Finding analyse(const StudyResults& results, const Analysis& analysis)
{
    Finding finding{analysis};
    for (const Measure& measure : analysis.measures)
        for (int condition = 0; condition < results.study.conditionCount(); ++condition)
            if (analysis.covers(results.study.conditions[condition], measure))
                finding.series.push_back(observe(results, analysis, condition, measure));

    if (analysis.kind == Analysis::Kind::Compare)
        finding.comparisons = compareAll(results.study, finding);
    else if (analysis.kind == Analysis::Kind::Correlate)
        finding.comparisons = correlate(finding);
    std::vector<double> pValues(finding.comparisons.size());
    std::ranges::transform(finding.comparisons, pValues.begin(),
                           [](const Comparison& comparison) { return comparison.result.p; });
    const std::vector<double> adjusted = holm(pValues);
    for (size_t index = 0; index < adjusted.size(); ++index)
        finding.comparisons[index].adjusted = adjusted[index];
    return finding;
}

TextTable describeSeries(const Finding& finding)
{
    TextTable table = {{"Condition", "Runs", "Mean", "95% interval", "Median", "Best"}};
    for (const Series& series : finding.series) {
        const std::vector<double> values = column(series.observations);
        const auto at = [&](double share) {
            return values.empty() ? "" : fmt::format("{:.2f}", quantile(values, share));
        };
        table.push_back({series.label, std::to_string(values.size()),
                         values.empty() ? "" : fmt::format("{:.2f}", series.estimate.mean),
                         describeInterval(series.estimate), at(0.5), at(1)});
    }
    return table;
}

TextTable describeComparisons(const Finding& finding)
{
    if (finding.comparisons.empty())
        return {};
    if (const Comparison& only = finding.comparisons.front(); !only.difference)
        return {{"Test", finding.analysis.ofMeans ? "Conditions" : "Runs", "ρ", "p"},
                {only.method, std::to_string(only.count), fmt::format("{:.2f}", only.result.effect),
                 fmt::format("{:.2g}", only.result.p)}};
    // A is the condition that the study lists earlier, as in the window's A/B dialog.
    TextTable table = {{"A", "B", "B − A", "95% interval", "Effect", "p", "Holm's p"}};
    for (const Comparison& row : finding.comparisons) {
        const Estimate difference = row.difference.value_or(Estimate());
        table.push_back({row.second, row.first, fmt::format("{:+.2f}", difference.mean),
                         describeInterval(difference), fmt::format("{:+.2f}", row.result.effect),
                         fmt::format("{:.2g}", row.result.p), fmt::format("{:.2g}", row.adjusted)});
    }
    return table;
}

TextTable describeChampions(const StudyResults& results)
{
    const Study& study = results.study;
    TextTable table = {{"Condition", "Runs", "Tested score", "Range", "In the search",
                        "Audited distance, finer physics", "Verdicts"}};
    for (int index = 0; index < study.conditionCount(); ++index) {
        const Condition& condition = study.conditions[index];
        const Settings& settings = condition.experiment.settings;
        const auto at = [&](const char* measure, double share) {
            const std::vector<double> values = results.valuesOf(index, measure);
            return values.empty() ? "" : fmt::format("{:.2f}", quantile(values, share));
        };
        std::map<std::string, int> verdicts;
        for (const int run : study.runsOf(index))
            ++verdicts[verdictOf(condition, results.runs[run])];
        const size_t runs = results.valuesOf(index, "best_fitness").size();
        table.push_back(
            {study.stages.size() > 1 && condition.label != condition.stage
                 ? condition.stage + ": " + condition.label
                 : condition.label,
             std::to_string(runs),
             runs == 0 ? ""
                       : fmt::format("{} {}{}", at("best_fitness", 0.5), settings.scoreUnit(),
                                     settings.testTrials > 0 ? "" : " (untested)"),
             runs == 0 ? "" : fmt::format("{} to {}", at("best_fitness", 0), at("best_fitness", 1)),
             at("search_fitness", 0.5), at("finer_fitness", 0.5),
             condition.auditStarts > 0 ? listVerdicts(verdicts) : "not audited"});
    }
    return table;
}

std::string describeSoundness(const StudyResults& results)
{
    std::map<std::string, int> verdicts;
    int untested = 0;
    for (int run = 0; run < results.study.runCount(); ++run) {
        const Condition& condition = results.study.conditionOf(run);
        if (results.runs[run].status != FoundRun::Status::Finished)
            continue;
        ++verdicts[verdictOf(condition, results.runs[run])];
        untested += condition.experiment.settings.testTrials == 0 ? 1 : 0;
    }
    const auto take = [&](const char* verdict) {
        const auto node = verdicts.extract(verdict);
        return node ? node.mapped() : 0;
    };
    const int all = results.finishedCount();
    const int unaudited = take("");
    const int unknown = take(kNoVerdict);
    const int unsound = all - unaudited - unknown - take("sound");
    std::vector<std::string> sentences;
    if (unsound > 0)
        sentences.push_back(fmt::format("{} of {} audited champions are not sound: {}.", unsound,
                                        all - unaudited, listVerdicts(verdicts)));
    else if (unknown == 0 && unaudited < all)
        sentences.push_back(fmt::format("All {} audited champions are sound.", all - unaudited));
    if (unknown > 0)
        sentences.push_back(fmt::format(
            "Of {} champions, an older audit stored only that they are neither exploits nor lucky.",
            unknown));
    if (unaudited > 0)
        sentences.push_back(fmt::format("{} of {} champions are not audited, and may fall or exploit the "
                                        "simulator. Add audit = 16 to the study to find out.",
                                        unaudited, all));
    if (untested > 0)
        sentences.push_back(fmt::format(
            "{} of {} are untested: each has the score that it was chosen by, which is often too high.",
            untested, all));
    return fmt::format("{}", fmt::join(sentences, " "));
}

TextTable describeMethods(const StudyResults& results)
{
    const Study& study = results.study;
    TextTable table = {{"What"}};
    table[0].insert(table[0].end(), study.stages.begin(), study.stages.end());
    const auto addRow = [&](const std::string& what, const std::function<std::string(int run)>& valueOf,
                            int runs) {
        std::vector<std::string> row = {what};
        for (const std::string& stage : study.stages) {
            std::vector<std::string> values;
            for (int run = 0; run < runs; ++run)
                if (const std::string value = study.conditionOf(run).stage == stage ? valueOf(run) : "";
                    !value.empty() && std::ranges::count(values, value) == 0)
                    values.push_back(value);
            row.push_back(fmt::format("{}", fmt::join(values, ", ")));
        }
        if (std::ranges::count(row, "") < std::ssize(study.stages))
            table.push_back(row);
    };
    const auto addConditions = [&](const std::string& what,
                                   const std::function<std::string(const Condition&)>& valueOf) {
        addRow(what, [&](int run) { return valueOf(study.conditionOf(run)); }, study.conditionCount());
    };

    addConditions("Seeds", [&](const Condition& condition) {
        return fmt::format("{} to {}", study.firstSeed,
                           study.firstSeed + std::min(study.runs, condition.mostRuns) - 1);
    });
    addConditions("Body", [](const Condition& condition) {
        return fmt::format("{} ({:.4g} kg)", condition.valueOf("body"), condition.experiment.body->mass());
    });
    addConditions("First population", [&](const Condition& condition) {
        return condition.origin ? "from " + study.conditions[*condition.origin].stage : "random";
    });
    for (const Setting& setting : settingDeclarations())
        if (setting.key != "seed")
            addConditions(setting.range.unit.empty()
                              ? setting.label
                              : fmt::format("{} ({})", setting.label, setting.range.unit),
                          [&](const Condition& condition) {
                              return condition.experiment.whyIdle(setting.key) ? ""
                                     : setting.key == "engine" ? condition.experiment.engineUsed()
                                                               : condition.valueOf(setting.key);
                          });
    addConditions("Note", [](const Condition& condition) { return condition.experiment.engineNote(); });
    addConditions("Audit", [](const Condition& condition) {
        return condition.auditStarts > 0 ? fmt::format("{} starts", condition.auditStarts) : "";
    });
    addConditions("Evaluations", [](const Condition& condition) {
        std::vector<std::string> notes;
        notes.reserve(condition.evaluations.size());
        for (const Evaluation& each : condition.evaluations)
            notes.push_back(fmt::format(
                "{}: {} × {:g} s of the {} task for {}{}, on the {} engine, "
                "with {} trials again in ODE",
                each.name, each.trials, each.steps * each.settings.step, each.settings.task,
                each.ofChampion ? "the champion" : "each genome",
                each.interventions.empty()
                    ? ""
                    : ", with " + describeInterventions(each.interventions,
                                                        {condition.experiment.body, each.settings}),
                Experiment{condition.experiment.body, each.settings}.engineUsed(), each.odeSample));
        return fmt::format("{}", fmt::join(notes, "; "));
    });
    addRow("Zoopraxis (arithmetic)", [&](int run) { return results.runs[run].arithmetic; }, study.runCount());
    return table;
}

} // namespace zoo
