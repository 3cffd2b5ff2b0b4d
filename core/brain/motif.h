#pragma once

#include <array>

namespace zoo {

/// The CTRNN that each central pattern generator begins as: a ring of three alike leaky neurons, which
/// oscillates while its drive is +1 and rests while it is -1:
///
///     timeConstant × dA/dt = −A + Σ weight × tanh(A of each neuron) + bias + gain × drive
struct Motif {
    static constexpr int kNeurons = 3;
    static constexpr std::array<float, kNeurons> kFirstState = {0.5F, -0.5F, 0};

    double timeConstant = 0; ///< s
    double self = 0;         ///< The weights from a neuron itself,
    double next = 0;         ///< from the one after it in the ring,
    double previous = 0;     ///< and from the one before.
    double bias = 0;
    double gain = 0;

    double weight(int from, int to) const
    {
        return std::array{self, next, previous}[(from - to + kNeurons) % kNeurons];
    }
};

} // namespace zoo
