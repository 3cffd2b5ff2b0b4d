#pragma once

#include "core/trial/experiment.h"

namespace zoo {

/// The least that ODE needs for a trial of one of the ten agents, with none of the lab's machinery: only the
/// spheres collide, there are no stops, and nothing is checked. Returns how far the root moved along X, in m.
double bareOdeTrial(const Experiment& experiment, const Genome& genome);

} // namespace zoo
