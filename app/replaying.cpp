#include "app/replaying.h"

#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"
#include "core/tasks/block/block_task.h"
#include "core/tasks/river/puzzle.h"
#include "core/tasks/river/stages.h"

#include <fmt/format.h>

namespace zoo {
namespace {

Start parseStart(const std::string& text)
{
    constexpr double kFurthest = 1000; // m or degrees. Recordings hold floats, which blur beyond it.
    const std::vector<double> fields = parseNumbers(text, ',');
    if (fields.size() < 2 || fields.size() > 3 ||
        std::ranges::any_of(fields, [](double field) { return std::abs(field) > kFurthest; }))
        throw InputError(
            "--start", fmt::format("is \"{}\"", text),
            "Give X,Y or X,Y,HEADING in metres and degrees, each within ±1000, such as 0,1.5,90.");
    return {.x = fields[0], .y = fields[1], .heading = fields.size() == 3 ? toRadians(fields[2]) : 0};
}

Eigen::Vector2d parseBlockPlace(const std::string& text, const Experiment& experiment)
{
    if (!experiment.settings.isBlock())
        throw InputError("--block", "this run has no block", "Leave it out.");
    const std::vector<double> fields = parseNumbers(text, ',');
    if (fields.size() != 2 || !kBlockRange.contains(fields[0]) || !kBlockRange.contains(fields[1]))
        throw InputError("--block", fmt::format("is \"{}\"", text),
                         fmt::format("Give X,Y, each {}.", kBlockRange.describe()));
    return {fields[0], fields[1]};
}

/// On the centre of the link that carries the tracked part.
Shove parseShove(const std::string& text, const Experiment& experiment)
{
    const std::vector<double> fields = parseNumbers(text, ',');
    if (fields.size() != 4 || fields[0] < 0 || fields[0] > kLongestTrial)
        throw InputError("--shove", fmt::format("is \"{}\"", text),
                         "Give the time in s and the impulse in N·s, such as 2.5,0,30,0.");
    return {static_cast<int>(std::lround(fields[0] / experiment.settings.step)),
            experiment.body->parts[experiment.body->trackedPart].link,
            Eigen::Vector3d::Zero(),
            {fields[1], fields[2], fields[3]}};
}

} // namespace

void ReplayOptions::declareChampion(Command& command)
{
    command.required("RUN", run, "A .zoorun file, or a shipped run such as example:agent-3");
    command.option("--generation", generation, "N",
                   "Take the champion as of this generation (default: the last)");
}

void ReplayOptions::declareUncut(Command& command)
{
    declareChampion(command);
    command.option("--start", start, "X,Y[,HEADING]",
                   "Where to begin, in metres, and which way to face, in degrees");
    command.option("--block", block, "X,Y", "Where the block begins (default: 20,20)");
    command.option(
        "--stage", stage, "NAME",
        fmt::format("The river's stage (default: the champion's): {}", fmt::join(stageNames(), ", ")));
    command.option("--puzzle", puzzle, "FILE", "A painted world for the river");
    command.option("--seconds", seconds, "S", "How long the trial lasts (default: as in evolution)");
    command.option("--seed", seed, "N",
                   "Draw a fresh start or world: for walking, or with --start, a slightly nudged one");
}

void ReplayOptions::declare(Command& command)
{
    declareUncut(command);
    command.option("--cut", cuts, "T1,A2|all", "Sensors to cut. T1@2.5 cuts from 2.5 s onward");
    command.option("--shove", shoves, "TIME,X,Y,Z",
                   "Push the tracked part with this impulse in N·s; may be repeated");
}

Replay ReplayOptions::load() const
{
    Replay replay{loadRunWithNote(run)};
    replay.champion = replay.run.champion(generation, run);
    replay.generation = generation.value_or(replay.run.history.back().index);
    for (const std::string& shove : shoves)
        replay.scenario.shoves.push_back(parseShove(shove, replay.run.experiment));
    if (cuts)
        replay.scenario.cuts = parseCuts(*cuts, replay.run.experiment, "--cut");
    Experiment& experiment = replay.run.experiment;
    if ((stage || puzzle) && !experiment.settings.isRiver())
        throw InputError(stage ? "--stage" : "--puzzle", "this run is not on the river", "Leave it out.");
    if (stage && puzzle)
        throw InputError("--stage", "a puzzle has no stage", "Give one of --stage and --puzzle.");
    experiment.stage = stage ? stageNamed(*stage, "--stage") : replay.champion.stage;

    Start& chosen = replay.scenario.start;
    chosen = puzzle ? parsePuzzle(readTextFile(*puzzle), *puzzle)
             : seed ? experiment.freshStart(*seed)
                    : experiment.standardStart();
    const std::optional<Terrain> terrain = chosen.terrain;
    if (start)
        chosen = parseStart(*start);
    if (seed && (start || puzzle))
        chosen = nudged(chosen, *seed);
    chosen.terrain = terrain;
    if (block)
        chosen.block = parseBlockPlace(*block, experiment);
    if (seconds)
        replay.scenario.steps = stepsIn(*seconds, replay.run.experiment.settings, "--seconds");
    if (replay.scenario.outlasts(experiment.settings))
        throw InputError(
            run,
            fmt::format("a cut or shove comes after the trial's end at {:g} s",
                        replay.scenario.stepsUnder(experiment.settings) * experiment.settings.step),
            "Give an earlier time, or lengthen the trial with --seconds.");
    return replay;
}

void printImportNotes(const Body& body)
{
    for (const std::string& note : body.notes)
        fmt::print(stderr, "zoopraxis: {}: {}\n", body.name, note);
}

Run loadRunWithNote(const std::string& name)
{
    Run run = loadRun(name);
    if (run.foreign())
        fmt::print(stderr, "zoopraxis: {}: {}\n", name, kForeignRunNote);
    return run;
}

} // namespace zoo
