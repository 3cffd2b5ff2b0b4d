// Reads a study's stages, and multiplies them out into conditions. Its analyses and evaluations have their
// own readers.
#include "core/body/body_file.h"
#include "core/evolve/run.h"
#include "core/store/documents.h"
#include "core/study/analysis_file.h"
#include "core/study/evaluation_file.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <boost/crc.hpp>
#include <fmt/ranges.h>

#include <set>
#include <utility>

namespace zoo {
namespace {

constexpr size_t kMostConditions = 1000;
constexpr int kMostStudyRuns = 100'000;

std::vector<TomlValue> itemsAt(const TomlValue& table, std::string_view key)
{
    const std::optional<TomlValue> list = table.find(key);
    return list ? list->items() : std::vector<TomlValue>();
}

void requireClearValues(const std::string& key, const TomlValue& list)
{
    const bool takesDecimals = std::ranges::any_of(settingDeclarations(), [&](const Setting& setting) {
        return sameName(setting.key, key) && std::holds_alternative<double Settings::*>(setting.member);
    });
    if (takesDecimals && list.seemsToHaveDecimalCommas())
        list.fail("seems to have decimal commas",
                  "Write decimals with a point (0.5), and a space after each comma between values.");
    std::set<std::string> seen;
    for (const TomlValue& value : list.items())
        if (!value.isTable() && !seen.insert(lowerCase(value.spelling())).second)
            value.fail(fmt::format("lists {} twice, so its runs would count twice", value.spelling()),
                       "List each once, and write decimals with a point (0.5).");
}

/// Why two experiments would give the same runs, which may be empty. Nothing if they would not.
std::optional<std::string> whyAlike(const Experiment& first, const Experiment& second)
{
    if (first.body->source != second.body->source || first.settings.task != second.settings.task)
        return std::nullopt;
    std::string reason;
    for (const Setting& setting : settingsOf(first.settings.task)) {
        if (setting.textIn(first.settings) == setting.textIn(second.settings))
            continue;
        const char* why = first.whyIdle(setting.key);
        if (!why)
            return std::nullopt;
        reason = fmt::format(" ({} has no effect: {})", setting.key, why);
    }
    return reason;
}

class StageReader {
public:
    StageReader(Study& study, std::filesystem::path folder)
        : m_study(study), m_filler(study.text, std::move(folder))
    {
    }

    /// `shared` is the settings of every stage.
    void read(const TomlValue& stage, const std::string& name, const std::optional<TomlValue>& shared)
    {
        std::vector<ConditionDraft> drafts = firstDrafts(stage);
        for (ConditionDraft& draft : drafts) {
            draft.request.defaults = m_study.text.defaults;
            for (const std::optional<TomlValue>& settings : {shared, stage.find("settings")})
                if (settings)
                    m_filler.assignAll(draft, *settings);
        }
        if (const auto conditions = stage.find("condition"))
            multiply(drafts, *conditions, [this](ConditionDraft& draft, const TomlValue& table) {
                const std::string own = table.require("name", "\"long legs\"").text();
                draft.distinguish("condition", own, own);
                m_filler.assignAll(draft, table, "name");
            });
        if (const auto varied = stage.find("vary"))
            vary(drafts, *varied);
        addControls(drafts, stage);
        for (const ConditionDraft& draft : drafts)
            add(draft, stage, name);
        m_study.stages.push_back(name);
    }

    /// A setting that conditions share need matter to only one of them.
    void requireEffects() const
    {
        for (const auto& [assignment, condition] : m_ignored)
            if (!m_heeded.contains(assignment.where + assignment.key))
                m_study.conditions[condition].experiment.requireEffect({assignment});
    }

private:
    std::vector<ConditionDraft> firstDrafts(const TomlValue& stage) const
    {
        const std::optional<TomlValue> from = stage.find("from");
        if (!from)
            return {ConditionDraft()};
        if (m_study.stages.empty())
            from->fail("is in the first stage", "A stage can start only from one above it.");
        const std::string& earlier = m_study.stages[from->choice(m_study.stages)];
        std::vector<ConditionDraft> drafts;
        for (int index = 0; index < m_study.conditionCount(); ++index)
            if (const Condition& origin = m_study.conditions[index]; origin.stage == earlier)
                drafts.push_back(
                    {{origin.experiment.body},
                     origin.factors.empty() ? std::vector<std::string>() : std::vector{origin.label},
                     origin.factors,
                     index});
        return drafts;
    }

