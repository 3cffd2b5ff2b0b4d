#include "core/body/body_file.h"
#include "core/lesson/scene_keys.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/study/result_tables.h"
#include "core/support/input_error.h"
#include "core/support/shipped.h"
#include "core/support/text.h"

#include "core/support/attachments.h"
#include <boost/algorithm/string.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <fmt/ranges.h>

namespace zoo {
namespace {

constexpr std::string_view kLessonFolder = "resources/lessons";
constexpr size_t kMostLessonSteps = 200;

const std::vector<std::string> kCreatureKeys = {"run",   "generation", "body",        "settings",
                                                "brain", "weights",    "shown_start", "name"};
const std::vector<std::string> kSceneKeys = {"cut",    "shove",  "start",  "stage", "seconds", "race",
                                             "study",  "figure", "camera", "zoom",  "beads",   "panels",
                                             "sensor", "time",   "speed",  "do",    "damage"};

/// A shipped file's name begins with its place in the course: "2-footprints".
std::string lessonName(const std::string& stem)
{
    return std::string(kLessonPrefix) + stem.substr(stem.find('-') + 1);
}

/// Runs `read`, and puts the key's place before any error that it throws.
template <class Read>
auto atKey(const TomlValue& key, Read read)
{
    try {
        return read();
    } catch (const InputError& error) {
        key.fail("cannot be used", error.what());
    }
}

std::u32string toCodePoints(const std::string& text)
{
    return boost::locale::conv::utf_to_utf<char32_t>(text);
}

/// Line breaks are where the author's editor put them, so they become spaces.
std::string proseAt(const TomlValue& table, std::string_view key, int longest)
{
    const std::optional<TomlValue> value = table.find(key);
    std::vector<std::string> words;
    boost::split(words, value ? value->text() : "", boost::is_any_of(" \t\r\n"));
    std::erase(words, "");
    std::string prose = boost::join(words, " ");
    if (const auto length = std::ssize(toCodePoints(prose)); length > longest)
        value->fail(fmt::format("has {} characters, over the limit of {}", length, longest),
                    "Shorten it, or split the step.");
    return prose;
}

std::string adviceOnMissingRun(const std::string& name)
{
    if (const std::string example = std::string(kExamplePrefix) + lowerCase(name);
        std::ranges::count(exampleNames(), example) > 0)
        return fmt::format("Did you mean \"{}\"?", example);
    return "Paths are from the lesson's own folder. If the lesson came with a -files folder, keep that "
           "beside it.";
}

/// Reads steps in order. It loads each run once, and remembers the creature of the last scene.
class StepReader {
public:
    StepReader(std::filesystem::path folder, std::filesystem::path attachments, Defaults defaults)
        : m_folder(std::move(folder)), m_attachments(std::move(attachments)), m_defaults(defaults)
    {
    }

    LessonStep read(const TomlValue& step)
    {
        std::vector<std::string> keys = {"title", "text"};
        keys.insert(keys.end(), kCreatureKeys.begin(), kCreatureKeys.end());
        keys.insert(keys.end(), kSceneKeys.begin(), kSceneKeys.end());
        std::ranges::transform(allStartOptions(), std::back_inserter(keys), &StartOption::key);
        for (const Setting& setting : settingDeclarations())
            if (const std::optional<TomlValue> value = step.find(setting.key);
                value && std::ranges::count(keys, setting.key) == 0)
                value->fail("is a setting",
                            fmt::format("Give a body, and: settings = {{ {} = … }}", setting.key));
        step.allowOnly(keys);
        const bool staged = !m_star || std::any_of(keys.begin() + 2, keys.end(), [&](const std::string& key) {
            return step.find(key).has_value();
        });
        return {proseAt(step, "title", kLongestStepTitle), proseAt(step, "text", kLongestStepText),
                staged ? std::optional(readScene(step)) : std::nullopt};
    }

private:
    LessonScene readScene(const TomlValue& step)
    {
        m_star = readCreature(step);
        LessonScene scene{.star = *m_star};
        if (!scene.star.run.empty()) {
            scene.run = runAt(scene.star.run);
            scene.foreign = scene.run->foreign();
        }
        readTrial(step, scene);
        readLook(step, scene);
        readStudy(step, scene);
        if (scene.cue == Cue::Story && !scene.run)
            refuseKeys(step, {"do"}, "needs a run to tell the story of");
        if (const std::optional<TomlValue> race = step.find("race")) {
            atKey(*race, [&] { requireRoomInRace(race->items().size()); });
            for (const TomlValue& entrant : race->items()) {
                std::vector<std::string> keys = kCreatureKeys;
                keys.insert(keys.end(), {"cut", "damage", "shove"});
                entrant.allowOnly(keys);
                LessonScene own{.star = readCreature(entrant)};
                readTrial(entrant, own);
                scene.race.push_back(own.star);
                scene.race.back().interventions = own.scenario.interventions;
            }
        }
        return scene;
    }

