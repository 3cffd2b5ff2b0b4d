#pragma once

#include "core/evolve/run.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"

namespace zoo {

/// The median of some scores, and their 10th and 90th percentiles.
struct Spread {
    double median = 0;
    double low = 0;
    double high = 0;

    static Spread of(const std::vector<double>& scores);
};

/// The test starts, and more like them if they are under 16. For a scenario with a start of its own, or a
/// shove, they are nudged copies of its start.
std::vector<Start> matchedStarts(const Experiment& experiment, const Scenario& scenario);

/// On the fastest engine, for statistics over many starts.
Evaluator batchEvaluator(const Experiment& experiment, int threads);

/// A champion's median from starts that had no part in choosing it. It is computed if the run has no tests.
double testedFitness(const Run& run, const Champion& champion, int threads);

/// "The champion fell.", and a line of advice. Empty if its trial went well.
std::string adviseOn(const Recording& trial);

} // namespace zoo
