#include "core/lab/evaluator.h"

#include "core/physics/engines.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

namespace zoo {

struct Evaluator::Workers {
    /// One thread's engine and trial loop.
    struct Bench {
        std::unique_ptr<Physics> physics;
        TrialRunner runner;

        Bench(const Experiment& experiment, const Evaluator::MakePhysics& makePhysics)
            : physics(makePhysics()), runner(experiment, *physics)
        {
        }
    };

    tbb::task_arena arena;
    tbb::enumerable_thread_specific<Bench> benches;

    Workers(Experiment experiment, const MakePhysics& makePhysics, int threads)
        : arena(std::min(threads, availableThreads())), benches(std::move(experiment), makePhysics)
    {
    }
};

int availableThreads()
{
    return tbb::info::default_concurrency();
}

Evaluator::Evaluator(Experiment experiment, const MakePhysics& makePhysics, int threads)
    : m_workers(std::make_unique<Workers>(std::move(experiment), makePhysics, threads))
{
}

Evaluator::Evaluator(const Experiment& experiment, std::string_view engine, int threads)
    : Evaluator(
          experiment,
          [name = std::string(engine), experiment] {
              return makePhysics(name, experiment.body, experiment.world());
          },
          threads)
{
}

Evaluator::~Evaluator() = default;

std::optional<std::vector<Outcome>> Evaluator::evaluate(std::span<const Trial> trials, int steps,
                                                        const std::stop_token& stop,
                                                        const std::function<void()>& beside)
{
    std::vector<Outcome> outcomes(trials.size());
    const size_t lanes = m_workers->benches.local().physics->lanes();
    const TrialRunner::Watcher goOn = [&](int /*step*/) { return !stop.stop_requested(); };
    const auto runBatch = [&](size_t batch) {
        if (stop.stop_requested())
            return;
        const size_t first = batch * lanes;
        const std::span<const Trial> mine = trials.subspan(first, std::min(lanes, trials.size() - first));
        std::ranges::copy(m_workers->benches.local().runner.run(mine, steps, goOn), &outcomes[first]);
    };
    const size_t batches = (trials.size() + lanes - 1) / lanes;
    const auto runAll = [&] { tbb::parallel_for(size_t{0}, batches, runBatch, tbb::simple_partitioner()); };
    m_workers->arena.execute([&] {
        if (beside)
            tbb::parallel_invoke(runAll, beside);
        else
            runAll();
    });
    if (stop.stop_requested())
        return std::nullopt;
    return outcomes;
}

} // namespace zoo
