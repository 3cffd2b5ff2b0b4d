#pragma once

#include "core/physics/physics.h"
#include "core/tasks/field/shunting.h"

namespace zoo {

class Crossing;

/// What a batch of robots senses, and how it is scored.
class Task {
public:
    virtual ~Task() = default;

    /// Called once a lane's robot has been put at its start.
    virtual void begin(const Physics& physics, int lane, const Start& start,
                       std::span<const float> genome) = 0;
    /// Called once for each step. Writes each sensor's signal, from about -1 to 1. `live` is 0 for those that
    /// are cut, and 1 for the rest: the caller zeroes their signals, and no other may depend on them.
    virtual void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) = 0;
    /// The score so far. Higher is better.
    virtual double score(const Physics& physics, int lane) const = 0;
    /// What search climbs: the score, with any hints that lead towards it.
    virtual double trainingScore(const Physics& physics, int lane) const { return score(physics, lane); }
    /// The lane's grid world, if the task has one. Its fate ends the trial.
    virtual const Crossing* crossing(int /*lane*/) const { return nullptr; }
};

/// What training rewards besides the score. Each adds to the one before.
enum class Training {
    Plain,
    Shaped, ///< Travelling, steps towards the goal, and staying on the ground.
    Steady  ///< Staying level.
};

/// Counts a robot's steps in the air and tilted. Creatures that leap end on their backs in long trials.
class Poise {
public:
    void watch(const Physics& physics, int lane, Training training);
    /// A training score, less what those steps cost. `step` is in s.
    double penalised(double score, double step) const;
    int stepsAstray() const { return m_stepsInTheAir + m_stepsTilted; }

private:
    int m_stepsInTheAir = 0;
    int m_stepsTilted = 0;
};

/// Writes the signals of the touch, angle and tilt sensors.
void senseBody(const Body& body, const Physics& physics, LaneArray& inputs);
/// Writes the signals of one lane's field sensors.
void senseField(const Body& body, const Readings& readings, const Landscape& landscape, const LaneArray& live,
                LaneArray& inputs, int lane);

} // namespace zoo
