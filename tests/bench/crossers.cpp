// Judges a river champion in ODE, in worlds that evolution never saw, for the table in docs/river.md.
// Usage: crossers WORLDS RUN

#include "core/store/run_reader.h"
#include "core/tasks/river/crossing.h"
#include "core/tasks/river/stages.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    using namespace zoo;
    constexpr int kUnseenSeeds = 5000; // Candidates for the example were compared on seeds below this.
    if (argc != 3)
        return 2;
    Run run = loadRun(argv[2]);
    for (const std::string& name : stageNames()) {
        run.experiment.stage = run.experiment.curriculum().stageNamed(name, "");
        std::vector<Trial> trials(std::stoi(argv[1]));
        for (int world = 0; world < std::ssize(trials); ++world)
            trials[world] = {run.champion({}, "").genome, run.experiment.freshStart(kUnseenSeeds + world)};
        const std::vector<Outcome> outcomes = Evaluator(run.experiment, "ode", availableThreads())
                                                  .evaluate(trials, run.experiment.settings.steps);
        fmt::print("{}:", name);
        for (const Fate fate : {Fate::Solved, Fate::Trapped, Fate::Drowned, Fate::GaveUp, Fate::Going})
            fmt::print(
                "  {} {}",
                std::ranges::count(outcomes, fate == Fate::Going ? "" : fateName(fate), &Outcome::ending),
                fateName(fate));
        fmt::print("\n");
    }
}
