#pragma once

#include "core/physics/physics.h"

namespace zoo {

/// What a batch of robots senses, and how it is scored.
class Task {
public:
    virtual ~Task() = default;

    /// Called once the physics has been reset to these starts.
    virtual void begin(const Physics& physics, std::span<const Start> starts) = 0;
    /// Writes each sensor's signal, from -1 to 1.
    virtual void sense(const Physics& physics, LaneArray& inputs) = 0;
    /// The score so far. Higher is better.
    virtual double score(const Physics& physics, int lane) const = 0;
};

} // namespace zoo
