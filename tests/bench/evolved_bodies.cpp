// Evolves bodies, for the tables in docs/evolving-bodies.md.
// Usage: evolved_bodies FOLDER BODY no|size|shape CPU_SECONDS SEED [KEY=VALUE...]. The run is left in the
// folder.

#include "core/body/body_file.h"
#include "core/dissect/audit.h"
#include "core/evolve/evolution.h"
#include "core/store/documents.h"
#include "core/store/run_writer.h"

#include <fmt/format.h>

namespace {

using namespace zoo;

double cpuSecondsSoFar()
{
    return 1.0 * std::clock() / CLOCKS_PER_SEC;
}

/// Adds generations, ten at a time, until this much CPU time is spent. Returns the steps that they took.
int64_t evolveUntil(Run& run, double seconds)
{
    Settings& settings = run.experiment.settings;
    int64_t steps = 0;
    for (double last = 0; cpuSecondsSoFar() + last / 2 < seconds;) {
        const double before = cpuSecondsSoFar();
        settings.budget += 10;
        steps += evolve(run, 1).steps;
        last = cpuSecondsSoFar() - before;
    }
    return steps;
}

} // namespace

/// Half of the time goes on rough generations, as in a default run.
int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    if (argc < 6)
        return 2;
    ExperimentRequest request{loadBody(argv[2]),
                              {{"evolve_body", argv[3]},
                               {"seed", argv[5]},
                               {"generations", "0"},
                               {"rough_generations", "1000000"}}};
    for (const std::string& text : std::vector<std::string>(argv + 6, argv + argc))
        request.assignments.push_back({text.substr(0, text.find('=')), text.substr(text.find('=') + 1)});
    Run run = Run::begin(request.resolve());
    run.experiment.validate(argv[2]);

    evolveUntil(run, std::stod(argv[4]) / 2);
    run.experiment.settings.roughGenerations = run.experiment.settings.budget + 1;
    const double halfway = cpuSecondsSoFar();
    const int64_t fineSteps = evolveUntil(run, std::stod(argv[4]));
    const double seconds = cpuSecondsSoFar();
    const RunWriter writer(fmt::format("{}/{}-{}.zoorun", argv[1], run.experiment.fileStem(), argv[3]), run,
                           Overwrite::Yes);

    const Champion& champion = run.champion({}, argv[2]);
    const Experiment own = run.experimentOf(champion);
    fmt::print("{} {} seed {}: {:.2f} m, {}, {} parts, {} motors; {} generations in {:.0f} CPU s; {:.0f} "
               "thousand fine steps a second\n",
               argv[2], argv[3], argv[5], champion.fitness,
               verdictName(audit(own, champion.genome, 1).verdict), own.body->parts.size(),
               own.body->motors.size(), run.experiment.settings.budget, seconds,
               fineSteps / (seconds - halfway) / 1000);
}