    /// Makes a copy of each draft for each of a list's items.
    void multiply(std::vector<ConditionDraft>& drafts, const TomlValue& list,
                  const std::function<void(ConditionDraft&, const TomlValue&)>& change) const
    {
        const std::vector<TomlValue> items = list.items();
        if (items.empty() || drafts.size() * items.size() + m_study.conditions.size() > kMostConditions)
            list.fail(items.empty()
                          ? "is empty"
                          : fmt::format("takes the study over the limit of {} conditions", kMostConditions),
                      items.empty() ? "List its values." : "Vary less at once.");
        for (const ConditionDraft& draft : std::exchange(drafts, {}))
            for (const TomlValue& item : items)
                change(drafts.emplace_back(draft), item);
    }

    void vary(std::vector<ConditionDraft>& drafts, const TomlValue& table)
    {
        std::vector<std::string> keys = table.keys();
        std::ranges::sort(keys, {},
                          [](const std::string& key) { return sameName(key, "body") ? "" : lowerCase(key); });
        for (const std::string& key : keys)
            requireClearValues(key, table.require(key, ""));
        for (const std::string& key : keys)
            multiply(drafts, table.require(key, ""), [&](ConditionDraft& draft, const TomlValue& value) {
                m_filler.assign(draft, key, value);
                if (sameName(key, "body")) {
                    const Body& body = *draft.request.body;
                    const std::string name =
                        isShipped(body) ? body.name : std::filesystem::path(value.text()).stem().string();
                    draft.distinguish("body", name, name);
                } else {
                    draft.distinguish(lowerCase(key), lowerCase(value.spelling()),
                                      lowerCase(key + "=" + value.spelling()));
                }
            });
    }

    static double commonMass(const std::vector<ConditionDraft>& drafts, const TomlValue& wanted)
    {
        if (wanted.spelling() != "true")
            return wanted.number({1e-3, 1e5, "kg"});
        std::map<const Body*, double> masses;
        double total = 0;
        for (const ConditionDraft& draft : drafts)
            if (const Body* body = draft.request.body.get();
                body && masses.emplace(body, body->mass()).second)
                total += body->mass();
        return total / std::max<size_t>(1, masses.size());
    }

    /// Each control adds a twin of every condition.
    void addControls(std::vector<ConditionDraft>& drafts, const TomlValue& stage) const
    {
        const std::vector<ConditionDraft> plain = drafts;
        const auto addTwins = [&](const std::string& control,
                                  const std::function<void(ExperimentRequest&)>& change) {
            for (size_t index = 0; index < plain.size(); ++index) {
                drafts[index].factors["control"] = "none";
                drafts.push_back(plain[index]);
                drafts.back().distinguish("control", control, control);
                change(drafts.back().request);
            }
        };
        if (const auto blind = stage.find("random_search"); blind && blind->flag())
            addTwins("random-search", [&](ExperimentRequest& request) {
                request.assignments.push_back({"search", "random", blind->where()});
            });
        const auto equal = stage.find("equal_mass");
        if (!equal || equal->spelling() == "false")
            return;
        const double mass = commonMass(plain, *equal);
        size_t unchanged = 0;
        addTwins("equal-mass", [&](ExperimentRequest& request) {
            request.body = request.resolve().body;
            if (request.body && m_filler.isStrict() && std::abs(request.body->mass() - mass) < 1e-6 * mass)
                ++unchanged;
            else if (request.body)
                request.body = withMass(*request.body, mass);
        });
        if (unchanged == plain.size())
            equal->fail(
                fmt::format("would only repeat the runs, since every body has {:.4g} kg already", mass),
                "Leave it out.");
    }

    void add(ConditionDraft draft, const TomlValue& stage, const std::string& name)
    {
        if (m_study.text.generations)
            draft.request.assignments.push_back(
                {"generations", std::to_string(*m_study.text.generations), "--generations"});
        Condition condition{name, draft.words.empty() ? name : fmt::format("{}", fmt::join(draft.words, " ")),
                            draft.factors, draft.request.resolve(), draft.origin};
        const std::string where = fmt::format("{}: condition \"{}\"", stage.where(), condition.label);
        if (!condition.experiment.body)
            throw InputError(where, "has no body",
                             "Add one under [settings] or [vary], as in: body = \"agent-3\"");
        condition.experiment.validate(where);
        if (draft.origin)
            requireFittingGenomes(m_study.conditions[*draft.origin].experiment, condition.experiment, where);
        if (!takePlace(condition, where))
            return;
        for (const Assignment& each : draft.request.assignments) {
            if (m_filler.isStrict() && condition.experiment.whyIgnored(each.key))
                m_ignored.emplace_back(each, m_study.conditionCount());
            else
                m_heeded.insert(each.where + each.key);
        }
        if (draft.origin)
            condition.mostRuns = m_study.conditions[*draft.origin].mostRuns;
        if (const auto runs = stage.find("runs"); runs && stage.find("name")) // Not the top of the file.
            condition.mostRuns = runs->wholeNumber({1, 1.0 * std::min(condition.mostRuns, kMostStudyRuns)});

        if (const auto audit = stage.find("audit"))
            condition.auditStarts = audit->wholeNumber({0, 1000, "starts"});
        for (const TomlValue& table : itemsAt(stage, "evaluation")) {
            condition.evaluations.push_back(readEvaluation(table, condition.experiment, m_filler));
            if (const auto names = condition.measureNames();
                std::set(names.begin(), names.end()).size() < names.size() ||
                condition.evaluations.back().name == "audit")
                table.require("name", "").fail("is already a measure's", "Choose another.");
        }
        m_study.conditions.push_back(std::move(condition));
    }

