#include "core/dissect/audit.h"

#include "app/commands/commands.h"
#include "app/evolving.h"
#include "app/replaying.h"
#include "app/terminal.h"
#include "core/analysis/statistics.h"
#include "core/dissect/typical.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct AuditOptions {
    ReplayOptions replay;
    EvolvingOptions work;
};

std::string describeSpread(const std::vector<double>& scores, const ScoreScale& scale)
{
    return fmt::format("median {}, from {} to {}", scale.describe(Spread::of(scores).median),
                       scale.describe(quantile(scores, 0)), scale.describe(quantile(scores, 1)));
}

void auditChampion(const AuditOptions& options)
{
    const Replay replay = options.replay.load();
    const Experiment& experiment = replay.run.experiment;
    const Audit found = audit(experiment, replay.champion.genome, options.work.threadCount(),
                              ProgressBar().following("auditing"));
    const bool json = options.work.json;
    printResult(
        json,
        {{"verdict", verdictName(found.verdict)},
         {"explanation", found.explanation},
         {"fitness", json ? scoreTrial(experiment, replay.champion.genome, replay.scenario).fitness : 0},
         {"motion", found.shown},
         {"stored_fitness", replay.champion.trialFitness},
         {"nudged_median", Spread::of(found.nudged).median},
         {"finer_median", Spread::of(found.finer).median},
         {"falls", found.falls},
         {"tangles", found.tangles},
         {"penetration", found.penetration},
         {"joint_drift", found.jointDrift},
         {"nudged", found.nudged},
         {"finer", found.finer}},
        fmt::format("The trial on show{}: {}\n{} new starts: {}\nThe same with {} times the substeps: {}\nIt "
                    "falls from {} of them, and tangles its limbs from {}.\n{}\n\n{}",
                    replay.changes, found.scale.describe(found.shown), Audit::kStarts,
                    describeSpread(found.nudged, found.scale), Audit::kSubsteps,
                    describeSpread(found.finer, found.scale), found.falls, found.tangles,
                    describeErrors(found), found.explanation));
}

} // namespace

void addAuditCommand(Command& program)
{
    auto options = std::make_shared<AuditOptions>();
    Command command = program.subcommand(
        "audit", "Check a champion for luck, falls and exploits of the simulator", "example:agent-3");
    options->replay.declareWorld(command);
    options->work.declare(command);
    command.action([options] { auditChampion(*options); });
}

} // namespace zoo
