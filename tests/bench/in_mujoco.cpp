// How far each run's champion goes in MuJoCo, from the exported file untouched. Usage: in_mujoco RUN...

#include "core/analysis/statistics.h"
#include "core/store/run_reader.h"
#include "core/trial/evaluator.h"
#include "tests/bench/mujoco_world.h"

#include <fmt/format.h>

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape): a failure should be loud.
{
    using namespace zoo;
    constexpr int kStarts = 5;
    std::vector<double> shares;
    for (const char* path : std::span(argv + 1, argc - 1)) {
        const Run run = loadRun(path);
        const Champion& champion = run.champion({}, path);
        const Experiment& experiment = run.experiment;
        const std::vector<Trial> trials = trialsOf({&champion.genome, 1}, experiment.fixedStarts(kStarts));
        const auto median = [&](Evaluator&& evaluator) {
            return quantile(evaluator.score(trials, experiment.settings.steps), 0.5);
        };
        const double inOde = median({experiment, "ode", 1});
        const double inMujoco = median(
            {experiment,
             [&] { return makeMujocoWorld(*experiment.body, experiment.world(), MujocoSteps::AsExported); },
             1});
        shares.push_back(inMujoco / inOde);
        fmt::print("{}: {:.2f} in ODE, {:.2f} in MuJoCo, {:.0f}%\n", path, inOde, inMujoco,
                   100 * shares.back());
    }
    if (!shares.empty())
        fmt::print("The median champion keeps {:.0f}%\n", 100 * quantile(shares, 0.5));
}
