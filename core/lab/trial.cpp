#include "core/lab/trial.h"

namespace zoo {

TrialRunner::TrialRunner(const Experiment& experiment, Physics& physics)
    : m_body(experiment.body),
      m_physics(physics),
      m_task(experiment.makeTask()),
      m_brain(experiment.makeBrain(physics.lanes())),
      m_live(std::ssize(m_body->sensors), physics.lanes()),
      m_inputs(std::ssize(m_body->sensors), physics.lanes()),
      m_targets(std::ssize(m_body->motors), physics.lanes())
{
}

std::vector<Outcome> TrialRunner::run(std::span<const Trial> trials, int steps, const Watcher& watcher)
{
    std::vector<Outcome> outcomes(trials.size());
    begin(trials);
    const auto& diverged = m_physics.readings().diverged;
    for (int step = 0; !diverged.all(); ++step) {
        sense(trials, step);
        think();
        if (!watcher(step) || step == steps)
            break;
        for (int lane = 0; lane < std::ssize(trials); ++lane)
            outcomes[lane].steps += diverged[lane] ? 0 : 1;
        m_physics.step(m_targets);
    }
    for (int lane = 0; lane < std::ssize(trials); ++lane) {
        outcomes[lane].diverged = diverged[lane];
        outcomes[lane].fitness = diverged[lane] ? kDivergedScore : score(lane);
        outcomes[lane].trainingFitness =
            diverged[lane] ? kDivergedScore : m_task->trainingScore(m_physics, lane);
    }
    return outcomes;
}

void TrialRunner::begin(std::span<const Trial> trials)
{
    std::vector<Start> starts;
    for (int lane = 0; lane < m_physics.lanes(); ++lane) {
        // Spare lanes repeat the last trial, which adds nothing to the solver's work.
        const Trial& trial = trials[std::min<size_t>(lane, trials.size() - 1)];
        m_brain->load(lane, trial.genome);
        starts.push_back(trial.start);
    }
    m_live = 1;
    m_physics.reset(starts);
    m_task->begin(m_physics, starts);
}

void TrialRunner::sense(std::span<const Trial> trials, int step)
{
    for (int lane = 0; lane < std::ssize(trials); ++lane)
        for (const Cut& cut : trials[lane].cuts)
            if (step >= cut.fromStep)
                m_live(cut.sensor, lane) = 0;
    m_task->sense(m_physics, m_live, m_inputs);
    m_inputs = (m_live > 0).select(m_inputs, 0);
}

/// A command of ±1 aims a motor at its stops.
void TrialRunner::think()
{
    m_brain->think(m_inputs, m_targets);
    for (int motor = 0; motor < m_targets.rows(); ++motor) {
        const JointAxis& axis = m_body->axes[m_body->motors[motor]];
        m_targets.row(motor) =
            m_targets.row(motor) * static_cast<float>(axis.halfRange()) + static_cast<float>(axis.middle());
    }
}

} // namespace zoo
