#include "core/trial/evaluator.h"

#include "core/physics/engines.h"

#include <tbb/enumerable_thread_specific.h>
#include <tbb/info.h>
#include <tbb/parallel_for.h>
#include <tbb/parallel_invoke.h>
#include <tbb/task_arena.h>

namespace zoo {

struct Evaluator::Workers {
    /// One thread's engine and trial loop.
    struct Worker {
        std::unique_ptr<Physics> physics;
        TrialRunner runner;

        Worker(const Experiment& experiment, const Evaluator::MakePhysics& makePhysics)
            : physics(makePhysics()), runner(experiment, *physics)
        {
        }
    };

    std::optional<tbb::task_arena> arena; ///< None for the caller's.
    tbb::enumerable_thread_specific<Worker> each;

    Workers(Experiment experiment, const MakePhysics& makePhysics, int threads)
        : each(std::move(experiment), makePhysics)
    {
        if (threads != kCallersThreads)
            arena.emplace(std::min(threads, availableThreads()));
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

std::vector<Outcome> Evaluator::evaluate(std::span<const Trial> trials, int steps, const Progress& progress,
                                         const std::function<void()>& beside)
{
    TrialQueue queue(trials);
    const auto work = [&](int worker) {
        m_workers->each.local().runner.work(queue, steps, [&](int tick) {
            if (worker == 0 && tick % steps == 0 && progress.report)
                progress.report(1.0 * std::min<size_t>(queue.next, trials.size()) / trials.size());
            return !progress.stop.stop_requested();
        });
    };
    // Or an exception in the caller's own parallel loop would end these silently, with trials left undone.
    tbb::task_group_context allTrials(tbb::task_group_context::isolated);
    tbb::task_group_context both(tbb::task_group_context::isolated);
    const auto runAll = [&] {
        tbb::parallel_for(0, tbb::this_task_arena::max_concurrency(), work, tbb::simple_partitioner(),
                          allTrials);
    };
    const auto runBoth = [&] {
        if (beside)
            tbb::parallel_invoke(runAll, beside, both);
        else
            runAll();
    };
    if (m_workers->arena)
        m_workers->arena->execute(runBoth);
    else // Isolated, so that while this thread waits it does not take up another of the caller's long tasks.
        tbb::this_task_arena::isolate(runBoth);
    progress.reached(1);
    return std::move(queue.outcomes);
}

std::vector<double> Evaluator::score(std::span<const Trial> trials, int steps, const Progress& progress)
{
    std::vector<double> scores;
    std::ranges::transform(evaluate(trials, steps, progress), std::back_inserter(scores), &Outcome::fitness);
    return scores;
}

} // namespace zoo
