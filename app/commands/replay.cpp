#include "app/commands/commands.h"
#include "app/replaying.h"
#include "core/tasks/river/stages.h"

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
    const std::shared_ptr<const Recording> pushing =
        experiment.settings.isBlock() ? replay.record() : nullptr;
    const Outcome outcome =
        pushing ? *pushing->outcome() : scoreTrial(experiment, replay.champion.genome, replay.scenario);
    const double stored = replay.champion.replayedFitness();
    const std::string done = describeDisturbance(replay.scenario, experiment);

    Json json = {{"fitness", outcome.fitness},
                 {"stored_fitness", stored},
                 {"steps", outcome.steps},
                 {"diverged", outcome.diverged},
                 {"generation", replay.champion.generation},
                 {"cut", describeCuts(replay.scenario.cuts, experiment)},
                 {"disturbed", !replay.scenario.shoves.empty()}};
    std::string text = fmt::format(
        "{}, champion at {}{}: {} in {} steps (stored: {}{}).", experiment.body->name,
        experiment.settings.describeGeneration(replay.generation), done.empty() ? "" : ", " + done,
        experiment.settings.describeScore(outcome.fitness), outcome.steps,
        experiment.settings.describeScore(stored), outcome.fitness == stored ? ", exactly the same" : "");
    if (pushing) {
        const std::optional<int> reached = pushing->blockReached();
        json["block_reached"] = reached.has_value();
        json["block_reached_at"] = reached ? Json(*reached * pushing->step()) : Json();
        json["block_range"] = pushing->blockRange();
        text += reached ? fmt::format("\nIt reached the block after {:.1f} s, and moved it up to {:.1f} m "
                                      "from where it began.",
                                      *reached * pushing->step(), pushing->blockRange())
                        : "\nIt never reached the block.";
    }
    if (const std::optional<Terrain>& terrain = replay.scenario.start.terrain) {
        const std::string_view stage = terrain->painted ? "puzzle" : rulesOf(terrain->stage).name;
        json["stage"] = stage;
        json["solved"] = outcome.fate == Fate::Solved;
        json["fate"] = fateName(outcome.fate);
        text += fmt::format("\nIn this {} world: {}.", stage, fateName(outcome.fate));
    }
    printResult(options.json, json, text);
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
