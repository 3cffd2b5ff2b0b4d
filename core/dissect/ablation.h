#pragma once

#include "core/support/progress.h"
#include "core/trial/scenario.h"

namespace zoo {

struct Ablation {
    Interventions cuts;
    double fitness = 0;
};

/// The rows of an ablation table, unscored.
std::vector<Ablation> plannedAblations(int sensors);

/// Scores a genome in ODE intact, with each single cut, with each pair and with all cuts, in that order.
/// Every trial has the start and length of `scenario`.
std::vector<Ablation> ablate(const Experiment& experiment, const Genome& genome, const Scenario& scenario,
                             int threads, const Progress& progress = {});

} // namespace zoo
