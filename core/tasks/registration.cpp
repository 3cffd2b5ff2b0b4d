// The one place outside their folders that names the tasks.

#include "core/search/map_elites.h"
#include "core/support/input_error.h"
#include "core/tasks/block/block_task.h"
#include "core/tasks/river/river_task.h"
#include "core/tasks/walk/body_search.h"
#include "core/tasks/walk/walk_descriptors.h"
#include "core/tasks/walk/walk_task.h"
#include "core/trial/catalogue.h"
#include "core/trial/experiment.h"

#include <fmt/format.h>

namespace zoo {

namespace {

CmaRace::Options raceOptions(const Experiment& experiment)
{
    const Settings& settings = experiment.settings;
    return {experiment.task().firstGuesses(experiment),
            settings.population,
            settings.seed,
            settings.whole("families"),
            settings.whole("heat_rounds"),
            settings.number("step_size"),
            experiment.task().roundsPerGeneration(settings)};
}

std::unique_ptr<Optimiser> makeCmaRace(const Experiment& experiment, SearchState state)
{
    if (evolvesBody(experiment.settings))
        return std::make_unique<BodySearch>(experiment, std::move(state));
    return std::make_unique<CmaRace>(raceOptions(experiment), std::move(state));
}

std::unique_ptr<Optimiser> makeMapElites(const Experiment& experiment, SearchState state)
{
    MapElites::Options options{raceOptions(experiment), experiment.task().descriptors(experiment),
                               experiment.settings.roughGenerations};
    return std::make_unique<MapElites>(std::move(options), std::move(state));
}

void requireMappable(const Experiment& experiment, const std::string& where)
{
    constexpr double kMostCells = 20'000;
    constexpr double kMostWeights = 1e7; // Each generation copies the map.
    if (experiment.settings.search != kMapSearch)
        return;
    const std::vector<Descriptor> descriptors = experiment.task().descriptors(experiment);
    if (descriptors.empty())
        throw InputError(where, "map-elites has no descriptors to make a map by",
                         "Use it for walking, with a body that has feet or with other descriptors.");
    double cells = 1;
    for (const Descriptor& descriptor : descriptors)
        cells *= descriptor.bins;
    if (const double most = std::min(kMostCells, kMostWeights / experiment.geneCount()); cells > most)
        throw InputError(where, fmt::format("a map of {:.0f} cells is over the limit of {:.0f}", cells, most),
                         "Lower bins, or use fewer descriptors.");
}

} // namespace

Catalogue& catalogue()
{
    static Catalogue known = [] {
        Catalogue shipped;
        shipped.add(makeWalkTask());
        shipped.add(makeBlockTask());
        shipped.add(makeRiverTask());
        shipped.add("cma-es", makeCmaRace);
        shipped.add(std::string(kMapSearch), makeMapElites);
        shipped.extend("walk", descriptorSettings());
        shipped.add(requireEvolvableBody);
        shipped.add(requireMappable);
        shipped.extend("walk", bodySettings());
        for (const bool blind : {false, true})
            shipped.add(blind ? "random" : "evolution",
                        [blind](const Experiment& experiment, SearchState state) {
                            return experiment.task().makeGa(experiment, std::move(state.population), blind);
                        });
        return shipped;
    }();
    return known;
}

} // namespace zoo
