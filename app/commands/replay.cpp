#include "app/commands/commands.h"
#include "app/replaying.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct ReplayCommandOptions {
    ReplayOptions replay;
    bool json = false;
};

void replayChampion(const ReplayCommandOptions& options)
{
    const Replay replay = options.replay.load();
    const Experiment& experiment = replay.run.experiment;
    const std::shared_ptr<const Recording> trial = replay.record();
    const Outcome outcome = *trial->outcome();
    const double stored = replay.champion.trialFitness;
    const std::string done = describeInterventions(replay.scenario.interventions, experiment);

    Json json = {{"fitness", outcome.fitness},
                 {"stored_fitness", stored},
                 {"steps", outcome.steps},
                 {"diverged", outcome.diverged},
                 {"generation", replay.champion.generation},
                 {"cut", describeCuts(replay.scenario.interventions, experiment)},
                 {"disturbed", std::ranges::any_of(replay.scenario.interventions, &Intervention::shove)}};
    const std::string text = fmt::format(
        "{}, champion at {}{}: {} in {} steps (stored: {}{}).", experiment.body->name,
        experiment.settings.describeGeneration(replay.generation), done.empty() ? "" : ", " + done,
        experiment.settings.describeScore(outcome.fitness), outcome.steps,
        experiment.settings.describeScore(stored), outcome.fitness == stored ? ", exactly the same" : "");
    const Report report = experiment.task().report(*trial);
    addValues(json, report);
    printResult(options.json, json, report.text.empty() ? text : text + "\n" + report.text);
}

} // namespace

void addReplayCommand(Command& program)
{
    auto options = std::make_shared<ReplayCommandOptions>();
    Command command = program.subcommand("replay", "Run a champion's trial again in ODE, and print its score",
                                         "example:agent-3 --cut T1,A2");
    options->replay.declare(command);
    command.json(options->json);
    command.action([options] { replayChampion(*options); });
}

} // namespace zoo
