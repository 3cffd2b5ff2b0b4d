#include "ui/state/bench.h"

namespace zoo {

Bench::Bench(Playback& playback, QObject* parent) : QObject(parent), m_playback(playback)
{
    connect(&m_recorder, &Recorder::advanced, this, &Bench::publish);
    connect(&playback, &Playback::timeChanged, this, &Bench::followCursor);
}

double Bench::moment() const
{
    return m_programme ? m_programme->momentAt(m_playback.time()) : m_playback.time();
}

void Bench::seekMoment(double seconds)
{
    m_playback.seek(m_programme ? m_programme->beginning(m_act) +
                                      std::clamp(seconds / act()->pace, 0.0, 0.999 * act()->duration)
                                : seconds);
}

Shot Bench::shot() const
{
    return m_programme ? m_programme->shotAt(m_playback.time()) : Shot{castAt(m_cast, m_playback.time())};
}

void Bench::present(Programme programme)
{
    m_measuring.cancel();
    m_entrants.clear();
    m_nextCast.clear();
    m_programme = std::move(programme);
    m_act = 0;
    m_cast = act()->cast;
    m_castHasEnded = true;
    m_playback.setSpan(m_programme->duration(), m_programme->duration(), m_cast.front().recording->step());
    m_playback.seek(0);
    emit scenarioChanged();
    emit castChanged();
}

void Bench::followCursor()
{
    if (const int now = m_programme ? m_programme->actAt(m_playback.time()) : m_act; now != m_act) {
        m_act = now;
        m_cast = act()->cast;
        emit castChanged();
    }
    emit momentChanged(moment());
}

std::shared_ptr<const Recording> Bench::trial() const
{
    return m_cast.empty() || m_cast[0].role != Actor::Role::Subject ? nullptr : m_cast[0].recording;
}

std::shared_ptr<const Recording> Bench::intactTrial() const
{
    return m_cast.size() < 2 || !trial() ? nullptr : m_cast[1].recording;
}

void Bench::show(Subject subject, bool sameRun)
{
    sameRun = sameRun && m_subject && m_subject->experiment.body->source == subject.experiment.body->source;
    const bool keepStart = sameRun && !hasStandardStart(); // The standard one moves on with the stage.
    m_subject = std::move(subject);
    m_standardStart = m_subject->experiment.standardStart();
    m_scenario = {.interventions = sameRun ? cuts() : Interventions(),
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

Interventions Bench::cuts() const
{
    Interventions cuts;
    std::ranges::copy_if(m_scenario.interventions, std::back_inserter(cuts),
                         std::not_fn(&Intervention::shove));
    return cuts;
}

void Bench::toggleCut(int sensor)
{
    if (!m_subject || sensor >= std::ssize(m_subject->experiment.body->sensors))
        return;
    toggle(Cut{sensor});
    selectSensor(sensor);
}

void Bench::toggle(const Intervention::What& what)
{
    if (std::erase_if(m_scenario.interventions,
                      [&](const Intervention& done) { return done.what == what; }) == 0)
        add(what);
    m_entrants.clear();
    rehearse();
}

void Bench::cutAll()
{
    for (int sensor = 0; m_subject && sensor < std::ssize(m_subject->experiment.body->sensors); ++sensor)
        if (!cutOf(sensor))
            add(Cut{sensor});
    m_entrants.clear();
    rehearse();
}

void Bench::add(const Intervention::What& what)
{
    Interventions& all = m_scenario.interventions;
    const int step = m_cutsFromCursor && trial() ? trial()->frameAt(m_playback.time()) : 0;
    // They are kept as they are parsed: cuts by sensor, and then the rest.
    const Cut* cut = std::get_if<Cut>(&what);
    const auto comesLater = [cut](const Intervention& done) {
        return cut && (!done.cut() || done.cut()->sensor > cut->sensor);
    };
    all.insert(std::ranges::find_if(all, comesLater), {what, step});
}

void Bench::replaceCuts(Interventions cuts)
{
    m_scenario.interventions = std::move(cuts);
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
    std::erase_if(m_scenario.interventions,
                  [&](const Intervention& done) { return done.shove() && done.fromStep > now; });
    m_scenario.interventions.push_back({Shove{link, point, impulse}, now});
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

void Bench::setTrial(const Start& start, std::optional<double> seconds)
{
    m_scenario = {.interventions = cuts(), .start = start};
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
    if (std::exchange(m_programme, std::nullopt))
        m_cue = m_cue.value_or(0);
    if (isRacing()) {
        Cast runners;
        for (const auto& [entrant, scenario] : planRace(m_entrants, m_trialSeconds))
            runners.push_back({.recording = m_recorder.record(entrant.experiment, entrant.genome, scenario),
                               .name = entrant.name});
        m_nextCast = castInLanes(std::move(runners));
    } else {
        const auto record = [&](const Scenario& scenario) {
            return m_recorder.record(m_subject->experiment, m_subject->genome, scenario);
        };
        m_scenario.steps.reset();
        if (m_trialSeconds)
            m_scenario.steps = std::clamp<long>(
                std::lround(*m_trialSeconds / m_subject->experiment.settings.step), 1, kMostSteps);
        if (!m_intact)
            m_intact = record(m_scenario.intact());
        m_nextCast = m_scenario == m_scenario.intact() ? castWithGhost(m_intact)
                                                       : castWithGhost(record(m_scenario), m_intact);
    }
    measure();
    emit scenarioChanged();
    QMetaObject::invokeMethod(this, &Bench::publish, Qt::QueuedConnection); // It may need no new trial.
}

void Bench::measure()
{
    m_measuring.cancel();
    m_effect.reset();
    if (isRacing() || m_scenario.interventions.empty() || m_scenario.drive != Drive::Brain)
        return;
    m_measuring.start(
        [subject = *m_subject, scenario = m_scenario](const Progress& progress) {
            return measureEffect(subject.experiment, subject.genome, scenario, 1, progress);
        },
        [this](const Effect& effect) {
            m_effect = effect;
            emit effectMeasured();
        });
}

void Bench::publish()
{
    const auto ready = [this](const Actor& actor) {
        const Recording& recording = *actor.recording;
        return recording.outcome() || recording.recordedTime() > m_cue.value_or(m_playback.time()) + 1;
    };
    const bool swap = !m_nextCast.empty() && std::ranges::all_of(m_nextCast, ready);
    if (swap)
        m_cast = std::exchange(m_nextCast, {});
    else if (!m_nextCast.empty() || m_cast.empty() || m_programme)
        return;

    constexpr double kLinger = 1; // s. Time to see how things ended.
    double duration = 0;
    for (const Actor& actor : m_cast) {
        const Recording& trial = *actor.recording;
        const bool lingers = trial.hasOwnWorld() || !trial.outcome().value_or(Outcome()).ending.empty();
        duration = std::max(duration, trial.duration() + (lingers ? kLinger : 0));
    }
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
