#include "core/study/study.h"

#include "core/store/documents.h"
#include "core/study/body_measures.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/support/shipped.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <ostream>

namespace zoo {
namespace {

constexpr const char* kPlanFile = "plan.toml";

constexpr auto kShareRange = MeasureInfo::Range::Share;
constexpr auto kFlagRange = MeasureInfo::Range::Flag;

std::vector<MeasureInfo> tabledMeasures(const Condition& condition)
{
    std::vector<MeasureInfo> infos = {{"best_fitness", "champion's score"},
                                      {"search_fitness", "champion's score in the search"},
                                      {"final_mean", "last generation's mean"},
                                      {"evaluations", "trials in the search"},
                                      {"diverged", "trials that diverged"},
                                      {"mass", "mass (kg)"},
                                      {"legs", "legs"},
                                      {"points_of_contact", "points of contact"}};
    if (condition.auditStarts > 0)
        std::copy_n(auditMeasureInfos().begin(), kFirstAuditMeasures, std::back_inserter(infos));
    for (const Evaluation& evaluation : condition.evaluations) {
        std::string words = evaluation.name;
        std::ranges::replace(words, '_', ' ');
        const auto add = [&](const char* suffix, std::string_view what) {
            infos.push_back({evaluation.name + suffix, fmt::format("{}: {}", words, what)});
        };
        add("", evaluation.settings.scoreLabel());
        evaluation.ofChampion ? add("_kept", "share of its score kept") : add("_best", "best genome's score");
        add("_diverged", "trials that diverged");
        if (evaluation.odeSample > 0) {
            add("_sample", "sample's mean");
            add("_sample_ode", "sample's mean in ODE");
        }
    }
    return infos;
}

StudyText readPlan(const std::filesystem::path& folder)
{
    if (!hasPlan(folder))
        throw InputError(folder.string(), fmt::format("holds no study (it has no {})", kPlanFile),
                         "Name the folder that was given to: zoopraxis study --out");
    return parsePlan(readTextFile(folder / kPlanFile), (folder / kPlanFile).string());
}

std::string titleOf(const StudyText& text)
{
    const std::optional<TomlValue> title = TomlValue::parse(text.source, "study").find("title");
    return title ? title->text() : "";
}

/// A shipped study may have been rewritten since, so the folder's own copy stands in for it.
void keepOlderMeaning(StudyText& text, bool shipped, const std::filesystem::path& folder)
{
    try {
        const StudyText plan = readPlan(folder);
        if (plan.defaults != Defaults::Coarse)
            return;
        text.defaults = Defaults::Coarse;
        if (shipped && titleOf(plan) == titleOf(text))
            text.source = plan.source;
    } catch (const InputError&) { // With no plan, or a damaged one, the runs vouch for themselves.
    }
}

/// Runs are matched to a body by its text, so the folder's copy stands in for one that differs from it only
/// in comments or layout. Returns whether any did.
bool keepOlderBodies(StudyText& text, const std::filesystem::path& folder)
{
    const auto meaning = [](const std::string& source) {
        return TomlValue::parse(source, "body").canonical();
    };
    bool kept = false;
    try {
        for (const auto& [name, source] : readPlan(folder).bodies) {
            if (const auto own = text.bodies.find(name); own != text.bodies.end() && own->second != source &&
                                                         meaning(own->second) == meaning(source)) {
                own->second = source;
                kept = true;
            }
        }
    } catch (const InputError&) { // As above.
    }
    return kept;
}

} // namespace

StudyText parsePlan(std::string_view toml, const std::string& fileName)
{
    const TomlValue plan = TomlValue::parse(toml, fileName);
    plan.requireFormat(2);
    plan.allowOnly({"format", "runs", "generations", "source", "body"});
    StudyText text{.source = plan.require("source", "'''…'''").text(),
                   .runs = plan.require("runs", "30").wholeNumber({1, 1e9})};
    if (plan.require("format", "2").wholeNumber({1, 2}) == 1)
        text.defaults = Defaults::Coarse;
    if (const auto generations = plan.find("generations"))
        text.generations = generations->wholeNumber({0, 1e9});
    if (const auto bodies = plan.find("body"))
        for (const TomlValue& body : bodies->items())
            text.bodies[body.require("name", "\"mine.toml\"").text()] =
                body.require("source", "'''…'''").text();
    return text;
}

std::string Condition::valueOf(const std::string& key) const
{
    if (factors.contains(key))
        return factors.at(key);
    if (key == "body")
        return experiment.body->name;
    for (const Setting& setting : settingsOf(experiment.settings.task))
        if (setting.key == key)
            return setting.textIn(experiment.settings);
    return {};
}

const std::vector<MeasureInfo>& auditMeasureInfos()
{
    static const std::vector<MeasureInfo> infos = {
        {"nudged_fitness", "median from new starts"},
        {"finer_fitness", "median with finer physics"},
        {"exploit", "share that exploit the simulator", kFlagRange},
        {"lucky", "share that were lucky", kFlagRange},
        {"rhythmicity", "rhythmicity", kShareRange},
        {"air_share", "share of the time in the air", kShareRange},
        {"sound", "share that are sound", kFlagRange},
        {"fragile", "share that are fragile", kFlagRange},
        {"fell", "share that fall", kFlagRange},
        {"tangled", "share that tangle their limbs", kFlagRange},
        {"stationary", "share that go nowhere", kFlagRange},
        {"fall_share", "share of starts that end in a fall", kShareRange},
        {"tangle_share", "share of starts that end in a tangle", kShareRange},
        {"penetration", "deepest penetration (m)"},
        {"joint_drift", "widest joint drift (m)"}};
    return infos;
}

std::vector<MeasureInfo> Condition::trialMeasures() const
{
    std::vector<MeasureInfo> infos = {{"speed", "speed (m/s)"},
                                      {"stride_period", "stride period (s)"},
                                      {"cost_of_transport", "cost of transport"},
                                      {"duty_factor", "mean duty factor", kShareRange},
                                      auditMeasureInfos()[4],
                                      auditMeasureInfos()[5]};
    std::ranges::copy(experiment.task().traits.measures, std::back_inserter(infos));
    std::ranges::copy(bodyMeasureInfos(), std::back_inserter(infos));
    return infos;
}

std::vector<std::string> Condition::measureNames() const
{
    std::vector<std::string> names;
    for (const MeasureInfo& info : tabledMeasures(*this))
        names.push_back(info.name);
    return names;
}

std::vector<MeasureInfo> Condition::allMeasures() const
{
    std::vector<MeasureInfo> infos = tabledMeasures(*this);
    for (const auto& more :
         {auditStarts > 0 ? auditMeasureInfos() : std::vector<MeasureInfo>(), trialMeasures()})
        for (const MeasureInfo& info : more)
            if (std::ranges::count(infos, info.name, &MeasureInfo::name) == 0)
                infos.push_back(info);
    return infos;
}

MeasureInfo Condition::measureInfo(const std::string& name) const
{
    const std::vector<MeasureInfo> infos = allMeasures();
    const auto found = std::ranges::find(infos, name, &MeasureInfo::name);
    return found == infos.end() ? MeasureInfo{name, name} : *found;
}

bool Analysis::covers(const Condition& condition, const Measure& measure) const
{
    return condition.stage == measure.stage && std::ranges::all_of(where, [&](const auto& filter) {
               const std::string own = condition.valueOf(filter.first);
               return std::ranges::any_of(filter.second,
                                          [&](const std::string& wanted) { return sameName(wanted, own); });
           });
}

void Study::setRuns(int count)
{
    runs = count;
    places.clear();
    for (int seed = 0; seed < runs; ++seed)
        for (int condition = 0; condition < conditionCount(); ++condition)
            if (seed < conditions[condition].mostRuns)
                places.emplace_back(firstSeed + seed, condition);
}

int Study::runOf(int seed, int condition) const
{
    return static_cast<int>(std::ranges::lower_bound(places, std::pair(seed, condition)) - places.begin());
}

std::vector<int> Study::runsOf(int condition) const
{
    std::vector<int> own(std::min(runs, conditions[condition].mostRuns));
    for (int seed = firstSeed; int& run : own)
        run = runOf(seed++, condition);
    return own;
}

Experiment Study::experimentOf(int run) const
{
    Experiment experiment = conditionOf(run).experiment;
    experiment.settings.seed = seedOf(run);
    return experiment;
}

std::optional<int> Study::originOf(int run) const
{
    const std::optional<int> origin = conditionOf(run).origin;
    return origin ? std::optional(runOf(seedOf(run), *origin)) : std::nullopt;
}

std::filesystem::path Study::fileOf(int run) const
{
    const Condition& condition = conditionOf(run);
    return std::filesystem::path("runs") / safeFileName(condition.stage) / condition.folder /
           fmt::format("seed-{}.zoorun", seedOf(run));
}

Study loadStudy(const std::string& name, std::optional<int> runs, std::optional<int> generations,
                const std::filesystem::path& folder)
{
    const std::filesystem::path path(name);
    const std::optional<std::string_view> shipped = findShipped(kStudyFolder, name);
    StudyText text;
    const bool isBuiltIn = shipped && !std::filesystem::is_regular_file(path) && !hasPlan(path);
    if (isBuiltIn) {
        text.source = shipped.value_or("");
    } else if (std::filesystem::is_directory(path) || path.filename() == kPlanFile) {
        text = readPlan(path.filename() == kPlanFile ? path.parent_path() : path);
    } else if (!path.has_extension() && !std::filesystem::exists(path)) {
        throw InputError(name, "is neither a shipped study nor a file",
                         suggestName(name, shippedNames(kStudyFolder)));
    } else {
        requireKind(name, DocumentKind::Study);
        text.source = readTextFile(path);
    }
    if (!folder.empty())
        keepOlderMeaning(text, isBuiltIn, folder);
    text.runs = runs ? runs : text.runs;
    text.generations = generations ? generations : text.generations;
    Study study = parseStudy(std::move(text), name, path.parent_path());
    return !folder.empty() && keepOlderBodies(study.text, folder) ? parseStudy(study.text, name) : study;
}

bool hasPlan(const std::filesystem::path& folder)
{
    return std::filesystem::exists(folder / kPlanFile);
}

bool belongsToStudy(const std::filesystem::path& run)
{
    const std::filesystem::path runs =
        std::filesystem::weakly_canonical(run).parent_path().parent_path().parent_path();
    return runs.filename() == "runs" && hasPlan(runs.parent_path());
}

void savePlan(const Study& study, const std::filesystem::path& folder)
{
    writeFile(folder / kPlanFile, Overwrite::Yes, [&](std::ostream& stream) {
        stream << fmt::format(
            "# Written by zoopraxis study: what the runs in this folder are to be.\nformat = {}\nruns = {}\n",
            study.text.defaults == Defaults::Coarse ? 1 : 2, study.runs);
        if (study.text.generations)
            stream << fmt::format("generations = {}\n", *study.text.generations);
        stream << fmt::format("source = {}\n", quotedToml(study.text.source));
        for (const auto& [name, source] : study.text.bodies)
            stream << fmt::format("\n[[body]]\nname = {}\nsource = {}\n", quotedToml(name),
                                  quotedToml(source));
    });
}

} // namespace zoo
