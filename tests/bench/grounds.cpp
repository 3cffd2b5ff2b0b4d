// The figures in docs/ground.md.
// Usage: grounds speed                                  What uneven ground costs the stepper.
//        grounds TERRAIN FIRST_SEED LAST_SEED BODY...   Whether evolving on it pays.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/physics/engines.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>

namespace {

using namespace zoo;

/// Steps in a CPU second, of work that returns how many it took.
template <class Work>
double stepRate(Work work)
{
    const std::clock_t began = std::clock();
    const int64_t steps = work();
    return 1.0 * steps * CLOCKS_PER_SEC / (std::clock() - began);
}

/// From starts that are new even to a champion's tests.
std::vector<Trial> unseenTrials(const Experiment& experiment, const Genome& genome, int count)
{
    constexpr int kUnseenSeeds = 1000;
    std::vector<Trial> trials(count);
    for (int seed = kUnseenSeeds; Trial& trial : trials)
        trial = {genome, experiment.freshStart(seed++)};
    return trials;
}

Experiment on(const std::string& terrain, Experiment experiment)
{
    experiment.settings.set("terrain", terrain);
    return experiment;
}

/// Shipped champions, which soon leave the clearing. The grounds take turns, and each keeps its best time.
void compareSpeeds()
{
    constexpr std::array kTerrains = {"flat", "rough", "steps"};
    std::array<std::vector<double>, kTerrains.size()> logShares;
    fmt::print("body,flat_steps_per_s,rough_share,steps_share\n");
    for (int agent = 1; agent <= 10; ++agent) {
        const Run run = loadRun(fmt::format("example:agent-{}", agent));
        std::array<double, kTerrains.size()> rates{};
        for (size_t turn = 0; turn < 3 * kTerrains.size(); ++turn) {
            const Experiment experiment = on(kTerrains[turn % kTerrains.size()], run.experiment);
            const std::vector<Trial> trials = unseenTrials(experiment, run.champion({}, "").genome, 128);
            Evaluator stepper(experiment, engineNames().front(), 1);
            double& rate = rates[turn % kTerrains.size()];
            rate = std::max(rate, stepRate([&] {
                                int64_t steps = 0;
                                for (const Outcome& outcome :
                                     stepper.evaluate(trials, experiment.settings.steps))
                                    steps += outcome.steps;
                                return steps;
                            }));
        }
        for (size_t index = 0; index < rates.size(); ++index)
            logShares[index].push_back(std::log(rates[index] / rates[0]));
        fmt::print("agent-{},{:.0f},{:.2f},{:.2f}\n", agent, rates[0], rates[1] / rates[0],
                   rates[2] / rates[0]);
    }
    fmt::print("Geometric means: rough ground keeps {:.2f} of the speed, and steps {:.2f}.\n",
               std::exp(mean(logShares[1])), std::exp(mean(logShares[2])));
}

/// m. The median in ODE.
double distanceOn(const std::string& terrain, const Run& run)
{
    const Experiment experiment = on(terrain, run.experiment);
    const std::vector<Trial> trials = unseenTrials(experiment, run.champion({}, "").genome, 16);
    return quantile(Evaluator(experiment, kReferenceEngine, 1).score(trials, experiment.settings.steps), 0.5);
}

void compareChampions(const std::string& terrain, int firstSeed, int lastSeed, std::span<char*> bodies)
{
    fmt::print("body,seed,evolved_on,steps_per_s,on_flat_m,on_{}_m\n", terrain);
    for (const char* name : bodies) {
        std::array<std::vector<double>, 2> onFlat, onTerrain,
            rates; // Evolved on flat ground, and on the terrain.
        int wins = 0;
        for (int seed = firstSeed; seed <= lastSeed; ++seed) {
            for (const int index : {0, 1}) {
                const std::string home = index == 0 ? "flat" : terrain;
                Run run = Run::begin(ExperimentRequest{
                    loadBody(name),
                    {{"seed", std::to_string(seed)},
                     {"terrain", home}}}.resolve());
                rates[index].push_back(stepRate([&] { return evolve(run, 1).steps; }));
                onFlat[index].push_back(distanceOn("flat", run));
                onTerrain[index].push_back(distanceOn(terrain, run));
                fmt::print("{},{},{},{:.0f},{:.2f},{:.2f}\n", name, seed, home, rates[index].back(),
                           onFlat[index].back(), onTerrain[index].back());
                std::fflush(stdout);
            }
            wins += onTerrain[1].back() > onTerrain[0].back() ? 1 : 0;
        }
        const auto median = [](const std::vector<double>& values) { return quantile(values, 0.5); };
        fmt::print("{}, medians: on {} ground {:.2f} m evolved there, {:.2f} m evolved on flat ({} wins of "
                   "{}); on flat "
                   "ground {:.2f} and {:.2f} m; the search keeps {:.2f} of its speed.\n",
                   name, terrain, median(onTerrain[1]), median(onTerrain[0]), wins, onTerrain[0].size(),
                   median(onFlat[1]), median(onFlat[0]), median(rates[1]) / median(rates[0]));
    }
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    if (argc == 2 && std::string_view(argv[1]) == "speed")
        compareSpeeds();
    else if (argc >= 5)
        compareChampions(argv[1], std::stoi(argv[2]), std::stoi(argv[3]), {argv + 4, argv + argc});
    else
        return 2;
}