    /// Gives it a folder. False for a control that would only repeat another condition's runs.
    bool takePlace(Condition& condition, const std::string& where) const
    {
        condition.folder = safeFileName(condition.label);
        for (const Condition& other : m_study.conditions) {
            if (other.stage != condition.stage)
                continue;
            if (const auto why = whyAlike(other.experiment, condition.experiment);
                why && other.origin == condition.origin && (m_filler.isStrict() || why->empty())) {
                if (const std::string control = condition.valueOf("control");
                    !control.empty() && control != "none")
                    return false;
                throw InputError(
                    where,
                    fmt::format("is the same as \"{}\"{}, so its runs would count twice", other.label, *why),
                    other.label == condition.label ? "Remove one. A body's file counts as the shipped body "
                                                     "that it copies, until you edit it."
                                                   : "Remove one.");
            }
            if (sameName(other.label, condition.label))
                throw InputError(where, "has the name of another condition", "Rename one.");
            if (other.folder == condition.folder) { // As formulas do that differ only in their signs.
                boost::crc_32_type hash;
                hash.process_bytes(condition.label.data(), condition.label.size());
                condition.folder += fmt::format("-{:08x}", hash.checksum());
            }
        }
        return true;
    }

    Study& m_study;
    DraftFiller m_filler;
    std::vector<std::pair<Assignment, int>> m_ignored; ///< Each with a condition that ignores it.
    std::set<std::string> m_heeded; ///< The places and keys of assignments that some condition heeds.
};

} // namespace

Study parseStudy(StudyText text, const std::string& fileName, const std::filesystem::path& folder)
{
    const TomlValue document = TomlValue::parse(text.source, fileName);
    document.requireFormat(1);
    const std::vector<TomlValue> stages = itemsAt(document, "stage");
    std::vector<std::string> stageKeys = {"settings",   "condition", "vary",      "random_search",
                                          "equal_mass", "audit",     "evaluation"};
    std::vector<std::string> topKeys =
        stages.empty() ? stageKeys : std::vector<std::string>{"settings", "stage"};
    topKeys.insert(topKeys.end(), {"format", "title", "description", "runs", "first_seed", "analysis"});
    stageKeys.insert(stageKeys.end(), {"name", "from", "runs"});
    document.allowOnly(topKeys);

    Study study{.text = std::move(text), .title = "Study"};
    if (const auto title = document.find("title"))
        study.title = title->text();
    if (const auto description = document.find("description"))
        study.description = description->text();
    study.runs = study.text.runs.value_or(document.require("runs", "10").wholeNumber({1, kMostStudyRuns}));
    if (const auto seed = document.find("first_seed"))
        study.firstSeed = seed->wholeNumber({0, 2e9});

    StageReader reader(study, folder);
    if (stages.empty())
        reader.read(document, "main", std::nullopt);
    for (const TomlValue& stage : stages) {
        stage.allowOnly(stageKeys);
        const TomlValue name = stage.require("name", "\"first\"");
        if (name.text().empty() || std::ranges::any_of(study.stages, [&](const std::string& other) {
                return safeFileName(other) == safeFileName(name.text());
            }))
            name.fail("is empty, or is another stage's", "Give each stage a name of its own.");
        reader.read(stage, name.text(), document.find("settings"));
    }
    reader.requireEffects();
    if (study.runs < 1 || 1.0 * study.runs * study.conditionCount() > kMostStudyRuns)
        throw InputError(fileName,
                         fmt::format("has {} seeds of {} conditions", study.runs, study.conditionCount()),
                         fmt::format("The limits are 1 and {} runs in all.", kMostStudyRuns));
    study.setRuns(study.runs);

    for (const TomlValue& table : itemsAt(document, "analysis"))
        study.analyses.push_back(readAnalysis(table, study));
    if (study.analyses.empty())
        study.analyses = usualAnalyses(study);
    for (const Analysis& analysis : study.analyses) {
        std::vector<Measure> used = analysis.measures;
        used.insert(used.end(), {analysis.against.value_or(Measure()), analysis.minus.value_or(Measure())});
        for (Condition& condition : study.conditions)
            for (const Measure& measure : used)
                if (measure.stage == condition.stage)
                    condition.analysed.insert(measure.name);
    }
    return study;
}

} // namespace zoo
