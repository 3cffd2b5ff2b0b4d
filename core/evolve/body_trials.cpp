#include "core/evolve/body_trials.h"

#include "core/physics/engines.h"

#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>

namespace zoo {

std::vector<Outcome> tryOnBodies(const Experiment& experiment,
                                 std::span<const std::shared_ptr<const Body>> bodies,
                                 std::span<const Trial> trials, const std::stop_token& stop,
                                 const std::function<void()>& beside)
{
    std::vector<Outcome> outcomes(trials.size());
    const size_t each = trials.size() / bodies.size();
    const auto tryBody = [&](size_t index) {
        Experiment own = experiment;
        own.body = bodies[index];
        const std::unique_ptr<Physics> physics = makePhysics(own.settings.engine, own.body, own.world());
        std::ranges::move(TrialRunner(own, *physics)
                              .run(trials.subspan(index * each, each), own.settings.steps,
                                   [&](int /*step*/) { return !stop.stop_requested(); }),
                          std::span(outcomes).subspan(index * each).begin());
    };
    tbb::task_group_context whole(tbb::task_group_context::isolated); // As in Evaluator::evaluate.
    tbb::parallel_invoke([&] { tbb::parallel_for(size_t{0}, bodies.size(), tryBody); }, beside, whole);
    return outcomes;
}

} // namespace zoo
