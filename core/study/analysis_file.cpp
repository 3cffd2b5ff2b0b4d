#include "core/study/analysis_file.h"

#include "core/support/text.h"
#include "core/trial/scenario.h"

#include <fmt/ranges.h>

namespace zoo {
namespace {

using Kind = Analysis::Kind;

const Condition& firstOfStage(const Study& study, const std::string& stage)
{
    return *std::ranges::find(study.conditions, stage, &Condition::stage);
}

/// "NAME", of `stage`, or "STAGE.NAME".
Measure readMeasure(const TomlValue& value, const Study& study, const std::string& stage, Kind kind)
{
    const std::string text = value.text();
    std::vector<std::string> known;
    for (const std::string& candidate : study.stages) {
        const Condition& first = firstOfStage(study, candidate);
        std::vector<MeasureInfo> offered = first.allMeasures();
        if (kind == Kind::Curves)
            offered = {first.measureInfo("best_fitness"), {"mean", "population's mean"}};
        for (const auto& [name, label, range] : offered) {
            const std::string full = fmt::format("{}.{}", candidate, name);
            if (sameName(text, full) || (candidate == stage && sameName(text, name)))
                return {candidate, name,
                        sameName(text, name) ? label : fmt::format("{}, {}", candidate, label)};
            known.push_back(candidate == stage ? name : full);
        }
    }
    value.fail(fmt::format("is \"{}\", which is not a measure", text),
               suggestName(text, known) + " Others come with an audit or an evaluation.");
}

void readFilters(const TomlValue& table, const Study& study, Analysis& analysis)
{
    for (const std::string& key : table.keys()) {
        for (const TomlValue& value : table.require(key, "").items()) {
            std::string wanted = value.spelling();
            if (const auto file = study.text.bodies.find(wanted);
                sameName(key, "body") && file != study.text.bodies.end())
                for (const Condition& condition : study.conditions)
                    if (condition.experiment.body->source == file->second)
                        wanted = condition.valueOf("body");
            const auto matches = [&](const Condition& condition) {
                return sameName(condition.valueOf(lowerCase(key)), wanted);
            };
            if (std::ranges::none_of(study.conditions, matches))
                value.fail(
                    fmt::format("is {}, which no condition has", value.spelling()),
                    "Give a setting, body, condition or control of this study, with one of its values.");
            analysis.where[lowerCase(key)].push_back(wanted);
        }
    }
}

void readComparison(const TomlValue& table, const Study& study, Analysis& analysis)
{
    if (const auto paired = table.find("paired"))
        analysis.paired = paired->flag();
    if (const auto by = table.find("by")) {
        std::vector<std::string> factors;
        for (const auto& [key, value] : firstOfStage(study, analysis.measures.front().stage).factors)
            factors.push_back(key);
        analysis.by = factors[by->choice(factors)];
    }
    if (const auto labels = table.find("labels")) {
        if (labels->items().size() != analysis.measures.size())
            labels->fail("does not match the measures", "Give one label for each.");
        for (size_t index = 0; index < analysis.measures.size(); ++index)
            analysis.measures[index].label = labels->items()[index].text();
    }
}

void readCorrelation(const TomlValue& table, const Study& study, Analysis& analysis)
{
    const std::string& stage = analysis.measures.front().stage;
    const auto readRelated = [&](const TomlValue& value) {
        Measure measure = readMeasure(value, study, stage, Kind::Correlate);
        for (const Condition* line = &firstOfStage(study, stage); line->stage != measure.stage;
             line = &study.conditions[*line->origin])
            if (!line->origin)
                value.fail("is of a stage that these runs do not start from",
                           "Measure the later stage against the earlier.");
        return measure;
    };
    Measure against = readRelated(table.require("against", "\"mass\""));
    if (const auto label = table.find("against_label"))
        against.label = label->text();
    analysis.against = against;
    if (const auto minus = table.find("minus"))
        analysis.minus = readRelated(*minus);
    if (const auto points = table.find("points"))
        analysis.ofMeans = points->choice({"runs", "conditions"}) == 1;
}

void readStrip(const TomlValue& table, const Study& study, Analysis& analysis)
{
    const Task& task = firstOfStage(study, analysis.measures.front().stage).experiment.task();
    if (const auto trial = table.find("trial")) {
        std::vector<std::string> names;
        names.reserve(task.traits.trials.size());
        for (const NamedTrial& named : task.traits.trials)
            names.push_back(lowerCase(named.name));
        if (names.empty())
            trial->fail(fmt::format("does not apply to the {} task", task.traits.name), "Leave it out.");
        analysis.start = task.traits.trials[trial->choice(names)].start;
    }
    if (const auto times = table.find("times")) {
        const std::vector<TomlValue> ends = times->items();
        const NumberRange range{0, kLongestTrial, "s"};
        if (ends.size() != 2 || ends[0].number(range) >= ends[1].number(range))
            times->fail("is not a start and an end", "Give them in seconds, as in [2, 4].");
        analysis.times = {ends[0].number(range), ends[1].number(range)};
    }
}

std::string usualUnit(const Study& study, const Measure& measure)
{
    const bool score = measure.name.ends_with("_fitness") || measure.name.ends_with("mean");
    return score ? std::string(firstOfStage(study, measure.stage).experiment.settings.scoreLabel())
                 : measure.label;
}

std::string usualTitle(const Analysis& analysis)
{
    std::vector<std::string> names(analysis.measures.size());
    std::ranges::transform(analysis.measures, names.begin(), &Measure::label);
    // In the order of Kind.
    constexpr std::array kTitles = {
        "{} by generation",         "{} by condition",        "{} against {}", "Footprints of the best by {}",
        "Frames of the best by {}", "Paths of the best by {}"};
    std::string title = fmt::format(fmt::runtime(kTitles[static_cast<int>(analysis.kind)]),
                                    fmt::join(names, " and "), analysis.against.value_or(Measure()).label);
    if (title[0] >= 'a' && title[0] <= 'z')
        title[0] += 'A' - 'a';
    return title;
}

} // namespace

Analysis readAnalysis(const TomlValue& table, const Study& study)
{
    const std::vector<std::string> kinds = {"curves",     "compare", "correlate",
                                            "footprints", "strip",   "path-grid"};
    const std::vector<std::vector<std::string>> ownKeys = {
        {}, {"by", "paired", "labels"}, {"against", "against_label", "minus", "points"},
        {}, {"trial", "times"},         {}};
    const int kind = table.require("kind", "\"compare\"").choice(kinds);
    std::vector<std::string> keys = ownKeys[kind];
    keys.insert(keys.end(), {"kind", "title", "stage", "measure", "label", "where"});
    table.allowOnly(keys);

    Analysis analysis{static_cast<Kind>(kind)};
    const auto named = table.find("stage");
    const std::string& stage = named ? study.stages[named->choice(study.stages)] : study.stages.back();
    analysis.measures = {{stage, "best_fitness", "champion's score"}};
    if (const auto measures = table.find("measure")) {
        if (const size_t count = measures->items().size();
            count == 0 || (count > 1 && analysis.kind != Kind::Compare))
            measures->fail(fmt::format("lists {}", count), "Give one. Only a comparison takes several.");
        analysis.measures.clear();
        for (const TomlValue& measure : measures->items())
            analysis.measures.push_back(readMeasure(measure, study, stage, analysis.kind));
    }
    const auto label = table.find("label");
    analysis.unit = label                          ? label->text()
                    : analysis.measures.size() > 1 ? "score"
                                                   : usualUnit(study, analysis.measures.front());
    if (const auto where = table.find("where")) {
        readFilters(*where, study, analysis);
        if (std::ranges::none_of(study.conditions, [&](const Condition& condition) {
                return analysis.covers(condition, analysis.measures.front());
            }))
            where->fail("leaves no condition of this stage", "Ask for less.");
    }

    if (analysis.kind == Kind::Compare)
        readComparison(table, study, analysis);
    else if (analysis.kind == Kind::Correlate)
        readCorrelation(table, study, analysis);
    else if (analysis.kind == Kind::Strip)
        readStrip(table, study, analysis);
    const auto title = table.find("title");
    analysis.title = title ? title->text() : usualTitle(analysis);
    return analysis;
}

std::vector<Analysis> usualAnalyses(const Study& study)
{
    std::vector<Analysis> analyses;
    for (const std::string& stage : study.stages) {
        const Measure best{stage, "best_fitness", "champion's score"};
        const std::string which = study.stages.size() > 1 ? ": " + stage : "";
        analyses.push_back({Kind::Curves, "The champion so far" + which, usualUnit(study, best), {best}});
        analyses.push_back({Kind::Compare, "Each run's champion" + which, usualUnit(study, best), {best}});
    }
    return analyses;
}

} // namespace zoo
