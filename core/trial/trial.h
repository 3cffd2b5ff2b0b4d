#pragma once

#include "core/trial/damage.h"

#include <atomic>
#include <functional>

namespace zoo {

struct Trial {
    std::span<const float> genome;
    Start start;
    std::span<const Intervention> interventions;
};

struct Outcome {
    double fitness = 0;
    int steps = 0; ///< Fewer than were asked for if it diverged, had an ending or was called off.
    bool diverged = false;
    double trainingFitness = 0; ///< See Environment::trainingScore.
    std::string_view ending;    ///< Empty unless its environment ended it.
    std::string_view mishap;
    std::vector<float> descriptors;
    std::string_view behaviour;
    NamedValues measures;
};

/// Each genome from each start, genome by genome.
std::vector<Trial> trialsOf(std::span<const Genome> genomes, std::span<const Start> starts);
/// The mean, unless any trial has no score.
double meanScore(std::span<const Outcome> outcomes, double Outcome::* score);

/// Trials that runners on any number of threads take in turn.
struct TrialQueue {
    explicit TrialQueue(std::span<const Trial> all) : trials(all), outcomes(all.size()) {}

    std::span<const Trial> trials;
    std::vector<Outcome> outcomes;
    std::atomic<size_t> next = 0;
};

/// The one trial loop, for every engine, for search and for replay: sense, think, intervene, step, score.
class TrialRunner {
public:
    /// Called before each step and after the last, once the brains have thought. False calls the trials off.
    using Watcher = std::function<bool(int step)>;

    TrialRunner(const Experiment& experiment, Physics& physics);

    /// Runs trials until the queue is empty. As each ends, its lane takes the next.
    void work(TrialQueue& queue, int steps, const Watcher& watcher);
    /// The same, alone.
    std::vector<Outcome> run(std::span<const Trial> trials, int steps, const Watcher& watcher);

    // For a caller that keeps the loop itself, and takes the brain's place. The physics must have been reset.
    /// The trial and its outcome must last until the lane begins again.
    void restart(int lane, const Trial& trial, Outcome& outcome);
    void sense();
    /// One step, with a command from -1 to 1 for each motor.
    void drive(const LaneArray& commands);

    // The present values, for a watcher.
    const LaneArray& inputs() const { return m_inputs; } ///< After cuts.
    Eigen::ArrayXf neurons(int lane) const;              ///< As the wiring numbers them.
    const Environment& environment() const { return *m_environment; }
    const LaneArray& targets() const { return m_targets; } ///< rad
    LaneArray& targets() { return m_targets; }             ///< A watcher may overrule the brain.
    double score(int lane) const { return m_environment->score(m_physics, lane); }

private:
    /// Both are null while it is idle.
    struct Lane {
        const Trial* trial = nullptr;
        Outcome* outcome = nullptr;
    };

    bool busy() const;
    bool refill(TrialQueue& queue);
    void beginAll();
    void begin(int lane, const Trial& trial);
    void beginInterventions(int lane);
    void intervene(int lane, const Intervention& begun);
    void addClockAndNoise(int lane);
    void think();
    void aim();
    void shove(int lane);
    void step();
    void finish(int lane);

    std::shared_ptr<const Body> m_body;
    Physics& m_physics;
    std::unique_ptr<Environment> m_environment;
    std::unique_ptr<Brain> m_brain;
    std::vector<Lane> m_lanes;
    DamagePlan m_damage;
    std::vector<Interventions> m_drawn; ///< For each lane: the injuries that the settings give its trial.
    double m_step;                      ///< s
    float m_sensorNoise;
    std::vector<std::pair<std::minstd_rand, Gaussian<float>>> m_noises; ///< For each lane.
    LaneArray m_live; ///< 1 for each sensor, until it is cut or lost.
    LaneArray m_inputs;
    LaneArray m_targets;
};

} // namespace zoo
