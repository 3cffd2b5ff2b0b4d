#include "app/commands/commands.h"
#include "app/evolving.h"
#include "app/replaying.h"
#include "core/dissect/recovery.h"
#include "core/evolve/judge.h"
#include "core/support/input_error.h"
#include "core/trial/damage.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct RecoverOptions {
    std::string run;
    std::optional<std::string> damage;
    int trials = Recovery::kUsualTrials;
    EvolvingOptions work;
};

Interventions injuriesToRecoverFrom(const RecoverOptions& options, const Experiment& experiment)
{
    Interventions injuries = parseDamage(options.damage.value_or("none"), experiment, "--damage");
    if (injuries.empty())
        throw InputError("recover", "no injury is named", "Add one, such as: --damage jam:M1");
    if (std::ranges::any_of(injuries, &Intervention::fromStep))
        throw InputError("--damage", "gives a time, but the creature is injured before its trials begin",
                         "Leave out the @ and the time.");
    return injuries;
}

void recoverFromDamage(const RecoverOptions& options)
{
    const Run run = loadRunWithNote(options.run);
    const EliteMap& map = requireMap(run, options.run);
    const Settings& settings = run.experiment.settings;
    const Interventions injuries = injuriesToRecoverFrom(options, run.experiment);
    const Recovery recovery = recover(run, injuries, options.trials, options.work.threadCount(), options.run);

    const auto describeCell = [&](int cell) {
        const std::string& gait = map.find(cell)->behaviour;
        return fmt::format("cell {}{}", cell, gait.empty() ? "" : " (" + gait + ")");
    };
    Json attempts = Json::array();
    std::string text =
        fmt::format("{}, {}\n", run.experiment.body->name, describeInterventions(injuries, run.experiment));
    for (const Recovery::Attempt& attempt : recovery.attempts) {
        const double before = map.find(attempt.cell)->fitness;
        attempts.push_back({{"cell", attempt.cell}, {"fitness", attempt.fitness}, {"map_fitness", before}});
        text += fmt::format("Trial {:>2}: {:>8}, from {}, which has {} unhurt\n", attempts.size(),
                            settings.describeScore(attempt.fitness), describeCell(attempt.cell),
                            settings.describeScore(before));
    }
    text += fmt::format("The champion: typically {} intact, and {} injured.\n",
                        settings.describeScore(recovery.intact.median),
                        settings.describeScore(recovery.damaged.median));
    text += recovery.keepsOwnGait
                ? "It keeps its own gait, since none of these did better."
                : fmt::format("Recovered: typically {}, with {}.",
                              settings.describeScore(recovery.recovered.median), describeCell(recovery.cell));
    printResult(options.work.json,
                {{"intact", recovery.intact.median},
                 {"damaged", recovery.damaged.median},
                 {"recovered", recovery.recovered.median},
                 {"cell", recovery.keepsOwnGait ? Json() : Json(recovery.cell)},
                 {"trials", attempts.size()},
                 {"damage", describeDamage(injuries, run.experiment)},
                 {"attempts", attempts}},
                text);
}

} // namespace

void addRecoverCommand(Command& program)
{
    auto options = std::make_shared<RecoverOptions>();
    Command command =
        program.subcommand("recover", "Injure a creature, and find a gait in its map that still works",
                           "example:spider-map --damage jam:M1,jam:M2");
    command.required("RUN", options->run, "A run of the search map-elites");
    command.option("--damage", options->damage, "jam:M1,lose:PART",
                   "The injuries: jam, limp, lesion or lose");
    command.option("--trials", options->trials, "N",
                   fmt::format("How many gaits it may try (default: {})", Recovery::kUsualTrials));
    options->work.declare(command);
    command.action([options] { recoverFromDamage(*options); });
}

} // namespace zoo
