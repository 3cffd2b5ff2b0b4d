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
    const Outcome outcome = scoreTrial(replay.run.experiment, replay.champion.genome, replay.scenario);
    const std::string cuts = describeCuts(replay.scenario.cuts, replay.run.experiment);
    const std::string done = describeDisturbance(replay.scenario, replay.run.experiment);
    printResult(options.json,
                {{"fitness", outcome.fitness},
                 {"stored_fitness", replay.champion.fitness},
                 {"steps", outcome.steps},
                 {"diverged", outcome.diverged},
                 {"generation", replay.champion.generation},
                 {"cut", cuts},
                 {"disturbed", !replay.scenario.shoves.empty()}},
                fmt::format("{}, champion from generation {}{}: {} in {} steps (stored: {}{}).",
                            replay.run.experiment.body->name, replay.champion.generation,
                            done.empty() ? "" : ", " + done, describeScore(outcome.fitness), outcome.steps,
                            describeScore(replay.champion.fitness),
                            outcome.fitness == replay.champion.fitness ? ", exactly the same" : ""));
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
