#include "core/trial/episodes.h"

#include "core/physics/engines.h"
#include "core/physics/terrain.h"
#include "core/trial/evaluator.h"

#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

namespace zoo {

struct Episodes::Threads {
    tbb::task_arena arena;
};

struct Episodes::Batch {
    struct Episode {
        Trial trial;
        Outcome outcome;
        Terrain terrain;
        Random random;
        double score = 0;
        bool ended = false;
    };

    /// Its lanes hold the copies from `firstCopy` up to `copies`, as far as they go.
    Batch(const Experiment& experiment, int firstCopy, int copies)
        : physics(makePhysics(experiment.settings.engine, experiment.body, experiment.world())),
          runner(experiment, *physics),
          first(firstCopy),
          count(std::min(physics->lanes(), copies - first)),
          episodes(physics->lanes()),
          commands(LaneArray::Zero(std::ssize(experiment.body->motors), physics->lanes()))
    {
    }

    std::unique_ptr<Physics> physics;
    TrialRunner runner;
    int first;
    int count;
    std::vector<Episode> episodes; ///< For each lane. Spare lanes have episodes too, which no one sees.
    LaneArray commands;
    LaneArray lastAngles;
};

Episodes::Episodes(Experiment experiment, int count, bool fullState, int threads)
    : m_experiment(std::move(experiment)),
      m_blankGenome(m_experiment.geneCount()),
      m_fullState(fullState),
      m_threads(std::make_unique<Threads>())
{
    const Body& body = *m_experiment.body;
    for (const Sensor& sensor : body.sensors)
        m_names.push_back(sensor.name);
    if (fullState) {
        for (const char* quantity : {"angle ", "speed "})
            for (const JointAxis& axis : body.axes)
                m_names.push_back(quantity + axis.name);
        m_names.emplace_back("height");
        for (const char* vector : {"up ", "ahead ", "velocity ", "spin "})
            for (const char* along : {"x", "y", "z"})
                m_names.push_back(vector + std::string(along));
    }
    for (int first = 0; first < count; first += m_batches.back()->count)
        m_batches.push_back(std::make_unique<Batch>(m_experiment, first, count));
    m_threads->arena.initialize(std::min({threads, availableThreads(), static_cast<int>(m_batches.size())}));
    m_moment = {Table::Zero(count, std::ssize(m_names)), Eigen::ArrayXd::Zero(count),
                Readings::Flags::Zero(count), Readings::Flags::Zero(count)};
    reset(m_experiment.settings.seed);
}

Episodes::~Episodes() = default;

void Episodes::forEachBatch(const std::function<void(Batch&)>& action)
{
    m_threads->arena.execute([&] {
        tbb::parallel_for(size_t{0}, m_batches.size(), [&](size_t index) { action(*m_batches[index]); });
    });
}

const Episodes::Moment& Episodes::reset(std::optional<int> seed)
{
    forEachBatch([&](Batch& batch) {
        batch.physics->reset(std::vector<Start>(batch.episodes.size()));
        for (int lane = 0; lane < std::ssize(batch.episodes); ++lane) {
            if (seed)
                batch.episodes[lane].random = randomStream(Stream::Training, *seed, batch.first + lane);
            begin(batch, lane);
        }
        observe(batch);
    });
    return m_moment;
}

const Episodes::Moment& Episodes::step(const Eigen::Ref<const Table>& commands)
{
    forEachBatch([&](Batch& batch) {
        batch.commands.leftCols(batch.count) =
            commands.middleRows(batch.first, batch.count).transpose().max(-1).min(1);
        batch.lastAngles = batch.physics->readings().angles;
        batch.runner.drive(batch.commands);
        for (int lane = 0; lane < std::ssize(batch.episodes); ++lane)
            if (batch.episodes[lane].ended)
                begin(batch, lane);
        observe(batch);
    });
    return m_moment;
}

void Episodes::begin(Batch& batch, int lane)
{
    Batch::Episode& episode = batch.episodes[lane];
    const Task& task = m_experiment.task();
    episode.trial = {m_blankGenome, task.hasRandomTrials(m_experiment.settings)
                                        ? task.randomStart(m_experiment, episode.random)
                                        : m_experiment.standardStart()};
    episode.outcome = {};
    episode.score = 0;
    if (m_fullState)
        episode.terrain = {m_experiment.world().relief, episode.trial.start};
    batch.runner.restart(lane, episode.trial, episode.outcome);
}

void Episodes::observe(Batch& batch)
{
    batch.runner.sense();
    const LaneArray& inputs = batch.runner.inputs();
    m_moment.observations.block(batch.first, 0, batch.count, inputs.rows()) =
        inputs.leftCols(batch.count).transpose();
    for (int lane = 0; lane < std::ssize(batch.episodes); ++lane) {
        Batch::Episode& episode = batch.episodes[lane];
        const bool terminated = episode.outcome.diverged || !batch.runner.environment().ending(lane).empty();
        episode.ended = terminated || episode.outcome.steps >= m_experiment.settings.steps;
        if (lane >= batch.count)
            continue;
        const int copy = batch.first + lane;
        m_moment.terminated[copy] = terminated;
        m_moment.truncated[copy] = episode.ended && !terminated;
        m_moment.rewards[copy] = 0;
        if (episode.outcome.diverged) { // Its readings mean nothing.
            m_moment.observations.row(copy) = 0;
            continue;
        }
        if (const double score = batch.runner.score(lane);
            episode.outcome.steps > 0 && std::isfinite(score)) {
            m_moment.rewards[copy] = score - episode.score;
            episode.score = score;
        }
        if (m_fullState)
            observeState(batch, lane);
    }
}

void Episodes::observeState(Batch& batch, int lane)
{
    const Batch::Episode& episode = batch.episodes[lane];
    const auto angles = batch.physics->readings().angles.col(lane).transpose();
    const LinkState root = batch.physics->linkState(0, lane);
    const Eigen::Matrix3d toRoot = root.attitude.toRotationMatrix().transpose();
    Eigen::Array<double, 13, 1> motion;
    motion << root.position.z() - episode.terrain.heightAt(root.position.x(), root.position.y()),
        toRoot.col(2), toRoot * episode.trial.start.placement().linear().col(0), toRoot * root.velocity,
        toRoot * root.spin;

    auto state = m_moment.observations.row(batch.first + lane).tail(2 * angles.size() + motion.size());
    state.head(angles.size()) = angles;
    if (episode.outcome.steps > 0)
        state.segment(angles.size(), angles.size()) = (angles - batch.lastAngles.col(lane).transpose()) /
                                                      static_cast<float>(m_experiment.settings.step);
    else
        state.segment(angles.size(), angles.size()) = 0;
    state.tail(motion.size()) = motion.cast<float>().transpose();
}

} // namespace zoo
