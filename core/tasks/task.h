#pragma once

#include "core/physics/physics.h"

namespace zoo {

/// What a batch of robots senses, and how it is scored.
class Task {
public:
    virtual ~Task() = default;

    /// Called once the physics has been reset to these starts.
    virtual void begin(const Physics& physics, std::span<const Start> starts) = 0;
    /// Called once for each step. Writes each sensor's signal, from about -1 to 1. `live` is 0 for those that
    /// are cut, and 1 for the rest: the caller zeroes their signals, and no other may depend on them.
    virtual void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) = 0;
    /// The score so far. Higher is better.
    virtual double score(const Physics& physics, int lane) const = 0;
    /// What search climbs: the score, with any hints that lead towards it.
    virtual double trainingScore(const Physics& physics, int lane) const { return score(physics, lane); }
};

/// Writes the signals of the touch and angle sensors.
void senseBody(const Body& body, const Readings& readings, LaneArray& inputs);

} // namespace zoo
