#include "app/commands/commands.h"
#include "app/replaying.h"
#include "core/store/animation.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct AnimateOptions {
    ReplayOptions replay;
    bool inPlace = false;
    Output output;
    bool json = false;
};

} // namespace

void addAnimateCommand(Command& program)
{
    auto options = std::make_shared<AnimateOptions>();
    Command command =
        program.subcommand("animate", "Write a trial as animated glTF, for Blender, slides and the web",
                           "example:agent-3 --out spider.glb");
    options->replay.declare(command);
    command.flag("--in-place", options->inPlace, "Keep the creature over one spot, and leave out the ground");
    command.output(options->output, "The .glb file to write");
    command.json(options->json);
    command.action([options] {
        const std::string& path = options->output.path;
        requireExtension(path, {".glb"});
        requireWritable(path, options->output.overwrite());
        const std::shared_ptr<const Recording> trial = options->replay.load().record();
        writeFile(path, options->output.overwrite(), [&](std::ostream& stream) {
            writeAnimation(stream, *trial, options->inPlace ? Staging::InPlace : Staging::Travelling);
        });
        printResult(options->json, {{"out", path}, {"frames", trial->frameCount()}},
                    fmt::format("Wrote {} ({} frames)", path, trial->frameCount()));
    });
}

} // namespace zoo
