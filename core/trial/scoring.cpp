#include "core/trial/scoring.h"

namespace zoo {

std::vector<double> scoreWithProgress(Evaluator& evaluator, std::span<const Trial> trials, int steps,
                                      const Progress& progress)
{
    const size_t helping = 2 * static_cast<size_t>(availableThreads());
    std::vector<double> scores;
    while (scores.size() < trials.size()) {
        const auto next = trials.subspan(scores.size(), std::min(helping, trials.size() - scores.size()));
        for (const Outcome& outcome :
             evaluator.evaluate(next, steps, progress.stop).value_or(std::vector<Outcome>()))
            scores.push_back(outcome.fitness);
        progress.reached(1.0 * scores.size() / trials.size());
    }
    return scores;
}

} // namespace zoo
