#pragma once

#include "core/brain/motif.h"

namespace zoo {

/// What one neuron of a motif does over 10 s at a steady drive, once it has settled.
struct MotifResponse {
    double powerAtOneHertz = 0; ///< The variance of its output that lies at exactly 1 Hz,
    double otherPower = 0;      ///< and at every other frequency.

    double variance() const { return powerAtOneHertz + otherPower; }
    double purity() const { return variance() > 0 ? powerAtOneHertz / variance() : 0; }
};

/// Measured in a real hybrid network, with this step in s.
MotifResponse measureMotif(const Motif& motif, double drive, double step);

/// The paper's pre-evolution: a pure 1 Hz tone when driven, and silence when not. Values are rounded to three
/// places, so that the motif can be written down exactly.
Motif evolveMotif(int seed, double step);

} // namespace zoo
