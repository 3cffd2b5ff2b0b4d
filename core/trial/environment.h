#pragma once

#include "core/physics/physics.h"

#include <memory>

namespace zoo {

/// The ending that counts towards passing a stage of a curriculum.
constexpr std::string_view kSolved = "solved";

constexpr std::string_view kFell = "fell";
constexpr std::string_view kTangled = "tangled";

/// The names are literals.
using NamedValues = std::vector<std::pair<std::string_view, double>>;

/// What a recording keeps of a task's own world, besides the physics. Only that task's code looks inside.
struct Snapshot {
    virtual ~Snapshot() = default;
};

/// A task at work on one batch of robots: what they sense, and how they are scored.
class Environment {
public:
    virtual ~Environment() = default;

    /// Called once a lane's robot has been put at its start.
    virtual void begin(const Physics& physics, int lane, const Start& start,
                       std::span<const float> genome) = 0;
    /// Called once for each step. Writes each sensor's signal, from about -1 to 1. `live` is 0 for those that
    /// are cut, and 1 for the rest: the caller zeroes their signals, and no other may depend on them.
    virtual void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) = 0;
    /// The score so far. Higher is better, and one that is not a number ranks last.
    virtual double score(const Physics& physics, int lane) const = 0;
    /// What search climbs: the score, with any hints that lead towards it.
    virtual double trainingScore(const Physics& physics, int lane) const { return score(physics, lane); }
    /// Why the lane's trial ends now, as a literal such as "drowned". Empty while it goes on.
    virtual std::string_view ending(int /*lane*/) const { return {}; }
    /// The first thing that has gone wrong, kFell or kTangled, whether or not that ends the trial.
    virtual std::string_view mishap(int /*lane*/) const { return {}; }
    /// Those of its task's measures that it has kept. `Task::keepMeasure` asks for more.
    virtual NamedValues measures(const Physics& /*physics*/, int /*lane*/) const { return {}; }
    /// Numbers that tell one behaviour from another, for the optimiser.
    virtual std::vector<float> descriptors(const Physics& /*physics*/, int /*lane*/) const { return {}; }
    /// A name for the lane's behaviour, as a literal such as "trot", where it gives descriptors.
    virtual std::string_view behaviour(int /*lane*/) const { return {}; }

    /// The activity of any neurons that it runs itself, which follow the brain's in the wiring.
    virtual Eigen::ArrayXf neurons(int /*lane*/) const { return {}; }
    /// The lane's world, or `last` if that has not changed.
    virtual std::shared_ptr<const Snapshot> snapshot(int /*lane*/,
                                                     const std::shared_ptr<const Snapshot>& last) const
    {
        return last;
    }
};

/// Writes the signals of the touch, angle and tilt sensors.
void senseBody(const Body& body, const Physics& physics, LaneArray& inputs);

} // namespace zoo
