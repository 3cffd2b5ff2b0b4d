#include "app/replaying.h"

#include "core/evolve/judge.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/catalogue.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

std::string replayKeys(const std::vector<Setting>& settings)
{
    std::vector<std::string> keys;
    for (const Setting& setting : settings)
        if (setting.changesAReplay())
            keys.push_back(setting.key);
    return fmt::to_string(fmt::join(keys, ", "));
}

/// Returns what it changed, for captions.
std::string changeWorld(Experiment& experiment, const std::vector<std::string>& texts)
{
    Settings& settings = experiment.settings;
    std::vector<Assignment> changes;
    std::string words;
    for (const std::string& text : texts) {
        const Assignment& change = changes.emplace_back(parseAssignment(text));
        const Setting& setting = findSetting(change.key, change.where);
        if (!setting.changesAReplay())
            throw InputError(change.where, setting.key + " is a setting of the search, which is over",
                             "A replay takes: " + replayKeys(settingsOf(settings.task)));
        if (setting.key == "steps" || setting.isDerived())
            settings.validationSteps = 0; // Which would otherwise be the replay's length.
        words += fmt::format("{} {}={}", words.empty() ? " with" : ",", setting.key, change.text);
    }
    applyAssignments(settings, changes);
    Experiment once = experiment;
    once.settings.trials = 1;
    once.validate("--set");
    once.settings.search = "random"; // The search is over, so what only it would read counts for nothing.
    refuseRivals(changes);
    once.requireEffect(changes);
    return words;
}

} // namespace

std::string Replay::describeSubject() const
{
    return !standIn.empty() ? standIn
                            : "champion at " + run.experiment.settings.describeGeneration(generation);
}

std::shared_ptr<const Recording> Replay::record() const
{
    std::shared_ptr<const Recording> trial = recordTrial(run.experiment, champion.genome, scenario);
    if (mustMatchItsScore && changes.empty() &&
        scenario == Scenario{.start = run.experiment.standardStart()} &&
        trial->outcome().value_or(Outcome()).fitness != champion.trialFitness)
        fmt::print(stderr, "zoopraxis: {}\n", kReplayDiffersNote);
    return trial;
}

Assignment parseAssignment(const std::string& text)
{
    const size_t equals = text.find('='); // A formula may hold others.
    if (equals == std::string::npos)
        throw InputError("--set", fmt::format("is \"{}\"", text), "Write KEY=VALUE, such as friction=0.5.");
    const auto trimmed = [](const std::string& piece) { return splitText(piece, '\0').front(); };
    return {trimmed(text.substr(0, equals)), trimmed(text.substr(equals + 1)), "--set"};
}

void ReplayOptions::declareChampion(Command& command)
{
    command.required("RUN", run, "A .zoorun file, or a shipped run such as example:agent-3");
    command.option("--generation", generation, "N",
                   "Take the champion as of this generation (default: the last)");
    command.option("--cell", cell, "N", "Take the elite of this cell of a map, in place of the champion");
    command.option("--ancestor", ancestor, "N",
                   "Take this ancestor of an evolved body, counting from 1, in place of the champion");
}

void ReplayOptions::declareWorld(Command& command)
{
    declareChampion(command);
    command.option("--set", assignments, "KEY=VALUE",
                   "Try the champion in another world; may be repeated. The keys: " +
                       replayKeys(settingDeclarations()));
}

void ReplayOptions::declareUncut(Command& command)
{
    declareWorld(command);
    command.option("--start", start, "X,Y[,HEADING]",
                   "Where to begin, in metres, and which way to face, in degrees");
    for (const StartOption& own : allStartOptions())
        if (!own.placeholder.empty())
            command.option("--" + own.key, startOptions[own.key], own.placeholder, own.help);
    std::vector<std::string> stages;
    for (const std::unique_ptr<Task>& task : catalogue().tasks())
        std::ranges::copy(task->curriculum(Settings(task->traits.name)).stages, std::back_inserter(stages));
    command.option(
        "--stage", stage, "NAME",
        fmt::format("The curriculum's stage (default: the champion's): {}", fmt::join(stages, ", ")));
    command.option("--puzzle", puzzle, "FILE", "A painted world");
    command.option("--seconds", seconds, "S", "How long the trial lasts (default: as in evolution)");
    command.option("--seed", seed, "N",
                   "Draw a fresh start or world: for walking, at any heading. With --start, nudge that one");
}

