#include "app/evolving.h"

#include "app/terminal.h"
#include "core/dissect/typical.h"
#include "core/evolve/evolution.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {

void EvolvingOptions::declare(Command& command)
{
    command.option("--threads", threads, "N",
                   "How many to use (default: all cores). It never changes the result");
    command.json(json);
}

int EvolvingOptions::threadCount() const
{
    if (threads == 0)
        throw InputError("--threads", "is 0", "Give 1 or more, or leave it out to use all cores.");
    return threads.value_or(availableThreads());
}

void EvolvingOptions::finish(Run& run, RunWriter& writer, const std::string& fileName) const
{
    const Settings& settings = run.experiment.settings;
    const std::string note = run.experiment.engineNote();
    if (!note.empty())
        fmt::print(stderr, "zoopraxis: {}\n", note);
    const int total = settings.lastGeneration();
    const int totalUnits = total * settings.unitsPerGeneration();
    const auto began = std::chrono::steady_clock::now();
    Effort effort;
    {
        ProgressBar bar;
        const auto report = [&](const Generation& generation, double secondsLeft) {
            bar.show((generation.index + 1.0) / (total + 1),
                     fmt::format("{} of {}, champion {}, {} left",
                                 settings.describeGeneration(generation.index), totalUnits,
                                 settings.describeTypical(generation.champion->fitness),
                                 describeDuration(secondsLeft)));
        };
        effort = writer.evolve(run, threadCount(), report, stopOnInterrupt(), [](const std::string& news) {
            fmt::print(stderr, "\nzoopraxis: {}\n", news);
        });
    }
    if (!run.finished())
        throw std::runtime_error(
            fmt::format("stopped and saved. Carry on with: zoopraxis resume {}", fileName));

    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    const Champion& champion = run.champion({}, fileName);
    const double tested = testedFitness(run, champion, threadCount());
    const Experiment shown = run.experimentOf(champion);
    const auto trial = recordTrial(shown, champion.genome, {.start = shown.standardStart()});
    const std::string failure = trial->describeFailure();
    Json result = {{"best_fitness", champion.fitness},
                   {"tested_fitness", tested},
                   {"failure", failure.empty() ? Json() : Json(failure)},
                   {"search_fitness", champion.searchFitness},
                   {"generations", total},
                   {"engine", run.experiment.engineUsed()},
                   {"engine_note", note.empty() ? Json() : Json(note)},
                   {"evaluations", effort.evaluations},
                   {"steps", effort.steps},
                   {"diverged", effort.diverged},
                   {"seconds", seconds},
                   {"champion", champion.genome}};
    std::string stages;
    if (const std::vector<std::string> names = run.experiment.curriculum().stages; !names.empty()) {
        const Generation& last = run.history.back();
        result["stage"] = names[last.stage];
        result["solved_share"] = last.solved;
        stages = fmt::format("\nThe population reached the {} stage, and solves {:.0f}% of its worlds.",
                             names[last.stage], 100 * last.solved);
    }
    if (run.map) {
        result.update({{"cells", run.map->cellCount()}, {"cells_filled", run.map->elites.size()}});
        stages += fmt::format("\nIts map has a gait in {} of {} cells.", run.map->elites.size(),
                              run.map->cellCount());
    }
    if (const Body& body = *shown.body; champion.creature) {
        result.update({{"parts", body.parts.size()}, {"motors", body.motors.size()}});
        stages += fmt::format(
            "\nIts body has {} parts and {} motors. Save it with: zoopraxis convert RUN --out FILE.toml",
            body.parts.size(), body.motors.size());
    }
    const std::string untested =
        settings.testTrials > 0
            ? ""
            : fmt::format(" ({} as it was chosen)", settings.describeScore(champion.fitness));
    printResult(
        json, result,
        fmt::format(
            "{} trials in {:.1f} s; {} diverged. Saved in {}{}{}\n{}: typically {}{}, found at {} of {}.",
            effort.evaluations, seconds, effort.diverged, fileName, stages,
            failure.empty() ? "" : "\n" + adviseOn(*trial), run.experiment.body->name,
            settings.describeScore(tested), untested, settings.describeGeneration(champion.generation),
            totalUnits));
}

} // namespace zoo
