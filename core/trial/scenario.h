#pragma once

#include "core/trial/trial.h"

#include <optional>

namespace zoo {

/// A push from outside.
struct Shove {
    static constexpr double kDuration = 0.2; ///< s. In one step it would tear a light limb off.

    int step = 0;
    int link = 0;
    Eigen::Vector3d point;   ///< In the link's frame.
    Eigen::Vector3d impulse; ///< N·s, in world axes.

    bool operator==(const Shove&) const = default;
};

/// What works the motors: the brain, or nothing but the rest pose, or each motor in turn going to its stops.
enum class Drive { Brain, Hold, Sweep };
constexpr double kSweepSeconds = 2; ///< For each motor.

/// How a replay departs from the trial that was scored. With the experiment's standard start, the default
/// departs in nothing.
struct Scenario {
    std::vector<Cut> cuts;
    std::vector<Shove> shoves;
    Start start;
    std::optional<int> steps;
    Drive drive = Drive::Brain;

    int stepsUnder(const Settings& settings) const { return steps.value_or(settings.replaySteps()); }
    /// Whether a cut or shove comes after the trial has ended.
    bool outlasts(const Settings& settings) const;
    /// The same start and length, with no cuts or shoves.
    Scenario intact() const { return {.start = start, .steps = steps, .drive = drive}; }
    bool operator==(const Scenario&) const = default;
};

/// `start`, moved by too little to see: up to 2° of heading, 5 mm of height and 5 cm/s along the ground.
Start nudged(Start start, Random& random, double scale = 1);
Start nudged(Start start, int seed);

/// The number of steps nearest to `seconds`. Throws an InputError that begins with `where` if out of range.
int stepsIn(double seconds, const Settings& settings, const std::string& where);

/// Reads "T1,A2", "all", "none", or timed cuts such as "T1@2.5", in seconds.
std::vector<Cut> parseCuts(std::string_view text, const Experiment& experiment, const std::string& where);

/// The form that `parseCuts` reads.
std::string describeCuts(std::span<const Cut> cuts, const Experiment& experiment);

/// For captions: "T1,A2 cut, shoved", or nothing for an intact trial.
std::string describeDisturbance(const Scenario& scenario, const Experiment& experiment);

} // namespace zoo
