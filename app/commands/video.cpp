#include "app/commands/commands.h"
#include "app/filming.h"
#include "ui/support/application.h"

#include "core/support/input_error.h"
#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct FilmOptions {
    ReplayOptions replay;
    StoryOptions story;
    VideoCommandOptions video;
    bool noGhost = false;
    Output output;
    bool json = false;
};

Footage film(const FilmOptions& options)
{
    if (!options.story.isWanted())
        return filmReplay(options.replay.load(), !options.noGhost);
    if (options.noGhost || !options.video.filming().tracking)
        throw InputError("--story", "has no ghost, and a camera of its own",
                         "Leave out --no-ghost and --camera.");
    const auto [run, generations] = options.story.load(options.replay, kStoryLaps);
    return Footage::ofProgramme(Programme::ofStory(recordStory(run, generations)), &run);
}

} // namespace

void addVideoCommand(Command& program)
{
    auto options = std::make_shared<FilmOptions>();
    Command command =
        program.subcommand("video", "Film a champion", "example:agent-3 --cut all --out numb.mp4");
    options->replay.declare(command);
    options->story.declare(command, "Film the run from its first generation to its last, in half a minute");
    options->video.declareForVideo(command);
    command.flag("--no-ghost", options->noGhost,
                 "Leave out the intact creature beside one that is cut or shoved");
    command.output(options->output,
                   "A .gif file, an .mp4 (which needs ffmpeg), or NAME.png for NAME-0001.png and so on");
    command.json(options->json);
    command.action([options] {
        const Footage footage = film(*options);
        const auto qt = Application::headless();
        const int frames = options->video.save(footage, options->output);
        printResult(options->json, {{"out", options->output.path}, {"frames", frames}},
                    fmt::format("Wrote {} ({} frames)", options->output.path, frames));
    });
}

} // namespace zoo
