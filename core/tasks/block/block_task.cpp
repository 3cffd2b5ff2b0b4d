#include "core/tasks/block/block_task.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/tasks/block/block_environment.h"
#include "core/tasks/field/field_task.h"
#include "core/trial/recording.h"

#include <fmt/format.h>

namespace zoo {
namespace {

TaskTraits blockTraits()
{
    constexpr double kAblationSeconds = 120; // The paper's Figure 8.
    // clang-format off
    const std::vector<Setting> settings = {
        {"engine"},
        {"count", "moves", "Count", kOwnText, {}, {"moves", "cells"},
         "Moves of a whole cell's width cannot be earned by vibrating the block. Changes of cell, as in the paper, can.", Setting::kAdvanced},
        {"steps", "800"},
        {"validation_trials"},
        {"validation_steps", "6000", "Steps per validation", &Settings::validationSteps, {1, kMostSteps}, {},
         "The length of those trials, and of a replay.", Setting::kAdvanced},
    };
    // clang-format on
    return {.name = "block",
            .activity = "push the block",
            .example = "block-pusher",
            .settings = settings,
            .presets = {{"paper",
                         {{"tournaments", "100000"}, {"steps", "12000"}, {"validation_steps", "60000"}}}},
            .trialKeys = {"count"},
            .trials = {{"Approach", "two minutes from (5, 5)", {.x = 5, .y = 5}, kAblationSeconds},
                       {"Control", "two minutes from (18, 20)", {.x = 18, .y = 20}, kAblationSeconds}},
            .startOptions = {{"block", "X,Y", "Where the block begins (default: 20,20)"}},
            .measures = {{"block_reached", "share that reach the block", MeasureInfo::Range::Flag},
                         {"block_reached_at", "time to reach the block (s)"},
                         {"block_range", "block's furthest distance (m)"}}};
}

class BlockTask final : public FieldTask {
public:
    BlockTask() : FieldTask(blockTraits(), 16) {}

    void furnish(WorldSettings& world, const Experiment& /*experiment*/) const override
    {
        world.block = true;
    }

    std::unique_ptr<Environment> makeEnvironment(const Experiment& experiment) const override
    {
        const Settings& settings = experiment.settings;
        const auto rule =
            settings.own.at("count") == "moves" ? Odometer::Rule::WholeMoves : Odometer::Rule::CellChanges;
        return std::make_unique<BlockEnvironment>(experiment.body, rule, trainingOf(settings), settings.step);
    }

    Start randomStart(const Experiment& /*experiment*/, Random& random) const override
    {
        return randomBlockStart(random, kBlockStartRadius, kBlockStartRadius);
    }

    /// One that faces the block, and then others from near to far.
    std::vector<Start> validationStarts(const Experiment& experiment) const override
    {
        constexpr double kFurthest = 21; // m: the paper's approach trial.
        const int trials = experiment.settings.whole("validation_trials");
        std::vector<Start> starts = {{.x = Block::kHome - kBlockStartRadius, .y = Block::kHome}};
        Random random = randomStream(Stream::Validation, 0);
        for (int trial = 1; trial < trials; ++trial) {
            const double distance = std::lerp(kBlockStartRadius, kFurthest, 1.0 * trial / (trials - 1));
            starts.push_back(randomBlockStart(random, distance, distance));
        }
        return starts;
    }

    void arrange(Start& start, const Assignment& option, bool /*staged*/) const override
    {
        constexpr NumberRange kRange{Block::kLowWall + Block::kSide / 2, Block::kHighWall - Block::kSide / 2,
                                     "m"};
        const std::vector<double> fields = parseNumbers(option.text, ',');
        if (fields.size() != 2 || !kRange.contains(fields[0]) || !kRange.contains(fields[1]))
            throw InputError(option.where, fmt::format("the block is at \"{}\"", option.text),
                             fmt::format("Give X,Y, each {}.", kRange.describe()));
        start.block = {fields[0], fields[1]};
    }

    std::vector<std::string> spellOptions(const Start& start) const override
    {
        return {fmt::format("block = [{}, {}]", start.block.x(), start.block.y())};
    }

    ScoreScale scale(const Settings& settings) const override
    {
        // A block that rocks on a border changes cell without going anywhere.
        return settings.own.at("count") == "moves" ? ScoreScale{"m", "distance (m)"}
                                                   : ScoreScale{"cells", "distance (cells)", 1};
    }

    Report report(const Recording& trial) const override
    {
        double range = 0;
        for (int frame = 0; frame < trial.frameCount(); ++frame) {
            const Eigen::Vector3d place = trial.linkPose(frame, trial.blockLink()).translation();
            range = std::max(range, (place.head<2>() - trial.scenario().start.block).norm());
        }
        const std::optional<int> reached = trial.blockReached();
        if (!reached)
            return {{{"block_reached", false}, {"block_reached_at", nullptr}, {"block_range", range}},
                    "It never reached the block."};
        const double seconds = *reached * trial.step();
        return {{{"block_reached", true}, {"block_reached_at", seconds}, {"block_range", range}},
                fmt::format(
                    "It reached the block after {:.1f} s, and moved it up to {:.1f} m from where it began.",
                    seconds, range)};
    }
};

} // namespace

std::unique_ptr<Task> makeBlockTask()
{
    return std::make_unique<BlockTask>();
}

Start randomBlockStart(Random& random, double nearest, double furthest)
{
    const auto turn = [&] { return randomReal(random, -std::numbers::pi, std::numbers::pi); };
    const double distance = randomReal(random, nearest, furthest);
    while (true) {
        const double bearing = turn();
        Start start{.x = Block::kHome + distance * std::cos(bearing),
                    .y = Block::kHome + distance * std::sin(bearing),
                    .heading = turn()};
        if (std::min(start.x, start.y) > 0 && std::max(start.x, start.y) < kBlockGridCells - 1)
            return start;
    }
}

Start tidiedBlockStart(Start start, const Body& body)
{
    const auto onGrid = [](const Eigen::Vector2d& place) {
        return place.cwiseMax(0.1).cwiseMin(kBlockGridCells - 1.1).eval();
    };
    const double room = (body.bounds().sizes().head<2>().norm() + std::sqrt(2) * Block::kSide) / 2;
    start.block = onGrid(start.block);
    Eigen::Vector2d creature = onGrid({start.x, start.y});
    if (const Eigen::Vector2d away = creature - start.block; away.norm() < room)
        creature = start.block + room * (away.isZero() ? Eigen::Vector2d(-1, 0) : away.normalized());
    start.x = creature.x();
    start.y = creature.y();
    return start;
}

} // namespace zoo