void ReplayOptions::declare(Command& command)
{
    declareUncut(command);
    command.option("--cut", cuts, "T1,A2|all", "Sensors to cut. T1@2.5 cuts from 2.5 s onward");
    command.option("--damage", damage, "jam:M1,limp:M2@3",
                   "Injuries: jam:MOTOR, limp:MOTOR, lesion:NEURON or lose:PART. @3 begins one at 3 s");
    command.option("--shove", shoves, "TIME,X,Y,Z",
                   "Push the tracked part with this impulse in N·s; may be repeated");
}

Replay ReplayOptions::load() const
{
    Replay replay{loadRunWithNote(run)};
    replay.mustMatchItsScore = !replay.run.foreign() && !isExample(run);
    if (cell && generation)
        throw InputError("--cell", "is given as well as --generation", "A run keeps only its last map.");
    if (ancestor && (cell || generation))
        throw InputError("--ancestor", "is given as well as --generation or --cell", "Choose one.");
    replay.champion = cell ? eliteAsChampion(replay.run, *cell, run) : replay.run.champion(generation, run);
    if (cell)
        replay.standIn = fmt::format("elite of cell {}", *cell);
    if (ancestor) {
        const Creatures family = lineageOf(replay.champion.creature);
        if (*ancestor < 1 || *ancestor >= std::ssize(family))
            throw InputError("--ancestor", fmt::format("is {}", *ancestor),
                             family.empty() ? "This run has one body throughout, so leave it out."
                                            : fmt::format("Give 1 to {}.", family.size() - 1));
        replay.champion = creatureAsChampion(replay.run, family[*ancestor]);
        replay.standIn = fmt::format("ancestor {}, at generation {}", *ancestor, replay.champion.generation);
    }
    replay.generation = generation.value_or(replay.run.history.back().index);
    replay.run.experiment = replay.run.experimentOf(replay.champion);
    replay.ownSettings = replay.run.experiment.settings;
    if (!assignments.empty())
        replay.changes = changeWorld(replay.run.experiment, assignments);

    const auto option = [](const std::string& key, const std::optional<std::string>& text) {
        return text ? std::optional(Assignment{key, *text, "--" + key}) : std::nullopt;
    };
    TrialRequest request{option("cut", cuts),
                         {},
                         option("start", start),
                         option("stage", stage),
                         option("puzzle", puzzle),
                         {},
                         seconds,
                         seed,
                         option("damage", damage)};
    for (const std::string& shove : shoves)
        request.shoves.push_back({"shove", shove, "--shove"});
    for (const auto& [key, text] : startOptions)
        if (text)
            request.startOptions.push_back({key, *text, "--" + key});
    replay.scenario = request.resolve(replay.run.experiment, seconds ? "--seconds" : run);
    return replay;
}

bool ReplayOptions::chooseATrial() const
{
    return generation || cell || ancestor || cuts || damage || !shoves.empty() || start || stage || puzzle ||
           seconds || seed || !assignments.empty() ||
           std::ranges::any_of(startOptions, [](const auto& option) { return option.second.has_value(); });
}

void addValues(Json& json, const Report& report)
{
    for (const auto& [name, value] : report.values)
        json[name] = std::visit([](const auto& plain) { return Json(plain); }, value);
}

void printImportNotes(const Body& body)
{
    for (const std::string& note : body.notes)
        fmt::print(stderr, "zoopraxis: {}: {}\n", body.name, note);
}

Run loadRunWithNote(const std::string& name)
{
    Run run = loadRun(name);
    if (run.foreign())
        fmt::print(stderr, "zoopraxis: {}: {}\n", name, kForeignRunNote);
    return run;
}

} // namespace zoo