    /// With neither a run nor a body, it is the last scene's creature, or another generation of it.
    Entrant readCreature(const TomlValue& table)
    {
        const std::optional<TomlValue> run = table.find("run");
        const std::optional<TomlValue> generation = table.find("generation");
        Entrant creature;
        if (table.find("body")) {
            refuseKeys(table, {"run", "generation"}, "cannot go with a body, since a run has its own");
            creature = readUnevolved(table);
        } else {
            refuseKeys(table, {"settings", "brain", "weights", "shown_start"}, "needs a body beside it");
            if (m_star && m_star->run.empty() && !run)
                refuseKeys(table, {"generation"}, "needs a run");
            const std::string name = run      ? located(run->text())
                                     : m_star ? m_star->run
                                              : std::string(kOpeningRun);
            if (run && !isExample(name) && !std::filesystem::exists(name))
                run->fail(fmt::format("\"{}\" is not there", run->text()), adviceOnMissingRun(run->text()));
            const auto number = generation ? std::optional(generation->wholeNumber({0, 1e9})) : std::nullopt;
            creature = m_star && !run && !generation ? *m_star
                                                     : atKey(run.value_or(generation.value_or(table)), [&] {
                                                           return enterChampion(*runAt(name), name, number);
                                                       });
        }
        if (table.find("name"))
            creature.name = proseAt(table, "name", kLongestStepTitle);
        return creature;
    }

    /// A body with a random brain, or with given weights.
    Entrant readUnevolved(const TomlValue& table) const
    {
        const TomlValue body = table.require("body", "\"agent-3\"");
        ExperimentRequest request{
            atKey(body, [&] { return loadBody(body.text(), folderOf(body.text())); }), {}, m_defaults};
        if (const std::optional<TomlValue> settings = table.find("settings"))
            for (const std::string& key : settings->keys())
                request.assignments.push_back(
                    {key, settings->find(key)->spelling(), settings->find(key)->where()});
        Experiment experiment = request.resolve();
        if (const std::optional<TomlValue> shown = table.find("shown_start"))
            experiment.shownStart = shown->wholeNumber({0, 1e9});
        experiment.validate(table.where());

        const std::optional<TomlValue> brain = table.find("brain");
        const int seed = brain ? brain->wholeNumber({0, 1e9}) : 1;
        const std::optional<TomlValue> weights = table.find("weights");
        if (!weights)
            return {fmt::format("random brain {}", seed), experiment, experiment.randomGenome(seed)};
        const size_t genes = experiment.geneCount();
        const std::vector<double> given =
            numbersIn(*weights, genes, genes, {-1e6, 1e6}, fmt::format("a list of {} weights", genes));
        return {"given brain", experiment, Genome(given.begin(), given.end())};
    }

