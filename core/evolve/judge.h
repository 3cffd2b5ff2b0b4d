#pragma once

#include "core/evolve/run.h"
#include "core/trial/evaluator.h"

namespace zoo {

/// Chooses each generation's leader among the search's elites, and scores it in ODE. The champion is the best
/// leader so far. It works on the caller's threads.
class Judge {
public:
    explicit Judge(const Experiment& experiment);

    /// Sets the generation's champion, and adds what choosing its leader cost. Throws Cancelled.
    void crown(Generation& generation, const Population& elites, const Generation* previous,
               const std::stop_token& stop);

private:
    Experiment m_experiment;
    Evaluator m_search;
    Evaluator m_ode;
    Genome m_lastLeader;
};

} // namespace zoo
