#include "core/store/documents.h"

#include "core/body/body_file.h"
#include "core/body/import/import.h"
#include "core/store/run_reader.h"
#include "core/support/attachments.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/support/shipped.h"
#include "core/support/text.h"
#include "core/trial/catalogue.h"

#include <fmt/format.h>

#include <set>

namespace zoo {

bool isShippedLesson(std::string_view name)
{
    return sameName(name.substr(0, kLessonPrefix.size()), kLessonPrefix);
}

DocumentKind documentKind(const std::string& name)
{
    if (isShippedLesson(name))
        return DocumentKind::Lesson;
    if (isExample(name) || sameName(std::filesystem::path(name).extension().string(), ".zoorun"))
        return DocumentKind::Run;
    if (std::ranges::count(namedBodies(), lowerCase(name)) > 0)
        return DocumentKind::Body;

    if (std::filesystem::is_directory(name) ||
        (findShipped(kStudyFolder, name) && !std::filesystem::exists(name)))
        return DocumentKind::Study;
    requireReadable(name);
    if (isDatabase(name))
        return DocumentKind::Run;
    if (hasAttachments(name))
        return DocumentKind::Lesson;
    const std::string text = readTextFile(name);
    if (isRobotFile(name, text))
        return DocumentKind::Body;
    const TomlValue document = TomlValue::parse(text, name);
    document.require("format", "1");          // Every kind has one, and an empty file is of no kind.
    for (const char* key : {"step", "steps"}) // An experiment's are numbers. The plural is an easy slip.
        if (const auto step = document.find(key);
            step && std::ranges::all_of(step->items(), &TomlValue::isTable))
            return DocumentKind::Lesson;
    if (document.find("map"))
        return DocumentKind::Puzzle;
    if (std::ranges::any_of(std::array{"runs", "source", "stage", "vary", "condition"},
                            [&](const char* key) { return document.find(key).has_value(); }))
        return DocumentKind::Study;
    return document.find("part") || document.find("import") || document.find("name")
               ? DocumentKind::Body
               : DocumentKind::Experiment;
}

void requireKind(const std::string& name, DocumentKind wanted)
{
    // In the order of DocumentKind.
    constexpr std::array kNouns = {"a body", "an experiment", "a run", "a puzzle", "a study", "a lesson"};
    constexpr std::array kUses = {
        "Give it after --body.",   "Give it to: zoopraxis evolve", "Continue it with: zoopraxis resume",
        "Give it after --puzzle.", "Give it to: zoopraxis study",  "Open it in the window."};
    if (const auto found = static_cast<int>(documentKind(name)); found != static_cast<int>(wanted))
        throw InputError(name, fmt::format("is {}, not {}", kNouns[found], kNouns[static_cast<int>(wanted)]),
                         kUses[found]);
}

Experiment ExperimentRequest::resolve() const
{
    const Settings settings =
        body ? resolveSettings(assignments, taskFor(*body), defaults, assignmentsOf(*body))
             : resolveSettings(assignments, {}, defaults);
    const std::string& usual = settings.definition().traits.body;
    return {body || usual.empty() ? body : loadBody(usual), settings};
}

Experiment ExperimentRequest::resolveFrom(const Experiment& origin) const
{
    ExperimentRequest inherited{body ? body : origin.body, {{"task", origin.settings.task}}, defaults};
    ExperimentRequest whole = inherited;
    std::ranges::copy(assignments, std::back_inserter(whole.assignments));
    const Settings alone = whole.resolve().settings;
    const Settings usual(alone.task);

    std::set<std::string> withheld = {"seed", std::string(origin.settings.searchUnit()) + "s"};
    std::vector<Assignment> told;
    for (const Assignment& given : assignments) {
        const bool isPreset = sameName(given.key, "preset");
        (isPreset || sameName(given.key, "task") ? inherited.assignments : told).push_back(given);
        if (!isPreset)
            continue;
        const auto& presets = alone.definition().traits.presets;
        if (const auto preset = presets.find(lowerCase(given.text)); preset != presets.end())
            for (const Assignment& named : preset->second)
                withheld.insert(named.key);
        for (const Assignment& change : changesIn(resolveSettings({given}, alone.task), usual))
            withheld.insert(change.key);
    }
    // A setting whose default differs between two tasks, such as a trial's length, does not carry over.
    for (const Assignment& change : origin.changes())
        if (const Setting& setting = findSetting(change.key, {});
            !withheld.contains(change.key) && setting.appliesTo(alone.task) &&
            setting.textIn(usual) == setting.textIn(Settings(origin.settings.task)))
            inherited.assignments.push_back({change.key, change.text, "--from"});
    Experiment experiment = inherited.resolve();
    applyAssignments(experiment.settings, told,
                     defaults); // Afterwards, so that a new step keeps the origin's seconds.
    return experiment;
}

Puzzle loadPuzzle(const std::string& file)
{
    for (const std::unique_ptr<Task>& task : catalogue().tasks())
        if (const std::optional<Puzzle> puzzle = task->readPuzzle(file))
            return *puzzle;
    throw std::logic_error("No task has puzzles");
}

ExperimentRequest loadExperiment(const std::filesystem::path& path)
{
    constexpr int kExperimentFormat = 1;
    requireKind(path.string(), DocumentKind::Experiment);
    const TomlValue document = TomlValue::parse(readTextFile(path), path.string());
    document.requireFormat(kExperimentFormat);
    std::vector<std::string> known = {"format", "body", "preset"};
    for (const Setting& setting : settingDeclarations())
        known.push_back(setting.key);
    document.allowOnly(known);

    ExperimentRequest experiment;
    for (const std::string& key : document.keys())
        if (const TomlValue value = *document.find(key); !sameName(key, "format") && !sameName(key, "body"))
            experiment.assignments.push_back({key, value.spelling(), value.where()});
    if (const auto body = document.find("body")) {
        try {
            experiment.body = loadBody(body->text(), path.parent_path());
        } catch (const InputError& error) {
            body->fail("cannot be loaded", error.what());
        }
    }
    return experiment;
}

} // namespace zoo
