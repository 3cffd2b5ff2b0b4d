#include "app/commands/commands.h"
#include "app/evolving.h"
#include "app/replaying.h"
#include "core/study/study.h"
#include "core/support/input_error.h"

#include <fmt/format.h>

namespace zoo {
namespace {

struct ResumeOptions {
    std::string run;
    std::optional<std::string> generations;
    std::optional<std::string> tournaments;
    EvolvingOptions evolving;
};

void resumeRun(const ResumeOptions& options)
{
    if ((options.generations || options.tournaments) && belongsToStudy(options.run))
        throw InputError(options.run, "is one of a study's runs, which must all be as long as each other",
                         "Extend a copy of it, or the whole study with: zoopraxis study --generations");
    if (options.generations && options.tournaments)
        refuseRivals({{"generations"}, {"tournaments", {}, "--tournaments"}});
    RunWriter writer(options.run);
    Run run = loadRunWithNote(options.run);
    Settings& settings = run.experiment.settings;
    if (options.generations)
        Assignment{"generations", *options.generations, "--generations"}.applyTo(settings);
    if (options.tournaments)
        Assignment{"tournaments", *options.tournaments, "--tournaments"}.applyTo(settings);
    if (const int reached = static_cast<int>(run.history.size()) - 1; settings.lastGeneration() < reached)
        throw InputError(options.run, "has reached " + settings.describeGeneration(reached),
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
    command.option("--tournaments", options->tournaments, "N", "The same, for a search by tournaments");
    options->evolving.declare(command);
    command.action([options] { resumeRun(*options); });
}

} // namespace zoo
