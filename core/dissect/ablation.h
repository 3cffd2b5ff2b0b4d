#pragma once

#include "core/dissect/typical.h"

namespace zoo {

/// What some cuts, or injuries, do to a brain's score.
struct Ablation {
    Interventions cuts;
    Spread spread;        ///< From the matched starts.
    bool matters = false; ///< Whether that is more than a nudge would do.
    double fitness = 0;   ///< From the scenario's own start. Only `ablate` sets it.

    bool injures() const { return std::ranges::any_of(cuts, &Intervention::isInjury); }
    /// "T1,A2", "jam:M1" or "none".
    std::string describe(const Experiment& experiment) const
    {
        return injures() ? describeDamage(cuts, experiment) : describeCuts(cuts, experiment);
    }
};

/// The rows of an ablation table, unscored: intact, each single cut, each pair and all cuts.
std::vector<Ablation> plannedAblations(int sensors);

/// Those rows, scored in the batch stepper from the matched starts of `scenario`, and for its length.
std::vector<Ablation> measureCuts(const Experiment& experiment, const Genome& genome,
                                  const Scenario& scenario, int threads, const Progress& progress = {});

/// The same for injuries: the intact row, and then one for each of `possibleInjuries`.
std::vector<Ablation> measureInjuries(const Experiment& experiment, const Genome& genome,
                                      const Scenario& scenario, int threads, const Progress& progress = {});

enum class Ablated { Sensors, Injuries };

/// Either table, and each row's trial from the scenario's own start: in ODE, unless the body is large.
std::vector<Ablation> ablate(const Experiment& experiment, const Genome& genome, const Scenario& scenario,
                             int threads, const Progress& progress = {}, Ablated what = Ablated::Sensors);

/// What a scenario's own cuts, injuries and shoves do, measured in the same way.
struct Effect {
    Spread intact;
    Spread changed;
    bool matters = false;

    /// "typically 2.10 m, against 4.00 m intact (−48%): more than a nudge would do"
    std::string describe(const Settings& settings) const;
};

Effect measureEffect(const Experiment& experiment, const Genome& genome, const Scenario& scenario,
                     int threads, const Progress& progress = {});

} // namespace zoo
