// For each run file given: how much of its search score survives in ODE, whether its champion still walks
// from a nudged start, and how far it leaves the ground. The shipped examples are chosen from this table.

#include "core/analysis/statistics.h"
#include "core/store/run_reader.h"
#include "core/trial/recording.h"

#include <fmt/format.h>

namespace {

using namespace zoo;

/// m. The scores of `replay --seed 1` to `replay --seed 10`.
std::vector<double> nudgedScores(const Experiment& experiment, const Genome& genome)
{
    std::vector<double> scores;
    for (int seed = 1; seed <= 10; ++seed)
        scores.push_back(scoreTrial(experiment, genome, {.start = nudged({}, seed)}).fitness);
    return scores;
}

struct Flight {
    double share = 0;     ///< Of the frames, with every part clear of the ground.
    double clearance = 0; ///< m, at the most.
};

Flight flightOf(const Recording& trial)
{
    Flight flight;
    for (int frame = 1; frame < trial.frameCount(); ++frame) { // Every trial starts just above the ground.
        flight.share += trial.penetration(frame) < 0 ? 1.0 / (trial.frameCount() - 1) : 0;
        flight.clearance = std::max(flight.clearance, -trial.penetration(frame));
    }
    return flight;
}

void printRow(const std::string& file)
{
    const Run run = loadRun(file);
    const Experiment& experiment = run.experiment;
    const Champion& champion = run.champion({}, file);
    // The champion was chosen by its score in ODE, which flatters it. The search's last leader was not.
    const double leader = scoreTrial(experiment, run.population.genomes.front()).fitness;
    const std::vector<double> nudges = nudgedScores(experiment, champion.genome);
    const Flight flight = flightOf(*recordTrial(experiment, champion.genome));
    fmt::print("{},{},{:.3f},{:.5f},{:.5f},{:.3f},{:.3f},{:.3f},{:.4f}\n", experiment.body->name,
               experiment.settings.seed, champion.fitness, champion.fitness / champion.searchFitness,
               leader / run.population.fitness.front(), quantile(nudges, 0.5), quantile(nudges, 0),
               flight.share, flight.clearance);
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    fmt::print("body,seed,fitness,champion_kept,leader_kept,nudged_median,nudged_worst,airborne,clearance\n");
    for (const char* file : std::span(argv + 1, argc - 1))
        printRow(file);
}
