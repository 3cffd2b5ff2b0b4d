#include "app/commands/commands.h"
#include "app/evolving.h"
#include "app/replaying.h"
#include "core/body/body_file.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <map>

namespace zoo {
namespace {

struct EvolveOptions {
    std::optional<std::string> experiment;
    std::optional<std::string> body;
    std::optional<std::string> from;
    bool genomesOnly = false;
    std::optional<std::string> goal;
    std::map<std::string, std::optional<std::string>> named; ///< Settings that have an option of their own.
    std::vector<std::string> assignments;
    Output output;
    EvolvingOptions evolving;
};

Assignment goalNamed(std::string name)
{
    const Setting& fitness = findSetting("fitness", {});
    std::ranges::replace(name, '-', ' ');
    const std::vector<std::string> goals = keysOf(fitness.shorthands);
    if (std::ranges::count(goals, lowerCase(name)) == 0)
        throw InputError("--goal", fmt::format("\"{}\" is unknown", name), suggestName(name, goals));
    return {fitness.key, name, "--goal"};
}

/// With its champion's body, which may have evolved.
Experiment latestExperimentOf(const Run& run)
{
    return run.history.empty() ? run.experiment : run.experimentOf(*run.history.back().champion);
}

/// Later sources win: the origin, the preset, the experiment file, the named options, and `--set`.
Experiment gatherExperiment(const EvolveOptions& options, const std::optional<Run>& origin)
{
    ExperimentRequest request =
        options.experiment ? loadExperiment(*options.experiment) : ExperimentRequest();
    if (options.body)
        request.body = loadBody(*options.body);
    else if (origin && !request.body)
        request.body = latestExperimentOf(*origin).body;
    refuseRivals(request.assignments);
    const auto inFile = std::ssize(request.assignments);
    for (const auto& [key, text] : options.named)
        if (text)
            request.assignments.push_back({key, *text, "--" + key});
    if (options.goal)
        request.assignments.push_back(goalNamed(*options.goal));
    std::ranges::transform(options.assignments, std::back_inserter(request.assignments), parseAssignment);
    Experiment experiment =
        origin && !options.genomesOnly ? request.resolveFrom(latestExperimentOf(*origin)) : request.resolve();
    if (!experiment.body)
        throw InputError("evolve", "no body is named",
                         "Add --body agent-3, or see them all with: zoopraxis bodies");
    experiment.validate(options.experiment.value_or(options.body.value_or("evolve")));
    refuseRivals({request.assignments.begin() + inFile, request.assignments.end()});
    experiment.requireEffect(request.assignments);
    printImportNotes(*experiment.body);
    return experiment;
}

/// But for the seed and the length, which are never inherited.
std::string describeDeparture(const Experiment& origin, const Experiment& next)
{
    std::vector<std::string> changes;
    if (origin.body->source != next.body->source)
        changes.push_back("the body " + next.body->name);
    for (const Setting& setting : settingsOf(next.settings.task)) {
        const std::string before = setting.textIn(origin.settings);
        const std::string now = setting.textIn(next.settings);
        if (before != now && setting.appliesTo(origin.settings.task) && !setting.isDerived() &&
            setting.key != "seed" && setting.key != std::string(next.settings.searchUnit()) + "s")
            changes.push_back(fmt::format("{}={} (was {})", setting.key, now, before));
    }
    return changes.empty() ? "all its settings are kept"
                           : fmt::format("its settings are kept, but for {}", fmt::join(changes, ", "));
}

std::string describeDefaults(const Setting& setting)
{
    const std::string unit = setting.range.unit.empty() ? "" : " " + std::string(setting.range.unit);
    std::map<std::string, std::vector<std::string>> tasksByValue;
    for (const std::string& task : findSetting("task", {}).choices)
        if (setting.appliesTo(task))
            tasksByValue[setting.textIn(Settings(task))].push_back(task);
    if (!tasksByValue.empty() && tasksByValue.begin()->second == findSetting("task", {}).choices)
        return tasksByValue.begin()->first + unit;
    std::vector<std::string> notes;
    notes.reserve(tasksByValue.size());
    for (const auto& [value, tasks] : tasksByValue)
        notes.push_back(fmt::format("{}{} ({})", value, unit, fmt::join(tasks, ", ")));
    return setting.key == "task" ? "by the body's sensors" : fmt::format("{}", fmt::join(notes, ", "));
}

std::string settingsHelp()
{
    std::string help = "Change a setting; may be repeated. The settings and their defaults:";
    for (const Setting& setting : settingDeclarations())
        help += fmt::format("\n  {}={}", setting.key, describeDefaults(setting));
    return help;
}

} // namespace

void addEvolveCommand(Command& program)
{
    auto options = std::make_shared<EvolveOptions>();
    Command command = program.subcommand("evolve", "Evolve a brain for a body, and save the run",
                                         "--body agent-3 --seed 7 --out spider.zoorun");
    command.option("EXPERIMENT", options->experiment, "",
                   "A TOML file of settings, which the options override");
    command.option("--body", options->body, "NAME|FILE",
                   "A shipped body (agent-1 … agent-10, quadruped) or a TOML, URDF or MJCF file");
    for (const char* key :
         {"task", "search", "seed", "generations", "tournaments", "population", "hidden", "engine"}) {
        const Setting& setting = findSetting(key, "evolve");
        command.option("--" + setting.key, options->named[key],
                       setting.choices.empty() ? "N" : fmt::format("{}", fmt::join(setting.choices, "|")),
                       fmt::format("{} Default: {}", setting.help, describeDefaults(setting)));
    }
    command.option("--goal", options->goal, "NAME",
                   fmt::format("What to evolve for, in place of a fitness formula: {}",
                               fmt::join(keysOf(findSetting("fitness", {}).shorthands), ", ")));
    command.option("--preset", options->named["preset"], "paper|quick|coarse",
                   "The paper's search, a smaller one, or the coarse physics and search of older versions");
    command.option("--from", options->from, "RUN",
                   "Begin with another run's last population, and with its body, task and settings unless "
                   "others are given");
    command.flag("--genomes-only", options->genomesOnly,
                 "With --from, leave that run's task and settings behind");
    command.option("--set", options->assignments, "KEY=VALUE", settingsHelp());
    command.output(options->output, "The run file to make (.zoorun)");
    options->evolving.declare(command);

    command.action([options] {
        const std::optional<Run> origin =
            options->from ? std::optional(loadRun(*options->from)) : std::nullopt;
        Run run = Run::begin(gatherExperiment(*options, origin));
        if (origin) {
            run.inherit(*origin, *options->from);
            fmt::print(stderr, "zoopraxis: {}: {}.\n", *options->from,
                       describeDeparture(latestExperimentOf(*origin), run.experiment));
        } else if (options->genomesOnly) {
            throw InputError("--genomes-only", "there is no run to take them from", "Add --from RUN.");
        }
        options->evolving.threadCount(); // A bad count is refused before any file is made.
        RunWriter writer(options->output.path, run, options->output.overwrite());
        options->evolving.finish(run, writer, options->output.path);
    });
}

} // namespace zoo
