#pragma once

#include "core/physics/physics.h"
#include "core/tasks/field/shunting.h"

namespace zoo {

/// What training rewards besides the score. Each adds to the one before.
enum class Training {
    Plain,
    Shaped, ///< Travelling, steps towards the goal, and staying on the ground.
    Steady  ///< Staying level.
};

/// Counts a robot's steps in the air and tilted. Creatures that leap end on their backs in long trials.
class PosturePenalty {
public:
    void watch(const Physics& physics, int lane, Training training);
    /// A training score, less what those steps cost. `step` is in s.
    double penalised(double score, double step) const;
    int stepsAstray() const { return m_stepsInTheAir + m_stepsTilted; }

private:
    int m_stepsInTheAir = 0;
    int m_stepsTilted = 0;
};

/// Writes the signals of one lane's field sensors.
void senseField(const Body& body, const Readings& readings, const Landscape& landscape, const LaneArray& live,
                LaneArray& inputs, int lane);

} // namespace zoo
