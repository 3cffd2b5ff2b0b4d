#include "core/dissect/race.h"

#include "core/dissect/crowd.h"
#include "core/support/input_error.h"
#include "core/support/parallel.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

#include <filesystem>
#include <set>

namespace zoo {

void requireRoomInRace(size_t entrants)
{
    if (entrants > kMostEntrants)
        throw InputError("race", fmt::format("{} entrants are over the limit of {}", entrants, kMostEntrants),
                         "Choose fewer.");
}

std::string Entrant::label() const
{
    const Settings& settings = experiment.settings;
    return fitness && settings.testTrials > 0
               ? fmt::format("{} ({})", name, settings.describeTypical(*fitness))
               : name;
}

Entrant enterChampion(const Run& run, const std::string& runName, std::optional<int> generation)
{
    // The shipped examples go by their bodies' titles, and the window's own runs without their dates.
    const bool example = runName.contains(':') && !std::filesystem::exists(runName);
    const std::string stem = std::filesystem::path(runName).stem().string();
    const std::string own = run.experiment.fileStem();
    const std::string name = example ? run.experiment.title() : stem.ends_with(own) ? own : stem;
    const Champion& champion = run.champion(generation, runName);
    return {generation ? name + ", " + run.experiment.settings.describeGeneration(*generation) : name,
            run.experimentOf(champion),
            champion.genome,
            runName,
            generation,
            champion.fitness};
}

std::vector<Entrant> enterGenerations(const Run& run, const std::string& runName)
{
    std::vector<Entrant> entrants;
    for (const int generation : milestones(run, 5)) {
        Entrant& entrant = entrants.emplace_back(enterChampion(run, runName, generation));
        entrant.name = run.experiment.settings.describeGeneration(generation);
        if (run.experiment.body->sensorCount(SensorKind::Field) > 0) // All climb one landscape.
            entrant.experiment = run.experimentOf(run.champion({}, runName));
    }
    return entrants;
}

std::vector<Heat> planRace(const std::vector<Entrant>& entrants, std::optional<double> seconds)
{
    double longest = 0;
    std::set<std::string> formulas;
    for (const Entrant& entrant : entrants) {
        const Settings& settings = entrant.experiment.settings;
        longest = std::max(longest, settings.replaySteps() * settings.step);
        formulas.insert(settings.fitness);
    }
    std::vector<Heat> heats;
    for (Entrant entrant : entrants) {
        Settings& settings = entrant.experiment.settings;
        if (const std::string usual = Settings(settings.task).fitness;
            formulas.size() > 1 && std::exchange(settings.fitness, usual) != usual)
            entrant.fitness.reset();
        const int steps =
            std::clamp<long>(std::lround(seconds.value_or(longest) / settings.step), 1, kMostSteps);
        heats.push_back({entrant, {entrant.interventions, entrant.experiment.standardStart(), steps}});
    }
    return heats;
}

std::vector<std::shared_ptr<const Recording>> recordRace(std::span<const Heat> heats)
{
    std::vector<std::shared_ptr<const Recording>> trials(heats.size());
    tbb::parallel_for(size_t{0}, heats.size(), [&](size_t lane) {
        const auto& [entrant, scenario] = heats[lane];
        trials[lane] = recordTrial(entrant.experiment, entrant.genome, scenario);
    });
    return trials;
}

std::vector<TestedTrial> recordTested(const Run& run, int count, const std::function<Champion(int)>& test,
                                      const Progress& progress)
{
    std::vector<TestedTrial> trials(count);
    forEachInParallel(count, progress, [&](int index) {
        const Champion tested = test(index);
        const Experiment experiment = run.experimentOf(tested);
        trials[index] = {tested.fitness,
                         recordTrial(experiment, tested.genome, {.start = experiment.standardStart()})};
    });
    return trials;
}

} // namespace zoo
