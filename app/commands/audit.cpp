#include "core/dissect/audit.h"

#include "app/commands/commands.h"
#include "app/replaying.h"
#include "app/terminal.h"
#include "core/analysis/statistics.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct AuditOptions {
    ReplayOptions replay;
    bool json = false;
};

std::string describeSpread(const std::vector<double>& scores, const Settings& settings)
{
    return fmt::format("median {}, from {} to {}", settings.describeScore(quantile(scores, 0.5)),
                       settings.describeScore(quantile(scores, 0)),
                       settings.describeScore(quantile(scores, 1)));
}

void auditChampion(const AuditOptions& options)
{
    const Replay replay = options.replay.load();
    const Audit found = audit(replay.run.experiment, replay.champion.genome, availableThreads(),
                              ProgressBar().following("auditing"));
    const Settings& settings = replay.run.experiment.settings;
    printResult(options.json,
                {{"verdict", verdictName(found.verdict)},
                 {"explanation", found.explanation},
                 {"fitness", found.fitness},
                 {"stored_fitness", replay.champion.trialFitness},
                 {"nudged_median", quantile(found.nudged, 0.5)},
                 {"finer_median", quantile(found.finer, 0.5)},
                 {"penetration", found.penetration},
                 {"joint_drift", found.jointDrift},
                 {"nudged", found.nudged},
                 {"finer", found.finer}},
                fmt::format("As scored: {}\n{} nudged starts: {}\nThe same with {} substeps: {}\n{}\n\n{}",
                            settings.describeScore(found.fitness), Audit::kStarts,
                            describeSpread(found.nudged, settings), Audit::kSubsteps,
                            describeSpread(found.finer, settings), describeErrors(found), found.explanation));
}

} // namespace

void addAuditCommand(Command& program)
{
    auto options = std::make_shared<AuditOptions>();
    Command command = program.subcommand(
        "audit", "Check a champion for luck and for exploits of the simulator", "example:agent-3");
    options->replay.declareChampion(command);
    command.json(options->json);
    command.action([options] { auditChampion(*options); });
}

} // namespace zoo
