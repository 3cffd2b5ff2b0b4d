#pragma once

#include "core/trial/trial.h"

#include <optional>
#include <stop_token>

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

    /// The outcomes in the trials' order, or nothing if it was stopped. One of the threads calls `beside`, if
    /// there is one, before it joins the others; that happens even if the trials are stopped.
    std::optional<std::vector<Outcome>> evaluate(std::span<const Trial> trials, int steps,
                                                 const std::stop_token& stop = {},
                                                 const std::function<void()>& beside = {});

private:
    struct Workers; // Hides oneTBB, whose headers clash with Qt's keywords.
    std::unique_ptr<Workers> m_workers;
};

} // namespace zoo
