#pragma once

#include "core/support/progress.h"
#include "core/trial/trial.h"

namespace zoo {

/// How many threads this process may usefully run.
int availableThreads();
/// In place of a number of threads: whichever of the caller's oneTBB arena are free.
constexpr int kCallersThreads = 0;

/// Runs many trials, with a batch of lanes on each thread. No outcome depends on the number of threads.
class Evaluator {
public:
    using MakePhysics = std::function<std::unique_ptr<Physics>()>;

    Evaluator(Experiment experiment, const MakePhysics& makePhysics, int threads);
    /// With a registered engine.
    Evaluator(const Experiment& experiment, std::string_view engine, int threads);
    ~Evaluator();

    /// The outcomes in the trials' order. Throws Cancelled. One of the threads calls `beside`, if
    /// there is one, before it joins the others.
    std::vector<Outcome> evaluate(std::span<const Trial> trials, int steps, const Progress& progress = {},
                                  const std::function<void()>& beside = {});
    /// Their `fitness` alone.
    std::vector<double> score(std::span<const Trial> trials, int steps, const Progress& progress = {});

private:
    struct Workers; // Hides oneTBB, whose headers clash with Qt's keywords.
    std::unique_ptr<Workers> m_workers;
};

} // namespace zoo
