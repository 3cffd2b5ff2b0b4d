#pragma once

#include "core/dissect/typical.h"

namespace zoo {

/// How an injured creature found another gait in its map, by the trial and error of Cully, Clune, Tarapore &
/// Mouret (2015).
struct Recovery {
    static constexpr int kUsualTrials = 12;
    static constexpr int kMostTrials = 200;

    struct Attempt {
        int cell = 0;
        double fitness = 0; ///< In ODE. Recording the cell's genome in `scenario` gives exactly this.
        std::vector<double> predicted; ///< After it: the injured score of each of the map's elites, in order.
    };

    Experiment experiment; ///< The champion's.
    Scenario scenario;     ///< Of every attempt: the champion's start, with the injuries from the first step.
    std::vector<Attempt> attempts;
    int cell = 0; ///< Of those that were tried, the one that is believed best.
    /// The champion's own gait, in the same scenario, scored at least what is expected of that cell's.
    bool keepsOwnGait = false;

    // From the test starts.
    Spread intact;    ///< The champion,
    Spread damaged;   ///< the same with the injuries,
    Spread recovered; ///< and the gait that it ends with.
};

/// Tries at most `trials` of the map's gaits. Throws Cancelled, or an InputError that begins with `where` if
/// the run has no map or `trials` is out of range.
Recovery recover(const Run& run, Interventions injuries, int trials, int threads, const std::string& where,
                 const Progress& progress = {});

} // namespace zoo
