#include "app/replaying.h"

#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {
namespace {

Start parseStart(const std::string& text)
{
    constexpr double kFurthest = 1000; // m or degrees. Recordings hold floats, which blur beyond it.
    const std::vector<std::string> fields = splitText(text, ',');
    const auto bad = [](const std::string& field) {
        return !(std::abs(parseNumber(field).value_or(NAN)) <= kFurthest);
    };
    if (fields.size() < 2 || fields.size() > 3 || std::ranges::any_of(fields, bad))
        throw InputError(
            "--start", fmt::format("is \"{}\"", text),
            "Give X,Y or X,Y,HEADING in metres and degrees, each within ±1000, such as 0,1.5,90.");
    return {.x = *parseNumber(fields[0]),
            .y = *parseNumber(fields[1]),
            .heading = fields.size() == 3 ? toRadians(*parseNumber(fields[2])) : 0};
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
    command.option("--seconds", seconds, "S", "How long the trial lasts (default: as in evolution)");
    command.option("--seed", seed, "N", "Nudge the start a little, at random");
}

void ReplayOptions::declare(Command& command)
{
    declareUncut(command);
    command.option("--cut", cuts, "T1,A2|all", "Sensors to cut. T1@2.5 cuts from 2.5 s onward");
}

Replay ReplayOptions::load() const
{
    Replay replay{loadRunWithNote(run)};
    replay.champion = replay.run.champion(generation, run);
    if (cuts)
        replay.scenario.cuts = parseCuts(*cuts, replay.run.experiment, "--cut");
    if (start)
        replay.scenario.start = parseStart(*start);
    if (seed)
        replay.scenario.start = nudged(replay.scenario.start, *seed);
    if (seconds)
        replay.scenario.steps = stepsIn(*seconds, replay.run.experiment.settings, "--seconds");
    return replay;
}

Run loadRunWithNote(const std::string& name)
{
    Run run = loadRun(name);
    if (run.foreign())
        fmt::print(stderr, "zoopraxis: {}: {}\n", name, kForeignRunNote);
    return run;
}

} // namespace zoo
