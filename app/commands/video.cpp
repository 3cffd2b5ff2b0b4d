#include "app/commands/commands.h"
#include "app/filming.h"
#include "ui/support/application.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct FilmOptions {
    ReplayOptions replay;
    VideoCommandOptions video;
    bool noGhost = false;
    Output output;
    bool json = false;
};

} // namespace

void addVideoCommand(Command& program)
{
    auto options = std::make_shared<FilmOptions>();
    Command command =
        program.subcommand("video", "Film a champion", "example:agent-3 --cut all --out numb.mp4");
    options->replay.declare(command);
    options->video.declare(command);
    command.flag("--no-ghost", options->noGhost,
                 "Leave out the intact creature beside one that is cut or shoved");
    command.output(options->output,
                   "An .mp4 or .gif file, which need ffmpeg, or NAME.png for NAME-0001.png and so on");
    command.json(options->json);
    command.action([options] {
        const Footage footage = filmReplay(options->replay.load(), !options->noGhost);
        const auto qt = Application::headless();
        const int frames = options->video.save(footage, options->output);
        printResult(options->json, {{"out", options->output.path}, {"frames", frames}},
                    fmt::format("Wrote {} ({} frames)", options->output.path, frames));
    });
}

} // namespace zoo
