#include "app/commands/commands.h"
#include "app/replaying.h"
#include "core/dissect/ablation.h"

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

    const std::string failure = trial->describeFailure();
    Json json = {{"fitness", outcome.fitness},
                 {"typical_fitness", replay.champion.fitness},
                 {"failure", failure.empty() ? Json() : Json(failure)},
                 {"stored_fitness", stored},
                 {"steps", outcome.steps},
                 {"diverged", outcome.diverged},
                 {"generation", replay.champion.generation},
                 {"cut", describeCuts(replay.scenario.interventions, experiment)},
                 {"damage", describeDamage(replay.scenario.allInterventions(experiment), experiment)},
                 {"disturbed", std::ranges::any_of(replay.scenario.interventions, &Intervention::shove)}};
    const Settings& settings = experiment.settings;
    const bool sameWorld = replay.changes.empty();
    std::string text = fmt::format("{}, {}{}{}: {} in {} steps", experiment.body->name,
                                   replay.describeSubject(), replay.changes, done.empty() ? "" : ", " + done,
                                   settings.describeScore(outcome.fitness), outcome.steps);
    text += sameWorld ? fmt::format(" (stored: {}{}).", settings.describeScore(stored),
                                    outcome.fitness == stored ? ", exactly the same" : "")
                      : ".";
    if (const Interventions drawn = DamagePlan(experiment).draw(replay.scenario.start); !drawn.empty())
        text += fmt::format("\nThe setting damage gives this trial: {}.",
                            describeInterventions(drawn, experiment));
    if (!failure.empty())
        text += "\n" + (sameWorld && replay.scenario == Scenario{.start = experiment.standardStart()}
                            ? adviseOn(*trial)
                            : "In this trial it " + failure + ".");
    if (settings.testTrials > 0 || !sameWorld) {
        const char* world = sameWorld ? "" : " in its own world";
        text += replay.champion.fitness == kDivergedScore
                    ? fmt::format("\nIt has no score{}.", world)
                    : fmt::format("\nIts score{} is {}.", world,
                                  replay.ownSettings.describeTypical(replay.champion.fitness));
    }
    if (!done.empty() || !sameWorld) {
        const Effect effect =
            measureEffect(experiment, replay.champion.genome, replay.scenario, availableThreads());
        json.update(
            {{"median", effect.changed.median}, {"low", effect.changed.low}, {"high", effect.changed.high}});
        if (!done.empty())
            json.update({{"intact_median", effect.intact.median}, {"matters", effect.matters}});
        text += done.empty() ? fmt::format("\nIn this one it is typically {}.",
                                           settings.describeScore(effect.changed.median))
                             : fmt::format("\n{}: {}.", done, effect.describe(settings));
    }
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
