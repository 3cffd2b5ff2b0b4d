#include "core/dissect/race.h"

#include "core/support/input_error.h"
#include "core/trial/recording.h"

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

Entrant enterChampion(const Run& run, const std::string& runName, std::optional<int> generation)
{
    // The shipped examples go by their bodies' titles, and the window's own runs without their dates.
    const bool example = runName.find(':') != std::string::npos && !std::filesystem::exists(runName);
    const std::string stem = std::filesystem::path(runName).stem().string();
    const std::string own = run.experiment.fileStem();
    const std::string name = example ? run.experiment.title() : stem.ends_with(own) ? own : stem;
    const Champion& champion = run.champion(generation, runName);
    return {generation ? name + ", " + run.experiment.settings.describeGeneration(*generation) : name,
            run.experimentOf(champion), champion.genome, runName, generation};
}

std::vector<Entrant> enterGenerations(const Run& run, const std::string& runName)
{
    const int last = std::max(0, static_cast<int>(run.history.size()) - 1);
    std::vector<Entrant> entrants;
    for (const int generation : std::set{0, last / 20, last / 10 * 2, last / 2, last})
        entrants.push_back({run.experiment.settings.describeGeneration(generation),
                            run.experimentOf(run.champion({}, runName)),
                            run.champion(generation, runName).genome, runName, generation});
    return entrants;
}

std::vector<Entrant> scoredAlike(std::vector<Entrant> entrants)
{
    const auto formula = [](const Entrant& entrant) { return entrant.experiment.settings.fitness; };
    if (std::ranges::adjacent_find(entrants, std::not_equal_to(), formula) != entrants.end())
        for (Entrant& entrant : entrants)
            entrant.experiment.settings.fitness = Settings(entrant.experiment.settings.task).fitness;
    return entrants;
}

double raceDuration(std::span<const Entrant> entrants)
{
    double longest = 0;
    for (const Entrant& entrant : entrants)
        longest =
            std::max(longest, entrant.experiment.settings.replaySteps() * entrant.experiment.settings.step);
    return longest;
}

std::vector<std::shared_ptr<const Recording>> recordRace(std::span<const Entrant> entrants, double seconds,
                                                         const std::string& where)
{
    std::vector<std::shared_ptr<const Recording>> trials(entrants.size());
    tbb::parallel_for(size_t{0}, entrants.size(), [&](size_t lane) {
        const Experiment& experiment = entrants[lane].experiment;
        trials[lane] = recordTrial(
            experiment, entrants[lane].genome,
            {.start = experiment.standardStart(), .steps = stepsIn(seconds, experiment.settings, where)});
    });
    return trials;
}

} // namespace zoo
