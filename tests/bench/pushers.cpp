// Judges block pushers in ODE, on starts that evolution never saw, for the table in docs/block.md.
// Usage: pushers LONG_TRIALS RUN...

#include "core/analysis/statistics.h"
#include "core/dissect/recorded_gait.h"
#include "core/store/run_reader.h"
#include "core/support/units.h"
#include "core/tasks/block/block_task.h"
#include "core/trial/recording.h"

#include <fmt/ranges.h>

namespace {

using namespace zoo;

constexpr int kFarStarts = 20;
constexpr int kUnseenSeeds = 1000; // The example was chosen among a few candidates on seeds below this.

/// Seconds to the block, if it gets there within two minutes.
std::optional<double> timeToReach(const Run& run, const Start& start, const Interventions& cuts = {})
{
    for (const double seconds : {45.0, 120.0}) { // Most need only the shorter trial.
        const Scenario scenario{
            .interventions = cuts, .start = start, .steps = stepsIn(seconds, run.experiment.settings, "")};
        const auto trial = recordTrial(run.experiment, run.champion({}, "").genome, scenario);
        if (const std::optional<int> frame = trial->blockReached())
            return *frame * trial->step();
    }
    return std::nullopt;
}

void reportApproaches(const Run& run)
{
    Random random = randomStream(Stream::Start, kUnseenSeeds);
    std::vector<double> times;
    for (int start = 0; start < kFarStarts; ++start)
        if (const std::optional<double> seconds = timeToReach(run, randomBlockStart(random, 5, 21)))
            times.push_back(*seconds);
    fmt::print(
        "  reaches the block from {} of {} starts, the slowest in {:.0f} s; from (5, 5) in {:.0f} s; "
        "with all cut in {:.0f} s\n",
        times.size(), kFarStarts, times.empty() ? NAN : quantile(times, 1),
        timeToReach(run, run.experiment.task().traits.trials[0].start).value_or(NAN),
        timeToReach(run, run.experiment.task().traits.trials[0].start, parseCuts("all", run.experiment, ""))
            .value_or(NAN));
}

void reportLongTrials(const Run& run, int count)
{
    std::vector<double> scores;
    std::vector<double> air;
    std::vector<double> tilts; ///< Degrees: the greatest in each trial.
    for (int seed = 1; seed <= count; ++seed) {
        const Scenario scenario{.start = run.experiment.freshStart(kUnseenSeeds + seed),
                                .steps = stepsIn(600, run.experiment.settings, "")};
        const auto trial = recordTrial(run.experiment, run.champion({}, "").genome, scenario);
        scores.push_back(trial->outcome()->fitness);
        air.push_back(measureGait(*trial).airShare);
        double leastUpright = 1;
        for (int frame = 0; frame < trial->frameCount(); ++frame)
            leastUpright = std::min(leastUpright, trial->linkPose(frame, 0)(2, 2));
        tilts.push_back(toDegrees(std::acos(std::max(-1.0, leastUpright))));
    }
    fmt::print(
        "  ten-minute scores: mean {:.0f} of {}; {:.1f}% of the time in the air; greatest tilts {:.0f}°\n",
        mean(scores), fmt::join(scores, " "), 100 * mean(air), fmt::join(tilts, " "));
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    for (int argument = 2; argument < argc; ++argument) {
        const Run run = loadRun(argv[argument]);
        fmt::print("{}\n", argv[argument]);
        reportApproaches(run);
        if (const int count = std::stoi(argv[1]); count > 0)
            reportLongTrials(run, count);
    }
}
