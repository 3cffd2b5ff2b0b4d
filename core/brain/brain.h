#pragma once

#include "core/brain/wiring.h"
#include "core/support/lanes.h"

namespace zoo {

/// The controllers of a batch of robots. Each lane has its own genome and memory.
class Brain {
public:
    virtual ~Brain() = default;

    virtual int geneCount() const = 0;
    virtual Wiring wiring() const = 0;

    /// Gives a lane a genome, and wipes its memory and its lesions.
    virtual void load(int lane, std::span<const float> genome) = 0;
    /// Holds one of the inner neurons at 0.
    virtual void silence(int lane, int neuron) = 0;
    /// One step: from sensor signals to a command for each motor, all from -1 to 1.
    virtual void think(const LaneArray& inputs, LaneArray& commands) = 0;
    /// The activity of the inner neurons.
    virtual LaneArray neurons() const = 0;
};

} // namespace zoo
