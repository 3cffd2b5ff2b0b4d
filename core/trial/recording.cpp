#include "core/trial/recording.h"

#include "core/body/limbs.h"
#include "core/physics/engines.h"
#include "core/physics/ode/ode_world.h"

namespace zoo {
namespace {

constexpr int kPoseColumns = 7;

Eigen::Vector3d positionIn(const Recording::Table& poses, int frame, int link)
{
    return Eigen::Vector3f(&poses(frame, link * kPoseColumns)).cast<double>();
}

Eigen::Quaterniond attitudeIn(const Recording::Table& poses, int frame, int link)
{
    return Eigen::Quaternionf(&poses(frame, link * kPoseColumns + 3)).cast<double>();
}

void driveWithoutBrain(const Body& body, Drive drive, double seconds, LaneArray& targets)
{
    targets = 0;
    const auto motor = static_cast<int>(seconds / kSweepSeconds);
    if (drive != Drive::Sweep || motor >= targets.rows())
        return;
    const JointAxis& axis = body.axes[body.motors[motor]];
    const double share = std::clamp(3 * std::sin(2 * std::numbers::pi * seconds / kSweepSeconds), -1.0,
                                    1.0); // It lingers at the stops.
    targets(motor, 0) = static_cast<float>(share > 0 ? share * axis.high : -share * axis.low);
}

Outcome play(TrialRunner& runner, const Experiment& experiment, const Genome& genome,
             const Scenario& scenario, const TrialRunner::Watcher& watcher)
{
    const Settings& settings = experiment.settings;
    const Trial trial{genome, scenario.start, scenario.interventions};
    const auto driveAndWatch = [&](int step) {
        if (scenario.drive != Drive::Brain)
            driveWithoutBrain(*experiment.body, scenario.drive, step * settings.step, runner.targets());
        return watcher(step);
    };
    return runner.run({&trial, 1}, scenario.stepsUnder(settings), driveAndWatch).front();
}

} // namespace

Recording::Recording(Experiment experiment, Genome genome, Scenario scenario)
    : m_experiment(std::move(experiment)),
      m_genome(std::move(genome)),
      m_scenario(std::move(scenario)),
      m_hasBlock(m_experiment.world().block),
      m_interventions(m_scenario.allInterventions(m_experiment)),
      m_lostFrom(body().links.size(), std::numeric_limits<int>::max()),
      m_terrain(m_experiment.world().relief, m_scenario.start)
{
    for (const Intervention& done : m_interventions)
        for (const int link : done.lose() ? linksFrom(body(), done.lose()->link) : std::vector<int>())
            m_lostFrom[link] = std::min(m_lostFrom[link], done.fromStep);
    const int frames = plannedSteps() + 1;
    m_poses.resize(frames, (blockLink() + (hasBlock() ? 1 : 0)) * kPoseColumns);
    m_touching.resize(frames, std::ssize(body().parts));
    m_inputs.resize(frames, std::ssize(body().sensors));
    m_neurons.resize(
        frames, std::ranges::count(m_experiment.wiring().nodes, Wiring::Role::Neuron, &Wiring::Node::role));
    m_targets.resize(frames, std::ssize(body().motors));
    m_angles.resize(frames, std::ssize(body().axes));
    m_torques.setZero(frames, std::ssize(body().motors));
    m_scores.resize(frames);
    m_snapshots.resize(frames);
    m_penetration.setZero(frames);
    m_jointDrift.setZero(frames);
}

void Recording::record(const std::stop_token& stop)
{
    OdeWorld world(m_experiment.body, m_experiment.world(), {.measureTorques = true});
    TrialRunner runner(m_experiment, world);
    end(play(runner, m_experiment, m_genome, m_scenario, [&](int frame) {
        for (int motor = 0; motor < m_torques.cols(); ++motor)
            m_torques(frame, motor) = static_cast<float>(world.motorTorque(motor));
        m_penetration[frame] = static_cast<float>(world.penetration());
        m_jointDrift[frame] = static_cast<float>(world.jointDrift());
        if (m_blockReached < 0 && world.touchesBlock())
            m_blockReached = frame;
        addFrame(frame, world, runner, 0);
        return !stop.stop_requested();
    }));
}

void Recording::recordTogether(std::span<const std::shared_ptr<Recording>> trials,
                               const std::stop_token& stop)
{
    const Experiment& experiment = trials.front()->m_experiment;
    const std::unique_ptr<Physics> physics =
        makePhysics(engineNames().front(), experiment.body, experiment.world());
    TrialRunner runner(experiment, *physics);
    // A batch at a time, so that each trial keeps its lane.
    for (size_t first = 0; first < trials.size(); first += physics->lanes()) {
        const auto batch = trials.subspan(first, std::min<size_t>(physics->lanes(), trials.size() - first));
        std::vector<Trial> plans;
        for (const std::shared_ptr<Recording>& each : batch)
            plans.push_back({each->m_genome, each->m_scenario.start, each->m_scenario.interventions});
        std::vector<bool> ended(batch.size());
        const auto addFrames = [&](int frame) {
            for (int lane = 0; lane < std::ssize(batch); ++lane) {
                if (!ended[lane] && !physics->readings().diverged[lane])
                    batch[lane]->addFrame(frame, *physics, runner, lane);
                ended[lane] = ended[lane] || !runner.environment().ending(lane).empty();
            }
            return !stop.stop_requested();
        };
        const std::vector<Outcome> outcomes = runner.run(plans, batch.front()->plannedSteps(), addFrames);
        for (size_t lane = 0; lane < batch.size(); ++lane)
            batch[lane]->end(outcomes[lane]);
    }
}

void Recording::end(const Outcome& outcome)
{
    m_outcome = outcome;
    m_finished = outcome.diverged || !outcome.ending.empty() || outcome.steps == plannedSteps();
}

void Recording::addFrame(int frame, const Physics& physics, const TrialRunner& runner, int lane)
{
    for (int link = 0; link < m_poses.cols() / kPoseColumns; ++link) {
        const LinkState state = physics.linkState(link, lane);
        m_poses.row(frame).segment<3>(link * kPoseColumns) = state.position.cast<float>();
        m_poses.row(frame).segment<4>(link * kPoseColumns + 3) = state.attitude.coeffs().cast<float>();
    }
    m_touching.row(frame) = physics.readings().touching.col(lane) > 0;
    m_angles.row(frame) = physics.readings().angles.col(lane);
    m_inputs.row(frame) = runner.inputs().col(lane);
    m_neurons.row(frame) = runner.neurons(lane);
    m_targets.row(frame) = runner.targets().col(lane);
    const double score = runner.score(lane);
    m_scores[frame] = std::isfinite(score) ? score : 0; // A speed, at the start, is 0 / 0.
    m_snapshots[frame] = runner.environment().snapshot(lane, m_snapshots[std::max(0, frame - 1)]);
    m_frameCount = frame + 1;
}

double Recording::duration() const
{
    return (m_finished && !m_outcome.ending.empty() ? std::max(1, m_outcome.steps) : plannedSteps()) * step();
}

int Recording::frameAt(double seconds) const
{
    return static_cast<int>(std::clamp<long>(std::lround(seconds / step()), 0, frameCount() - 1));
}

std::optional<Outcome> Recording::outcome() const
{
    return m_finished ? std::optional(m_outcome) : std::nullopt;
}

Eigen::Isometry3d Recording::linkPose(int frame, int link) const
{
    return Eigen::Translation3d(positionIn(m_poses, frame, link)) * attitudeIn(m_poses, frame, link);
}

Eigen::Isometry3d Recording::linkPoseAt(double seconds, int link) const
{
    const int last = frameCount() - 1;
    const double exact = std::clamp<double>(seconds / step(), 0, last);
    const int before = static_cast<int>(exact);
    const int after = std::min(before + 1, last);
    const double share = exact - before;
    return Eigen::Translation3d((1 - share) * positionIn(m_poses, before, link) +
                                share * positionIn(m_poses, after, link)) *
           attitudeIn(m_poses, before, link).slerp(share, attitudeIn(m_poses, after, link));
}

Eigen::Vector3d Recording::trackedPosition(int frame) const
{
    const int part = body().trackedPart;
    return body().partPose(part, linkPose(frame, body().parts[part].link)).translation();
}

Eigen::Isometry3d Recording::partPoseAt(double seconds, int part) const
{
    return body().partPose(part, linkPoseAt(seconds, body().parts[part].link));
}

Eigen::Vector3d Recording::centreOfMass(int frame) const
{
    Eigen::Vector3d moment = Eigen::Vector3d::Zero();
    double mass = 0;
    for (int link = 0; link < std::ssize(body().links); ++link) {
        if (isLost(frame, link))
            continue;
        moment += body().links[link].mass * positionIn(m_poses, frame, link);
        mass += body().links[link].mass;
    }
    return moment / mass;
}

std::optional<int> Recording::blockReached() const
{
    const int frame = m_blockReached;
    return frame < 0 ? std::nullopt : std::optional(frame);
}

bool Recording::goesNowhere() const
{
    constexpr double kLeastTravel = 0.25; // In body lengths, for any part.
    const double least = kLeastTravel * body().bounds().diagonal().norm();
    for (int frame = frameCount() / 2; frame < frameCount(); ++frame) // By then it has settled.
        for (int link = 0; link < std::ssize(body().links); ++link)
            if ((positionIn(m_poses, frame, link) - positionIn(m_poses, 0, link)).head<2>().norm() > least)
                return false;
    return true;
}

std::string Recording::describeFailure() const
{
    if (!m_finished)
        return {};
    if (m_outcome.diverged)
        return "blew up";
    if (m_outcome.fitness == kDivergedScore)
        return "has no score";
    if (!m_outcome.mishap.empty())
        return std::string(m_outcome.mishap == kTangled ? "tangled its limbs" : m_outcome.mishap);
    return goesNowhere() ? "went nowhere" : "";
}

bool Recording::isCut(int frame, int sensor) const
{
    return frame >= stepOfCut(m_scenario.interventions, sensor).value_or(frame + 1);
}

std::vector<int> Recording::groundedParts() const
{
    const int frames = frameCount();
    std::vector<int> parts;
    for (int part = 0; part < m_touching.cols(); ++part)
        if (m_touching.col(part).head(frames).any())
            parts.push_back(part);
    std::ranges::stable_sort(parts, {}, [this](int part) {
        return body().sensorOf(SensorKind::Touch, part).value_or(kMostParts);
    });
    return parts;
}

std::shared_ptr<const Recording> recordTrial(const Experiment& experiment, const Genome& genome,
                                             const Scenario& scenario)
{
    auto recording = std::make_shared<Recording>(experiment, genome, scenario);
    recording->record();
    return recording;
}

Outcome scoreTrial(const Experiment& experiment, const Genome& genome, const Scenario& scenario)
{
    OdeWorld world(experiment.body, experiment.world());
    TrialRunner runner(experiment, world);
    return play(runner, experiment, genome, scenario, [](int /*step*/) { return true; });
}

} // namespace zoo
