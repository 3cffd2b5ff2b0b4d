#include "core/trial/trial.h"

#include "core/analysis/statistics.h"

#include <utility>

namespace zoo {

std::vector<Trial> trialsOf(std::span<const Genome> genomes, std::span<const Start> starts)
{
    std::vector<Trial> trials;
    for (const Genome& genome : genomes)
        for (const Start& start : starts)
            trials.push_back({genome, start});
    return trials;
}

double meanScore(std::span<const Outcome> outcomes, double Outcome::* score)
{
    std::vector<double> scores(outcomes.size());
    std::ranges::transform(outcomes, scores.begin(), score);
    return std::ranges::count(scores, kDivergedScore) > 0 ? kDivergedScore : mean(scores);
}

TrialRunner::TrialRunner(const Experiment& experiment, Physics& physics)
    : m_body(experiment.body),
      m_physics(physics),
      m_environment(experiment.task().makeEnvironment(experiment)),
      m_brain(experiment.task().makeBrain(experiment, physics.lanes())),
      m_lanes(physics.lanes()),
      m_damage(experiment),
      m_drawn(physics.lanes()),
      m_step(experiment.settings.step),
      m_sensorNoise(static_cast<float>(experiment.settings.sensorNoise)),
      m_noises(physics.lanes()),
      m_live(std::ssize(m_body->sensors), physics.lanes()),
      m_inputs(std::ssize(m_body->sensors), physics.lanes()),
      m_targets(std::ssize(m_body->motors), physics.lanes())
{
}

std::vector<Outcome> TrialRunner::run(std::span<const Trial> trials, int steps, const Watcher& watcher)
{
    TrialQueue queue(trials);
    work(queue, steps, watcher);
    return std::move(queue.outcomes);
}

void TrialRunner::work(TrialQueue& queue, int steps, const Watcher& watcher)
{
    std::ranges::fill(m_lanes, Lane());
    for (int tick = 0; refill(queue); ++tick) {
        sense();
        think();
        const bool goOn = watcher(tick);
        for (int lane = 0; lane < std::ssize(m_lanes); ++lane)
            if (m_lanes[lane].trial &&
                (!goOn || m_lanes[lane].outcome->steps == steps || !m_environment->ending(lane).empty()))
                finish(lane);
        if (!goOn)
            return;
        if (busy())
            step();
    }
}

bool TrialRunner::busy() const
{
    return std::ranges::any_of(m_lanes, [](const Lane& lane) { return lane.trial; });
}

/// Gives each idle lane the queue's next trial. Returns whether any lane has one.
bool TrialRunner::refill(TrialQueue& queue)
{
    const bool afresh = !busy();
    for (int lane = 0; lane < std::ssize(m_lanes) && queue.next < queue.trials.size(); ++lane) {
        if (m_lanes[lane].trial)
            continue;
        const size_t taken = queue.next++;
        if (taken >= queue.trials.size())
            break;
        if (afresh)
            m_lanes[lane] = {&queue.trials[taken], &queue.outcomes[taken]};
        else
            restart(lane, queue.trials[taken], queue.outcomes[taken]);
    }
    if (afresh && busy())
        beginAll();
    return busy();
}

void TrialRunner::restart(int lane, const Trial& trial, Outcome& outcome)
{
    m_lanes[lane] = {&trial, &outcome};
    m_physics.restart(lane, trial.start);
    begin(lane, trial);
}

/// Spare lanes repeat the first trial, which adds nothing to the solver's work.
void TrialRunner::beginAll()
{
    const auto trialOf = [this](int lane) { return m_lanes[m_lanes[lane].trial ? lane : 0].trial; };
    std::vector<Start> starts(m_lanes.size());
    for (int lane = 0; lane < std::ssize(m_lanes); ++lane)
        starts[lane] = trialOf(lane)->start;
    m_physics.reset(starts);
    for (int lane = 0; lane < std::ssize(m_lanes); ++lane)
        begin(lane, *trialOf(lane));
}

void TrialRunner::begin(int lane, const Trial& trial)
{
    m_live.col(lane) = 1;
    m_drawn[lane] = m_damage.draw(trial.start);
    m_noises[lane] = {std::minstd_rand(trial.start.noiseSeed), Gaussian<float>()};
    m_brain->load(lane, trial.genome);
    m_environment->begin(m_physics, lane, trial.start, trial.genome);
}

void TrialRunner::beginInterventions(int lane)
{
    const auto [trial, outcome] = m_lanes[lane];
    for (const std::span<const Intervention> list : {trial->interventions, {m_drawn[lane]}})
        for (const Intervention& each : list)
            if (each.fromStep == outcome->steps)
                intervene(lane, each);
}

/// Those that last. A shove is spread over several steps.
void TrialRunner::intervene(int lane, const Intervention& begun)
{
    if (const Cut* cut = begun.cut()) {
        m_live(cut->sensor, lane) = 0;
    } else if (const Lesion* lesion = begun.lesion()) {
        m_brain->silence(lane, lesion->neuron);
    } else if (const std::optional<BodyInjury> injury = begun.ofBody()) {
        m_physics.injure(lane, *injury);
        for (int index = 0; index < m_live.rows(); ++index)
            if (const Sensor& sensor = m_body->sensors[index];
                sensor.kind != SensorKind::Clock &&
                m_physics.readings().lost(m_body->parts[sensor.part].link, lane) > 0)
                m_live(index, lane) = 0;
    }
}

void TrialRunner::sense()
{
    for (int lane = 0; lane < std::ssize(m_lanes); ++lane)
        if (m_lanes[lane].trial)
            beginInterventions(lane);
    m_environment->sense(m_physics, m_live, m_inputs);
    if (m_body->clockPeriod > 0 || m_sensorNoise > 0)
        for (int lane = 0; lane < std::ssize(m_lanes); ++lane)
            addClockAndNoise(lane);
    m_inputs = (m_live > 0).select(m_inputs, 0);
}

void TrialRunner::addClockAndNoise(int lane)
{
    const double seconds = m_lanes[lane].outcome ? m_lanes[lane].outcome->steps * m_step : 0;
    auto& [random, normal] = m_noises[lane];
    for (int index = 0; index < m_inputs.rows(); ++index) {
        if (const Sensor& sensor = m_body->sensors[index]; sensor.kind == SensorKind::Clock)
            m_inputs(index, lane) = static_cast<float>(
                std::sin(2 * std::numbers::pi * seconds / m_body->clockPeriod + sensor.clockPhase()));
        else if (m_sensorNoise > 0)
            m_inputs(index, lane) += m_sensorNoise * normal(random);
    }
}

void TrialRunner::think()
{
    m_brain->think(m_inputs, m_targets);
    aim();
}

void TrialRunner::drive(const LaneArray& commands)
{
    m_targets = commands;
    aim();
    step();
}

/// A command of ±1 aims a motor at the ends of its sweep.
void TrialRunner::aim()
{
    for (int motor = 0; motor < m_targets.rows(); ++motor) {
        const JointAxis& axis = m_body->axes[m_body->motors[motor]];
        m_targets.row(motor) =
            m_targets.row(motor) * static_cast<float>(axis.halfRange()) + static_cast<float>(axis.middle());
    }
}

void TrialRunner::shove(int lane)
{
    const auto [trial, outcome] = m_lanes[lane];
    for (const Intervention& each : trial->interventions) {
        const int steps = static_cast<int>(std::ceil(Shove::kDuration / m_step));
        if (const Shove* push = each.shove();
            push && outcome->steps >= each.fromStep && outcome->steps < each.fromStep + steps)
            m_physics.shove(lane, push->link, push->point, push->impulse / steps);
    }
}

void TrialRunner::step()
{
    for (int lane = 0; lane < std::ssize(m_lanes); ++lane)
        if (m_lanes[lane].trial)
            shove(lane);
    m_physics.step(m_targets);
    for (int lane = 0; lane < std::ssize(m_lanes); ++lane) {
        if (!m_lanes[lane].trial)
            continue;
        ++m_lanes[lane].outcome->steps;
        if (m_physics.readings().diverged[lane])
            finish(lane);
    }
}

void TrialRunner::finish(int lane)
{
    Outcome& outcome = *std::exchange(m_lanes[lane], {}).outcome;
    outcome.diverged = m_physics.readings().diverged[lane];
    const auto ranked = [](double value) { return std::isfinite(value) ? value : kDivergedScore; };
    outcome.fitness = outcome.diverged ? kDivergedScore : ranked(score(lane));
    outcome.trainingFitness =
        outcome.diverged ? kDivergedScore : ranked(m_environment->trainingScore(m_physics, lane));
    outcome.mishap = m_environment->mishap(lane);
    outcome.ending = m_environment->ending(lane);
    outcome.descriptors = m_environment->descriptors(m_physics, lane);
    outcome.behaviour = m_environment->behaviour(lane);
    outcome.measures = m_environment->measures(m_physics, lane);
}

Eigen::ArrayXf TrialRunner::neurons(int lane) const
{
    const Eigen::ArrayXf inner = m_brain->neurons().col(lane);
    const Eigen::ArrayXf outer = m_environment->neurons(lane);
    Eigen::ArrayXf all(inner.size() + outer.size());
    all << inner, outer;
    return all;
}

} // namespace zoo
