#include "app/commands/commands.h"
#include "core/body/body_file.h"
#include "core/body/mjcf.h"
#include "core/lab/experiment.h"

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
    const bool toml = requireExtension(path, {".toml", ".xml"}) == ".toml";
    const std::shared_ptr<const Body> body = loadBody(options.body);
    writeFile(path, options.output.overwrite(), [&](std::ostream& stream) {
        const Settings usual(taskFor(*body));
        if (toml)
            stream << body->source;
        else
            writeMjcf(stream, *body,
                      {usual.step, usual.gravity, usual.friction, usual.motorTorque, usual.motorGain});
    });
    printResult(options.json, {{"out", path}}, "Wrote " + path);
}

} // namespace

void addConvertCommand(Command& program)
{
    auto options = std::make_shared<ConvertOptions>();
    Command command = program.subcommand("convert", "Write a body as TOML to edit, or as MJCF for MuJoCo",
                                         "agent-3 --out my-spider.toml");
    command.required("BODY", options->body, "A shipped body's name, or a body file");
    command.output(options->output, "The .toml or .xml file to write");
    command.json(options->json);
    command.action([options] { convertBody(*options); });
}

} // namespace zoo
