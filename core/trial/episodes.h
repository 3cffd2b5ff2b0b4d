#pragma once

#include "core/trial/trial.h"

namespace zoo {

/// Many copies of a trial that the caller controls, a step at a time, in place of a brain. A copy whose
/// episode has ended begins another in the next step. No result depends on the number of threads.
class Episodes {
public:
    /// A row for each copy.
    using Table = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

    /// What the last `reset` or `step` came to, for each copy.
    struct Moment {
        Table observations;
        Eigen::ArrayXd rewards;     ///< The change in the score, so an episode's add up to it.
        Readings::Flags terminated; ///< It had an ending, or diverged.
        Readings::Flags truncated;  ///< Its time was up.
    };

    /// `fullState` adds every joint's angle and speed, and the root's height, tilt and motion, to the
    /// sensors.
    Episodes(Experiment experiment, int count, bool fullState, int threads);
    ~Episodes();

    const std::vector<std::string>& observationNames() const { return m_names; }
    /// With no seed, the random streams go on.
    const Moment& reset(std::optional<int> seed);
    /// A command from -1 to 1 for each motor. There must have been a reset.
    const Moment& step(const Eigen::Ref<const Table>& commands);

private:
    struct Batch;
    struct Threads; // Hides oneTBB.

    void forEachBatch(const std::function<void(Batch&)>& action);
    void begin(Batch& batch, int lane);
    void observe(Batch& batch);
    void observeState(Batch& batch, int lane);

    Experiment m_experiment;
    Genome m_blankGenome;
    bool m_fullState;
    std::vector<std::string> m_names;
    std::vector<std::unique_ptr<Batch>> m_batches;
    std::unique_ptr<Threads> m_threads;
    Moment m_moment;
};

} // namespace zoo
