#pragma once

#include "core/trial/experiment.h"

namespace zoo {

/// Digests, joined by hyphens, of how this build on this machine draws random numbers and simulates: in ODE
/// and in the experiment's engine, with its kind of contacts; in the maths library; and with the block, if it
/// has one. Where two agree, a seed gives the same run on both. Runs that began before format 4 hold only the
/// first two.
std::string arithmeticFingerprint(const Experiment& experiment);

} // namespace zoo