    void readStudy(const TomlValue& step, LessonScene& scene) const
    {
        const std::optional<TomlValue> name = step.find("study");
        if (!name)
            return refuseKeys(step, {"figure"}, "needs a study beside it");
        const std::string lower = lowerCase(name->text());
        const bool stored = std::ranges::count(storedStudyNames(), lower) > 0;
        scene.study = stored ? lower : located(name->text());
        const Study study =
            atKey(*name, [&] { return stored ? loadStoredStudy(lower) : loadStudy(scene.study); });
        const std::optional<TomlValue> figure = step.find("figure");
        if (!figure)
            return;
        std::vector<std::string> titles;
        for (const Analysis& analysis : study.analyses)
            if (analysis.kind <= Analysis::Kind::Correlate)
                titles.push_back(analysis.title);
        const auto found = std::ranges::find_if(titles, [&](const std::string& title) {
            return lowerCase(title).find(lowerCase(figure->text())) != std::string::npos;
        });
        if (found == titles.end())
            figure->fail("is in none of the study's titles",
                         fmt::format("They are:\n  {}", fmt::join(titles, "\n  ")));
        scene.figure = *found;
    }

    /// A file inside the lesson comes before one beside it.
    const std::filesystem::path& folderOf(const std::string& name) const
    {
        std::error_code unusable;
        return !m_attachments.empty() && std::filesystem::exists(m_attachments / name, unusable)
                   ? m_attachments
                   : m_folder;
    }

    std::string located(std::string name) const
    {
        std::ranges::replace(name, '\\', '/'); // As typed on Windows.
        return isExample(name) ? lowerCase(name) : (folderOf(name) / name).lexically_normal().string();
    }

    const std::shared_ptr<const Run>& runAt(const std::string& name)
    {
        std::shared_ptr<const Run>& run = m_runs[name];
        if (!run)
            run = std::make_shared<const Run>(loadRun(name).withoutPopulation());
        return run;
    }

    std::filesystem::path m_folder;
    std::filesystem::path m_attachments; ///< Where they are unpacked.
    Defaults m_defaults;
    std::map<std::string, std::shared_ptr<const Run>> m_runs;
    std::optional<Entrant> m_star;
};

} // namespace

std::vector<std::pair<std::string, std::string>> shippedLessons()
{
    std::vector<std::pair<std::string, std::string>> lessons;
    for (const std::string& stem : shippedNames(kLessonFolder))
        lessons.emplace_back(
            lessonName(stem),
            proseAt(TomlValue::parse(*findShipped(kLessonFolder, stem), stem), "title", kLongestStepTitle));
    return lessons;
}

Lesson loadLesson(const std::string& name)
{
    if (!isShippedLesson(name) &&
        (std::filesystem::exists(name) || name.find_first_of("./") != std::string::npos)) {
        requireKind(name, DocumentKind::Lesson);
        return parseLesson(readTextFile(name, kLargestWithAttachments), name);
    }
    std::vector<std::string> names;
    for (const std::string& stem : shippedNames(kLessonFolder))
        if (sameName(names.emplace_back(lessonName(stem)), name))
            return parseLesson(*findShipped(kLessonFolder, stem), name);
    throw InputError(name, "is not a shipped lesson", suggestName(name, names));
}

Defaults defaultsOfLesson(const TomlValue& document)
{
    document.requireFormat(kLessonFormat);
    return document.require("format", "2").wholeNumber({1, kLessonFormat}) == 1 ? Defaults::Coarse
                                                                                : Defaults::Present;
}

Lesson parseLesson(std::string_view text, const std::string& file)
{
    const TomlValue document = TomlValue::parse(text, file);
    const Defaults defaults = defaultsOfLesson(document);
    document.allowOnly({"format", "title", "step", "file"});
    const TomlValue list = document.require("step", "[{ text = \"A spider.\" }]");
    const std::vector<TomlValue> steps = list.items();
    if (steps.empty() || steps.size() > kMostLessonSteps)
        list.fail(fmt::format("comes {} times", steps.size()),
                  fmt::format("Give from 1 to {} steps.", kMostLessonSteps));

    Lesson lesson{proseAt(document, "title", kLongestStepTitle)};
    if (lesson.title.empty())
        lesson.title = boost::locale::conv::utf_to_utf<char>(
            toCodePoints(std::filesystem::path(file).stem().string()).substr(0, kLongestStepTitle));
    StepReader reader(std::filesystem::absolute(file).parent_path(), unpackAttachments(document), defaults);
    for (const TomlValue& step : steps)
        lesson.steps.push_back(reader.read(step.labelled(fmt::format("step {}", lesson.steps.size() + 1))));
    return lesson;
}

} // namespace zoo
