#include "app/commands/commands.h"
#include "app/evolving.h"
#include "app/replaying.h"
#include "core/support/input_error.h"

#include <fmt/format.h>

namespace zoo {
namespace {

struct ResumeOptions {
    std::string run;
    std::optional<std::string> generations;
    EvolvingOptions evolving;
};

void resumeRun(const ResumeOptions& options)
{
    RunWriter writer(options.run);
    Run run = loadRunWithNote(options.run);
    Settings& settings = run.experiment.settings;
    if (options.generations)
        findSetting("generations", "resume").assign(settings, *options.generations, "--generations");
    if (const auto reached = std::ssize(run.history) - 1; settings.generations < reached)
        throw InputError(
            "--generations",
            fmt::format("is {}, but {} has reached {}", settings.generations, options.run, reached),
            "Give the total that you want, not the number to add.");
    options.evolving.finish(run, writer, options.run);
}

} // namespace

void addResumeCommand(Command& program)
{
    auto options = std::make_shared<ResumeOptions>();
    Command command = program.subcommand("resume", "Finish a run that was stopped, or extend one",
                                         "spider.zoorun --generations 400");
    command.required("RUN", options->run, "The run file, which is updated in place");
    command.option("--generations", options->generations, "N", "The new total (default: as it was planned)");
    options->evolving.declare(command);
    command.action([options] { resumeRun(*options); });
}

} // namespace zoo
