#include "app/filming.h"

#include "app/terminal.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/format.h>

namespace zoo {
namespace {

Viewpoint parseViewpoint(const std::string& text)
{
    for (const auto& [name, viewpoint] : namedViewpoints())
        if (sameName(name, text))
            return viewpoint;
    const std::vector<double> angles = parseNumbers(text, ',');
    if (angles.size() != 2 || angles[1] < 0 || angles[1] > 90)
        throw InputError(
            "--view", fmt::format("is \"{}\"", text),
            "Give oblique, side, front or top, or AZIMUTH,ELEVATION in degrees, such as -45,30.");
    return {toRadians(angles[0]), toRadians(angles[1])};
}

QSize parseSize(const std::string& text)
{
    const std::vector<double> sides = parseNumbers(lowerCase(text), 'x');
    if (sides.size() != 2 || std::max(std::abs(sides[0]), std::abs(sides[1])) > 1e6)
        throw InputError("--size", fmt::format("is \"{}\"", text),
                         "Give WIDTHxHEIGHT in pixels, such as 1280x720.");
    return QSizeF(sides[0], sides[1]).toSize();
}

} // namespace

void FilmingOptions::declare(Command& command)
{
    command.option("--view", view, "VIEW",
                   "oblique (the default), side, front, top, or AZIMUTH,ELEVATION in degrees");
    command.choice("--camera", camera, {"tracking", "fixed"},
                   "Move with the creature, or take in its whole path");
    command.option("--from", from, "S", "The time of the first frame");
    command.option("--to", to, "S", "The time of the last frame");
    command.flag("--no-time-stamps", noTimeStamps, "Write no times on the frames");
    command.flag("--dark", dark, "Film on the dark stage");
}

Filming FilmingOptions::filming() const
{
    return {parseViewpoint(view), camera == "tracking", from, to, !noTimeStamps, dark};
}

void VideoCommandOptions::declareForVideo(Command& command)
{
    declare(command);
    command.option("--size", size, "WxH", "In pixels (default: 1280x720, or 640x360 for a GIF)");
    command.option("--fps", video.framesPerSecond, "N",
                   fmt::format("Frames a second (default: {})", video.framesPerSecond));
    command.option("--speed", video.speed, "X", "0.25 is slow motion (default: 1)");
}

bool VideoCommandOptions::isChanged() const
{
    const VideoCommandOptions usual;
    return view != usual.view || camera != usual.camera || from || to || noTimeStamps || dark || size ||
           video.framesPerSecond != usual.video.framesPerSecond || video.speed != usual.video.speed;
}

int VideoCommandOptions::save(const Footage& footage, const Output& output) const
{
    VideoOptions chosen = video;
    chosen.filming = filming();
    if (size)
        chosen.size = parseSize(*size);
    else if (lowerCase(output.path).ends_with(".gif"))
        chosen.size /= 2;
    ProgressBar bar;
    return saveVideo(footage, chosen, output.path, output.overwrite(), bar.following("filming"));
}

void StoryOptions::declare(Command& command, const std::string& help)
{
    command.flag("--story", story, help);
    command.option("--generations", generations, "0,20,200", "A story of these generations");
}

std::pair<Run, std::vector<int>> StoryOptions::load(const ReplayOptions& replay, int usual) const
{
    if (replay.chooseATrial())
        throw InputError("--story", "shows each champion in its own trial",
                         "Leave out the options that choose a trial.");
    Run run = loadRunWithNote(replay.run);
    run.champion({}, replay.run); // It must have one.
    std::vector<int> chosen =
        generations ? parseGenerations(*generations, run, "--generations") : milestones(run, usual);
    return {std::move(run), std::move(chosen)};
}

std::optional<int> readWidth(const std::optional<std::string>& text, Paper& paper)
{
    if (!text)
        return std::nullopt;
    const std::optional<double> pixels = parseNumber(*text);
    if (pixels)
        return static_cast<int>(std::clamp(*pixels, -1e9, 1e9));
    paper.setMillimetres(*text, "--width");
    return std::nullopt;
}

Footage filmReplay(const Replay& replay, bool ghost)
{
    const Scenario intact = replay.scenario.intact();
    const bool compare = ghost && replay.scenario != intact;
    return Footage::of(replay.record(),
                       compare ? recordTrial(replay.run.experiment, replay.champion.genome, intact) : nullptr,
                       QString::fromStdString(replay.describeSubject() + replay.changes),
                       replay.changes.empty() ? std::optional(replay.champion.fitness) : std::nullopt);
}

} // namespace zoo
