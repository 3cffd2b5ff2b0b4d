// Evolves walkers and tests whether their champions are real, for the table in docs/performance.md.
// Usage: champions FOLDER FIRST_SEED LAST_SEED [BODY...]. The runs are left in the folder, for in_mujoco.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/dissect/audit.h"
#include "core/evolve/evolution.h"
#include "core/physics/engines.h"
#include "core/store/documents.h"
#include "core/store/run_writer.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>

namespace {

using namespace zoo;

double cpuSecondsToEvolve(Run& run)
{
    const std::clock_t began = std::clock();
    evolve(run, 1);
    return 1.0 * (std::clock() - began) / CLOCKS_PER_SEC;
}

/// m. The median in ODE over 16 starts that are new even to the champion's tests, with four times the
/// substeps.
double realDistance(Experiment experiment, const Genome& genome)
{
    constexpr int kUnseenSeeds = 1000;
    experiment.settings.substeps *= 4;
    std::vector<Trial> trials(16);
    for (int seed = kUnseenSeeds; Trial& trial : trials)
        trial = {genome, experiment.freshStart(seed++)};
    return quantile(Evaluator(experiment, kReferenceEngine, 1).score(trials, experiment.settings.steps), 0.5);
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    if (argc < 4)
        return 2;
    std::vector<std::string> bodies(argv + 4, argv + argc);
    for (int agent = 1; argc == 4 && agent <= 10; ++agent)
        bodies.push_back(fmt::format("agent-{}", agent));

    std::vector<double> logDistances;
    std::vector<double> logCosts;
    int kept = 0;
    fmt::print("body,seed,cpu_s,coarse_cpu_s,claimed_m,real_m,verdict\n");
    for (const std::string& name : bodies) {
        const std::shared_ptr<const Body> body = loadBody(name);
        Run coarse = Run::begin(ExperimentRequest{body, {{"preset", "coarse"}, {"seed", argv[2]}}}.resolve());
        const double coarseSeconds = cpuSecondsToEvolve(coarse);
        for (int seed = std::stoi(argv[2]); seed <= std::stoi(argv[3]); ++seed) {
            Run run = Run::begin(ExperimentRequest{body, {{"seed", std::to_string(seed)}}}.resolve());
            const double seconds = cpuSecondsToEvolve(run);
            const RunWriter writer(fmt::format("{}/{}.zoorun", argv[1], run.experiment.fileStem()), run,
                                   Overwrite::Yes);
            const Champion& champion = run.champion({}, name);
            const double real = realDistance(run.experiment, champion.genome);
            fmt::print("{},{},{:.1f},{:.1f},{:.2f},{:.2f},{}\n", body->name, seed, seconds, coarseSeconds,
                       champion.fitness, real,
                       verdictName(audit(run.experimentOf(champion), champion.genome, 1).verdict));
            std::fflush(stdout);
            logDistances.push_back(std::log(std::max(real, 0.01)));
            logCosts.push_back(std::log(seconds / coarseSeconds));
            kept += real >= 0.85 * champion.fitness ? 1 : 0;
        }
    }
    fmt::print(
        "Geometric means: {:.2f} m, in {:.2f} times a coarse run's CPU. {} of {} keep 85% of their claim.\n",
        std::exp(mean(logDistances)), std::exp(mean(logCosts)), kept, logDistances.size());
}
