#include "ui/state/bench.h"

#include "core/tasks/block/block_environment.h"

namespace zoo {
namespace {

std::optional<int> stepsFor(const Settings& settings, std::optional<double> seconds)
{
    if (!seconds)
        return std::nullopt;
    return std::clamp(static_cast<int>(std::lround(*seconds / settings.step)), 1, kMostSteps);
}

} // namespace

Bench::Bench(Playback& playback, QObject* parent) : QObject(parent), m_playback(playback)
{
    connect(&m_recorder, &Recorder::advanced, this, &Bench::publish);
}

std::shared_ptr<const Recording> Bench::trial() const
{
    return m_cast.empty() || m_castIsRace ? nullptr : m_cast[0].recording;
}

std::shared_ptr<const Recording> Bench::intactTrial() const
{
    return m_cast.size() < 2 || m_castIsRace ? nullptr : m_cast[1].recording;
}

void Bench::show(Subject subject, bool sameRun)
{
    const bool keepStart =
        sameRun && !hasStandardStart(); // On the river, the standard one moves on with the stage.
    m_subject = std::move(subject);
    m_standardStart = m_subject->experiment.standardStart();
    m_scenario = {.cuts = sameRun ? m_scenario.cuts : std::vector<Cut>(),
                  .start = keepStart ? m_scenario.start : m_standardStart};
    m_scenario = m_subject->scenario.value_or(m_scenario);
    m_entrants.clear();
    m_intact = nullptr;
    m_cue = 0;
    if (!sameRun) {
        m_trialSeconds.reset();
        selectSensor(std::nullopt);
    }
    rehearse();
    emit subjectChanged();
}

void Bench::pose(Scenario scenario, std::optional<double> seconds, std::vector<Entrant> entrants, double time)
{
    m_scenario = std::move(scenario);
    m_entrants = std::move(entrants);
    m_cutsFromCursor = false;
    m_cue = time;
    m_posing = true;
    setTrialSeconds(seconds);
}

const Cut* Bench::cutOf(int sensor) const
{
    const auto found = std::ranges::find(m_scenario.cuts, sensor, &Cut::sensor);
    return found == m_scenario.cuts.end() ? nullptr : &*found;
}

void Bench::toggleCut(int sensor)
{
    if (!m_subject || sensor >= std::ssize(m_subject->experiment.body->sensors))
        return;
    if (std::erase_if(m_scenario.cuts, [&](const Cut& cut) { return cut.sensor == sensor; }) == 0)
        addCut(sensor);
    m_entrants.clear();
    rehearse();
    selectSensor(sensor);
}

void Bench::cutAll()
{
    for (int sensor = 0; m_subject && sensor < std::ssize(m_subject->experiment.body->sensors); ++sensor)
        if (!cutOf(sensor))
            addCut(sensor);
    m_entrants.clear();
    rehearse();
}

void Bench::addCut(int sensor)
{
    m_scenario.cuts.push_back(
        {sensor, m_cutsFromCursor && trial() ? trial()->frameAt(m_playback.time()) : 0});
    std::ranges::sort(m_scenario.cuts, {}, &Cut::sensor);
}

void Bench::replaceCuts(std::vector<Cut> cuts)
{
    m_scenario = m_scenario.intact();
    m_scenario.cuts = std::move(cuts);
    rehearse();
}

void Bench::setCutsFromCursor(bool fromCursor)
{
    m_cutsFromCursor = fromCursor;
    emit scenarioChanged();
}

void Bench::shove(int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse)
{
    if (!trial() || trial()->experiment().body != m_subject->experiment.body)
        return;
    const int now = trial()->frameAt(m_playback.time());
    std::erase_if(m_scenario.shoves, [&](const Shove& earlier) { return earlier.step > now; });
    m_scenario.shoves.push_back({now, link, point, impulse});
    rehearse();
}

void Bench::shoveSideways()
{
    constexpr double kSpeed = 2; // m/s of the whole body.
    if (!trial())
        return;
    const Body& body = trial()->body();
    const Eigen::Vector3d ahead = trial()->linkPoseAt(m_playback.time(), 0).linear().col(0);
    shove(body.parts[body.trackedPart].link, Eigen::Vector3d::Zero(),
          kSpeed * body.mass() * Eigen::Vector3d::UnitZ().cross(ahead).normalized());
}

void Bench::setTrialSeconds(std::optional<double> seconds)
{
    m_trialSeconds = seconds;
    m_intact = nullptr;
    rehearse();
}

void Bench::setStart(const Start& start)
{
    setTrial(tidiedBlockStart(start, *m_subject->experiment.body), m_trialSeconds);
}

void Bench::setTrial(const Start& start, std::optional<double> seconds)
{
    m_scenario = {.cuts = m_scenario.cuts, .start = start};
    m_entrants.clear();
    m_cue = 0;
    setTrialSeconds(seconds);
    m_playback.setPlaying(true);
}

void Bench::selectSensor(std::optional<int> sensor)
{
    if (std::exchange(m_selectedSensor, sensor) != sensor)
        emit selectionChanged();
}

void Bench::inspect(std::optional<int> plan)
{
    if (std::exchange(m_inspected, plan) != plan)
        emit inspectionChanged();
}

void Bench::race(std::vector<Entrant> entrants)
{
    m_entrants = std::move(entrants);
    m_cue = 0;
    rehearse();
    m_playback.setPlaying(true);
}

/// Starts recording the cast that the present state calls for.
void Bench::rehearse()
{
    if (!m_subject)
        return;
    if (isRacing()) {
        const double seconds = m_trialSeconds.value_or(raceDuration(m_entrants));
        Cast runners;
        for (const auto& [name, experiment, genome, run, generation] : scoredAlike(m_entrants))
            runners.push_back(
                {.recording = m_recorder.record(
                     experiment, genome,
                     {.start = experiment.standardStart(), .steps = stepsFor(experiment.settings, seconds)}),
                 .name = name});
        m_nextCast = castInLanes(std::move(runners));
    } else {
        const auto record = [&](const Scenario& scenario) {
            return m_recorder.record(m_subject->experiment, m_subject->genome, scenario);
        };
        m_scenario.steps = stepsFor(m_subject->experiment.settings, m_trialSeconds);
        if (!m_intact)
            m_intact = record(m_scenario.intact());
        m_nextCast = m_scenario == m_scenario.intact() ? castWithGhost(m_intact)
                                                       : castWithGhost(record(m_scenario), m_intact);
    }
    emit scenarioChanged();
    QMetaObject::invokeMethod(this, &Bench::publish, Qt::QueuedConnection); // It may need no new trial.
}

void Bench::publish()
{
    const auto ready = [this](const Actor& actor) {
        const Recording& recording = *actor.recording;
        return recording.outcome() || recording.recordedTime() > m_cue.value_or(m_playback.time()) + 1;
    };
    const bool swap = !m_nextCast.empty() && std::ranges::all_of(m_nextCast, ready);
    if (swap) {
        m_cast = std::exchange(m_nextCast, {});
        m_castIsRace = isRacing();
    } else if (!m_nextCast.empty() || m_cast.empty()) {
        return;
    }

    constexpr double kLinger = 1; // s. Time to see how a crossing ended.
    double duration = 0;
    for (const Actor& actor : m_cast)
        duration =
            std::max(duration, actor.recording->duration() + (actor.recording->crossing(0) ? kLinger : 0));
    double recorded = duration;
    m_castHasEnded = true;
    for (const Actor& actor : m_cast)
        if (!actor.recording->outcome()) {
            m_castHasEnded = false;
            recorded = std::min(recorded, actor.recording->recordedTime());
        }
    m_playback.setSpan(duration, recorded, m_cast.front().recording->step());
    emit castChanged();
    if (std::exchange(m_posing, false))
        emit posed();
    m_playback.seek(std::exchange(m_cue, std::nullopt).value_or(m_playback.time()));
}

} // namespace zoo
