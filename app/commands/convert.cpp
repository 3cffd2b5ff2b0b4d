#include "app/commands/commands.h"
#include "app/replaying.h"
#include "core/body/body_file.h"
#include "core/store/body_export.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <ostream>

namespace zoo {
namespace {

struct ConvertOptions {
    std::string body;
    std::optional<int> generation;
    Output output;
    bool json = false;
};

/// Says on stderr what of its world no body's file can hold.
std::shared_ptr<const Body> championsBody(const ConvertOptions& options)
{
    const Run run = loadRun(options.body);
    const Experiment experiment = run.experimentOf(run.champion(options.generation, options.body));
    std::shared_ptr<const Body> body = bodyWithSettings(experiment);
    for (const Assignment& change : Experiment{body, experiment.settings}.changes())
        if (findSetting(change.key, {}).changesAReplay())
            fmt::print(stderr, "zoopraxis: a body's file cannot hold the run's {}={}, so that is left out.\n",
                       change.key, change.text);
    return body;
}

void convertBody(const ConvertOptions& options)
{
    const std::string& path = options.output.path;
    const bool isRun = isExample(options.body) ||
                       (std::filesystem::is_regular_file(options.body) && isDatabase(options.body));
    if (options.generation && !isRun)
        throw InputError("--generation", "is given with a body, not a run", "Leave it out.");
    const std::shared_ptr<const Body> body = isRun ? championsBody(options) : loadBody(options.body);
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
    command.required("BODY", options->body,
                     "A shipped body's name; a TOML, URDF or MJCF file; or a run, for its champion's body");
    command.option("--generation", options->generation, "N",
                   "Of a run: take the champion as of this generation (default: the last)");
    command.output(options->output, "The .toml, .urdf or .xml file to write");
    command.json(options->json);
    command.action([options] { convertBody(*options); });
}

} // namespace zoo
