// The one place outside their folders that names the tasks.

#include "core/search/cma_race.h"
#include "core/tasks/block/block_task.h"
#include "core/tasks/river/river_task.h"
#include "core/tasks/walk/walk_task.h"
#include "core/trial/catalogue.h"
#include "core/trial/experiment.h"

namespace zoo {

namespace {

std::unique_ptr<Optimiser> makeCmaRace(const Experiment& experiment, SearchState state)
{
    const Settings& settings = experiment.settings;
    CmaRace::Options options{experiment.task().firstGuesses(experiment),
                             settings.population,
                             settings.seed,
                             settings.whole("families"),
                             settings.whole("heat_rounds"),
                             settings.number("step_size"),
                             experiment.task().roundsPerGeneration(settings)};
    return std::make_unique<CmaRace>(std::move(options), std::move(state));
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
