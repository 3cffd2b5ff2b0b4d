#include "core/store/controller.h"
#include "app/commands/commands.h"
#include "app/replaying.h"

#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct ControllerOptions {
    ReplayOptions replay;
    Output output;
    bool json = false;
};

} // namespace

void addControllerCommand(Command& program)
{
    auto options = std::make_shared<ControllerOptions>();
    Command command = program.subcommand("controller", "Write a champion's brain as JSON, to run elsewhere",
                                         "example:agent-3 --out spider.json");
    options->replay.declareChampion(command);
    command.output(options->output, "The .json file to write");
    command.json(options->json);
    command.action([options] {
        const std::string& path = options->output.path;
        requireExtension(path, {".json"});
        const Replay replay = options->replay.load();
        writeFile(path, options->output.overwrite(), [&](std::ostream& stream) {
            writeController(stream, replay.run.experiment, replay.champion.genome);
        });
        printResult(options->json, {{"out", path}}, "Wrote " + path);
    });
}

} // namespace zoo
