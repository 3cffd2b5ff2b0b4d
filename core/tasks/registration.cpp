// The one place outside their folders that names the tasks.

#include "core/tasks/block/block_task.h"
#include "core/tasks/river/river_task.h"
#include "core/tasks/walk/walk_task.h"
#include "core/trial/catalogue.h"
#include "core/trial/experiment.h"

namespace zoo {

Catalogue& catalogue()
{
    static Catalogue known = [] {
        Catalogue shipped;
        shipped.add(makeWalkTask());
        shipped.add(makeBlockTask());
        shipped.add(makeRiverTask());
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
