// Reads a study's stages, and multiplies them out into conditions. analysis_file.cpp reads the rest.
#include "core/body/body_file.h"
#include "core/evolve/run.h"
#include "core/store/documents.h"
#include "core/study/analysis_file.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/scenario.h"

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

/// A condition in the making.
struct Draft {
    ExperimentRequest request;
    std::vector<std::string> words; ///< Of its label.
    std::map<std::string, std::string> factors;
    std::optional<int> origin;

    void distinguish(const std::string& key, const std::string& value, const std::string& word)
    {
        factors[key] = value;
        words.push_back(word);
    }
};

class StageReader {
public:
    StageReader(Study& study, std::filesystem::path folder) : m_study(study), m_folder(std::move(folder)) {}

    /// `shared` is the settings of every stage.
    void read(const TomlValue& stage, const std::string& name, const std::optional<TomlValue>& shared)
    {
        std::vector<Draft> drafts = firstDrafts(stage);
        for (Draft& draft : drafts) {
            draft.request.defaults = m_study.text.defaults;
            for (const std::optional<TomlValue>& settings : {shared, stage.find("settings")})
                if (settings)
                    assignAll(draft, *settings);
        }
        if (const auto conditions = stage.find("condition"))
            multiply(drafts, *conditions, [this](Draft& draft, const TomlValue& table) {
                const std::string own = table.require("name", "\"long legs\"").text();
                draft.distinguish("condition", own, own);
                assignAll(draft, table, "name");
            });
        if (const auto varied = stage.find("vary"))
            vary(drafts, *varied);
        addControls(drafts, stage);
        for (const Draft& draft : drafts)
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
    /// A folder from before such checks must open as it always did.
    bool isStrict() const { return m_study.text.defaults == Defaults::Present; }

    std::vector<Draft> firstDrafts(const TomlValue& stage) const
    {
        const std::optional<TomlValue> from = stage.find("from");
        if (!from)
            return {Draft()};
        if (m_study.stages.empty())
            from->fail("is in the first stage", "A stage can start only from one above it.");
        const std::string& earlier = m_study.stages[from->choice(m_study.stages)];
        std::vector<Draft> drafts;
        for (int index = 0; index < m_study.conditionCount(); ++index)
            if (const Condition& origin = m_study.conditions[index]; origin.stage == earlier)
                drafts.push_back(
                    {{origin.experiment.body},
                     origin.factors.empty() ? std::vector<std::string>() : std::vector{origin.label},
                     origin.factors,
                     index});
        return drafts;
    }

    std::shared_ptr<const Body> bodyNamed(const TomlValue& name)
    {
        std::shared_ptr<const Body>& body = m_bodies[name.text()];
        std::string& source = m_study.text.bodies[name.text()];
        try {
            if (!body)
                body = source.empty() ? loadBody(name.text(), m_folder) : parseBody(source, name.text());
        } catch (const InputError& error) {
            name.fail("cannot be loaded", error.what());
        }
        source = body->source;
        return body;
    }

    void assign(Draft& draft, const std::string& key, const TomlValue& value)
    {
        if (sameName(key, "seed"))
            value.fail("is chosen by the study", "Set runs, and first_seed, at the top of the file.");
        if (sameName(key, "runs"))
            value.fail("is not a setting", "Move it to the top of the file, above any [table].");
        if (sameName(key, "body"))
            draft.request.body = bodyNamed(value);
        else
            draft.request.assignments.push_back({key, value.spelling(), value.where()});
    }

    void assignAll(Draft& draft, const TomlValue& table, std::string_view except = {})
    {
        std::vector<Assignment>& all = draft.request.assignments;
        const auto before = std::ssize(all);
        for (const std::string& key : table.keys())
            if (!sameName(key, except))
                assign(draft, key, table.require(key, ""));
        if (isStrict())
            refuseRivals({all.begin() + before, all.end()});
    }

    /// Makes a copy of each draft for each of a list's items.
    void multiply(std::vector<Draft>& drafts, const TomlValue& list,
                  const std::function<void(Draft&, const TomlValue&)>& change) const
    {
        const std::vector<TomlValue> items = list.items();
        if (items.empty() || drafts.size() * items.size() + m_study.conditions.size() > kMostConditions)
            list.fail(items.empty()
                          ? "is empty"
                          : fmt::format("takes the study over the limit of {} conditions", kMostConditions),
                      items.empty() ? "List its values." : "Vary less at once.");
        for (const Draft& draft : std::exchange(drafts, {}))
            for (const TomlValue& item : items)
                change(drafts.emplace_back(draft), item);
    }

    void vary(std::vector<Draft>& drafts, const TomlValue& table)
    {
        std::vector<std::string> keys = table.keys();
        std::ranges::sort(keys, {},
                          [](const std::string& key) { return sameName(key, "body") ? "" : lowerCase(key); });
        for (const std::string& key : keys)
            requireClearValues(key, table.require(key, ""));
        for (const std::string& key : keys)
            multiply(drafts, table.require(key, ""), [&](Draft& draft, const TomlValue& value) {
                assign(draft, key, value);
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

    static double commonMass(const std::vector<Draft>& drafts, const TomlValue& wanted)
    {
        if (wanted.spelling() != "true")
            return wanted.number({1e-3, 1e5, "kg"});
        std::map<const Body*, double> masses;
        double total = 0;
        for (const Draft& draft : drafts)
            if (const Body* body = draft.request.body.get();
                body && masses.emplace(body, body->mass()).second)
                total += body->mass();
        return total / std::max<size_t>(1, masses.size());
    }

    /// Each control adds a twin of every condition.
    void addControls(std::vector<Draft>& drafts, const TomlValue& stage) const
    {
        const std::vector<Draft> plain = drafts;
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
            if (request.body && isStrict() && std::abs(request.body->mass() - mass) < 1e-6 * mass)
                ++unchanged;
            else if (request.body)
                request.body = withMass(*request.body, mass);
        });
        if (unchanged == plain.size())
            equal->fail(
                fmt::format("would only repeat the runs, since every body has {:.4g} kg already", mass),
                "Leave it out.");
    }

    Evaluation readEvaluation(const TomlValue& table, const Experiment& evolved)
    {
        table.allowOnly({"name", "of", "cut", "damage", "trials", "seconds", "ode_sample", "settings"});
        Evaluation evaluation{lowerCase(table.require("name", "\"long_trials\"").text()), evolved.settings};
        if (evaluation.name.empty() ||
            evaluation.name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos)
            table.require("name", "").fail("cannot head a column", "Use letters, digits and _.");
        if (const auto of = table.find("of"); of && of->choice({"population", "champion"}) == 1) {
            evaluation.ofChampion = true;
            evaluation.trials = 16;
        }
        Draft draft{{.defaults = m_study.text.defaults}};
        if (const auto settings = table.find("settings")) {
            assignAll(draft, *settings);
            if (draft.request.body)
                settings->fail("names a body", "A population is evaluated in the body that it evolved in.");
            if (const Settings own =
                    settings->find("task") ? draft.request.resolve().settings : evolved.settings;
                own.task != evolved.settings.task)
                evaluation.settings = own;
            applyAssignments(evaluation.settings, draft.request.assignments, m_study.text.defaults);
        }
        evaluation.settings.population = evolved.settings.population;
        const Experiment tried{evolved.body, evaluation.settings};
        tried.validate(table.where());
        requireFittingGenomes(evolved, tried, table.where());
        if (isStrict())
            tried.requireEffect(draft.request.assignments);
        for (const Assignment& each : draft.request.assignments)
            if (evaluation.ofChampion && tried.settings.task == evolved.settings.task &&
                !sameName(each.key, "task") && !sameName(each.key, "engine") &&
                !findSetting(each.key, each.where).changesAReplay())
                throw InputError(each.where, each.key + " is a setting of the search, which is over",
                                 "Leave it out.");

        for (const char* key : {"cut", "damage"})
            if (table.find(key) && findSetting("evolve_body", {}).textIn(evolved.settings) == "shape")
                table.require(key, "").fail("names what an evolved shape may not have", "Leave it out.");
        TrialRequest request;
        if (const auto cut = table.find("cut"))
            request.cuts = {"cut", cut->text(), cut->where()};
        if (const auto damage = table.find("damage"))
            request.damage = {"damage", damage->text(), damage->where()};
        if (const auto seconds = table.find("seconds"))
            request.seconds = seconds->number({0, 1e9, "s"});
        const Scenario scenario = request.resolve(tried, table.find("seconds").value_or(table).where());
        evaluation.steps = scenario.stepsUnder(tried.settings);
        evaluation.interventions = scenario.interventions;
        if (const auto trials = table.find("trials"))
            evaluation.trials = trials->wholeNumber({1, 100});
        if (const auto sample = table.find("ode_sample"))
            evaluation.odeSample = sample->wholeNumber(
                {0, 1.0 * evaluation.trials * (evaluation.ofChampion ? 1 : tried.settings.population)});
        return evaluation;
    }

    void add(Draft draft, const TomlValue& stage, const std::string& name)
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
            if (isStrict() && condition.experiment.whyIgnored(each.key))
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
            condition.evaluations.push_back(readEvaluation(table, condition.experiment));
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
                why && other.origin == condition.origin && (isStrict() || why->empty())) {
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
    std::filesystem::path m_folder;
    std::map<std::string, std::shared_ptr<const Body>> m_bodies;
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
