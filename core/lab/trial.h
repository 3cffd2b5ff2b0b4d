#pragma once

#include "core/lab/experiment.h"

#include <functional>

namespace zoo {

/// From this step on, a sensor feeds the brain 0.
struct Cut {
    int sensor = 0;
    int fromStep = 0;

    bool operator==(const Cut&) const = default;
};

struct Trial {
    std::span<const float> genome;
    Start start;
    std::span<const Cut> cuts;
};

struct Outcome {
    double fitness = 0;
    int steps = 0; ///< Fewer than were asked for if it diverged or was called off.
    bool diverged = false;
    double trainingFitness = 0; ///< See Task::trainingScore.
};

/// The one trial loop, for every engine, for search and for replay: sense, cut, think, step, score.
class TrialRunner {
public:
    /// Called before each step and after the last, once the brains have thought. False calls the trials off.
    using Watcher = std::function<bool(int step)>;

    TrialRunner(const Experiment& experiment, Physics& physics);

    /// Runs up to one trial for each of the engine's lanes.
    std::vector<Outcome> run(std::span<const Trial> trials, int steps, const Watcher& watcher);

    // The present values, for a watcher.
    const LaneArray& inputs() const { return m_inputs; } ///< After cuts.
    LaneArray neurons() const { return m_brain->neurons(); }
    const LaneArray& targets() const { return m_targets; } ///< rad
    double score(int lane) const { return m_task->score(m_physics, lane); }

private:
    void begin(std::span<const Trial> trials);
    void sense(std::span<const Trial> trials, int step);
    void think();

    std::shared_ptr<const Body> m_body;
    Physics& m_physics;
    std::unique_ptr<Task> m_task;
    std::unique_ptr<Brain> m_brain;
    LaneArray m_live; ///< 1 for each sensor, until it is cut.
    LaneArray m_inputs;
    LaneArray m_targets;
};

} // namespace zoo
