#pragma once

#include "core/trial/trial.h"

namespace zoo {

/// What works the motors: the brain, or nothing but the rest pose, or each motor in turn going to its stops.
enum class Drive { Brain, Hold, Sweep };
constexpr double kSweepSeconds = 2; ///< For each motor.

/// How a replay departs from the trial that was scored. With the experiment's standard start, the default
/// departs in nothing.
struct Scenario {
    Interventions interventions;
    Start start;
    std::optional<int> steps;
    Drive drive = Drive::Brain;

    int stepsUnder(const Settings& settings) const { return steps.value_or(settings.replaySteps()); }
    /// The same start and length, with no interventions.
    Scenario intact() const { return {.start = start, .steps = steps, .drive = drive}; }
    /// Its own, and then the injuries that the setting `damage` gives its start.
    Interventions allInterventions(const Experiment& experiment) const;
    bool operator==(const Scenario&) const = default;
};

/// A scenario as a command line or a lesson words it. Lists of numbers have commas between them.
struct TrialRequest {
    std::optional<Assignment> cuts;
    std::vector<Assignment> shoves;
    std::optional<Assignment> place; ///< "X,Y" or "X,Y,HEADING"
    std::optional<Assignment> stage;
    std::optional<Assignment> puzzle; ///< A file's name.
    std::vector<Assignment> startOptions;
    std::optional<double> seconds;
    std::optional<int> seed; ///< Draws a fresh start, or nudges a given one.
    std::optional<Assignment> damage;

    /// Throws an InputError that begins with the wrong part's place, or else with `where`.
    Scenario resolve(const Experiment& experiment, const std::string& where) const;
};

/// Those of every task.
std::vector<StartOption> allStartOptions();

/// `start`, moved by too little to see: up to 2° of heading, 5 mm of height and 5 cm/s along the ground.
Start nudged(Start start, Random& random, double scale = 1);
Start nudged(Start start, int seed);

/// The number of steps nearest to `seconds`. Throws an InputError that begins with `where` if out of range.
int stepsIn(double seconds, const Settings& settings, const std::string& where);

} // namespace zoo
