#include "app/commands/commands.h"
#include "app/replaying.h"
#include "core/body/body_file.h"
#include "core/store/body_export.h"

#include <nlohmann/json.hpp>

#include <ostream>

namespace zoo {
namespace {

struct ConvertOptions {
    std::string body;
    Output output;
    bool json = false;
};

void convertBody(const ConvertOptions& options)
{
    const std::string& path = options.output.path;
    const std::shared_ptr<const Body> body = loadBody(options.body);
    saveBody(body, path, options.output.overwrite());
    printImportNotes(*body);
    printResult(options.json, {{"out", path}, {"notes", body->notes}}, "Wrote " + path);
}

} // namespace

void addConvertCommand(Command& program)
{
    auto options = std::make_shared<ConvertOptions>();
    Command command =
        program.subcommand("convert", "Write a body as TOML to edit, as URDF, or as MJCF for MuJoCo",
                           "agent-3 --out my-spider.toml");
    command.required("BODY", options->body, "A shipped body's name, or a TOML, URDF or MJCF file");
    command.output(options->output, "The .toml, .urdf or .xml file to write");
    command.json(options->json);
    command.action([options] { convertBody(*options); });
}

} // namespace zoo
