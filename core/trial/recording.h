#pragma once

#include "core/trial/scenario.h"

#include "core/physics/terrain.h"
#include <atomic>
#include <stop_token>

namespace zoo {

/// One trial, frame by frame. Frame n is the moment after n steps.
///
/// One thread calls `record`, while any others may read the frames below `frameCount()`, which never change.
/// So a long trial can be watched while it is still being computed.
class Recording {
public:
    /// A row for each frame.
    using Table = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

    Recording(Experiment experiment, Genome genome, Scenario scenario = {});

    /// Runs the trial in ODE. Call it once.
    void record(const std::stop_token& stop = {});
    /// In its place, runs trials of one experiment and length on the batch stepper, for a crowd. They then
    /// have no torques, penetration or drift.
    static void recordTogether(std::span<const std::shared_ptr<Recording>> trials,
                               const std::stop_token& stop = {});

    const Experiment& experiment() const { return m_experiment; }
    const Body& body() const { return *m_experiment.body; }
    const Genome& genome() const { return m_genome; }
    const Scenario& scenario() const { return m_scenario; }
    const Terrain& terrain() const { return m_terrain; }

    int frameCount() const { return m_frameCount; }
    int plannedSteps() const { return m_scenario.stepsUnder(m_experiment.settings); }
    double step() const { return m_experiment.settings.step; } ///< s
    double duration() const; ///< s, as planned, or until its ending once that is known.
    double recordedTime() const { return (frameCount() - 1) * step(); } ///< s, so far.
    /// The recorded frame nearest to a time. There must be at least one.
    int frameAt(double seconds) const;
    /// Nothing until the trial has run to its end or diverged.
    std::optional<Outcome> outcome() const;

    Eigen::Isometry3d linkPose(int frame, int link) const;
    /// Between frames, for smooth slow motion. Beyond the last frame, that frame's.
    Eigen::Isometry3d linkPoseAt(double seconds, int link) const;
    Eigen::Isometry3d partPoseAt(double seconds, int part) const;
    Eigen::Vector3d centreOfMass(int frame) const;
    Eigen::Vector3d trackedPosition(int frame) const;
    bool touching(int frame, int part) const { return m_touching(frame, part); }
    bool hasField() const { return body().sensorCount(SensorKind::Field) > 0; }
    bool hasBlock() const { return m_hasBlock; }
    /// The link number that the block's poses are under.
    int blockLink() const { return static_cast<int>(body().links.size()); }
    /// The first frame in which the creature touched the block, if it has.
    std::optional<int> blockReached() const;
    /// The task's own world in a frame, if it has one. Frames between changes share it.
    const std::shared_ptr<const Snapshot>& snapshot(int frame) const { return m_snapshots[frame]; }
    /// Whether it has one. There must be a frame.
    bool hasOwnWorld() const { return snapshot(0) != nullptr; }

    /// "fell", "went nowhere" and the like. Empty if all went well, or it has not ended.
    std::string describeFailure() const;

    /// The scenario's, and any injuries that the settings give its start.
    const Interventions& interventions() const { return m_interventions; }
    bool isCut(int frame, int sensor) const;
    bool isLost(int frame, int link) const { return frame >= m_lostFrom[link]; }
    /// The parts that touch the ground in any frame so far: the rows of a footprint graph. Those with
    /// touch sensors come first.
    std::vector<int> groundedParts() const;

    const Table& inputs() const { return m_inputs; } ///< By sensor, as the brain got them: 0 once cut.
    const Table& neurons() const { return m_neurons; }
    const Table& targets() const { return m_targets; } ///< rad, by motor.
    const Table& angles() const { return m_angles; }   ///< rad, by joint axis.
    const Table& torques() const { return m_torques; } ///< N·m, by motor, in the step that led to the frame.
    std::string describeScore(double score) const { return m_experiment.settings.describeScore(score); }
    double score(int frame) const { return m_scores[frame]; }
    /// m. How deep the lowest part is in the ground; negative when the whole body is clear of it.
    double penetration(int frame) const { return m_penetration[frame]; }
    /// m. The widest gap in any joint.
    double jointDrift(int frame) const { return m_jointDrift[frame]; }

private:
    bool goesNowhere() const;
    void addFrame(int frame, const Physics& physics, const TrialRunner& runner, int lane);
    void end(const Outcome& outcome);

    Experiment m_experiment;
    Genome m_genome;
    Scenario m_scenario;
    bool m_hasBlock;
    Interventions m_interventions;
    std::vector<int> m_lostFrom; ///< The frame, for each link.
    Terrain m_terrain;

    Table m_poses; ///< For each link, its position and then its quaternion.
    Eigen::Array<bool, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor> m_touching;
    Table m_inputs, m_neurons, m_targets, m_angles, m_torques;
    Eigen::ArrayXd m_scores;
    std::vector<std::shared_ptr<const Snapshot>> m_snapshots;
    Eigen::ArrayXf m_penetration, m_jointDrift;
    Outcome m_outcome;
    std::atomic<int> m_frameCount = 0;
    std::atomic<int> m_blockReached = -1;
    std::atomic<bool> m_finished = false;
};

/// Records a whole trial on this thread.
std::shared_ptr<const Recording> recordTrial(const Experiment& experiment, const Genome& genome,
                                             const Scenario& scenario = {});

/// The same trial's outcome, without the memory that its frames take.
Outcome scoreTrial(const Experiment& experiment, const Genome& genome, const Scenario& scenario = {});

} // namespace zoo
