#include "ui/state/parade.h"

namespace zoo {

Parade::Parade(Evolver& evolver, OpenRun& open, Bench& bench, Messages& messages)
    : m_evolver(evolver), m_open(open), m_bench(bench)
{
    connect(&m_recording, &Job::failed, &messages, &Messages::failed);
    connect(&evolver, &Evolver::activityChanged, this, &Parade::followActivity);
    connect(&evolver, &Evolver::generationScored, this, [this](const std::vector<Entrant>& crowd) {
        m_newest = crowd;
        m_newestIsShown = false;
        takeUpNewest();
    });
    connect(&evolver, &Evolver::abandoned, this, &Parade::callOff);
    connect(&bench, &Bench::inspectionChanged, this, &Parade::callOff);
    connect(&bench, &Bench::momentChanged, this, &Parade::takeUpNewest);
    connect(&bench, &Bench::scenarioChanged, this, &Parade::followBench);
    connect(&bench, &Bench::castChanged, this, &Parade::changed);
    connect(&open, &OpenRun::shownGenerationChanged, this, &Parade::changed);
}

/// Each evolution begins with the crowd, and ends with its champion.
void Parade::followActivity()
{
    const bool idle = m_evolver.isIdle();
    if (std::exchange(m_wasIdle, idle) == idle)
        return;
    m_newest.clear();
    m_keeper = {};
    if (!idle) {
        m_wanted = true;
    } else if (m_wanted) {
        setCrowdShown(false);
    }
    emit changed();
}

/// Whatever else the user asks to see takes the crowd's place, and calls off any that is on its way.
void Parade::followBench()
{
    const bool on = m_bench.programme() && !tellsStory();
    if (std::exchange(m_isOn, on) && !on)
        m_wanted = false;
    if (!m_wanted)
        m_recording.cancel();
    emit changed();
}

void Parade::callOff()
{
    m_wanted = false;
    m_recording.cancel();
}

void Parade::setCrowdShown(bool shown)
{
    m_wanted = shown;
    m_newestIsShown = false;
    if (shown) {
        takeUpNewest();
    } else {
        m_recording.cancel();
        if (!m_bench.showsSubject() || m_open.followsNewest())
            m_open.followNewest();
    }
    emit changed();
}

/// The next lap is recorded in the pause after the last.
void Parade::takeUpNewest()
{
    const auto lapGoesOn = [this] {
        const Recording& trial = *m_bench.cast().front().recording;
        return m_bench.moment() < trial.plannedSteps() * trial.step();
    };
    if (!showsCrowd() || m_newest.empty() || m_newestIsShown || m_recording.isBusy() ||
        (m_isOn && lapGoesOn()))
        return;
    m_newestIsShown = true;
    m_recording.start(
        [crowd = m_newest](const Progress& progress) { return recordLap(crowd, kLapSeconds, progress); },
        [this](const Lap& lap) {
            const bool first = !m_isOn;
            m_bench.present({{m_keeper.stage(lap)}});
            if (first)
                m_bench.playback().setPlaying(true);
        });
}

void Parade::tellStory()
{
    m_wanted = false;
    m_recording.start(
        [run = *m_open.run()](const Progress& progress) {
            return Programme::ofStory(recordStory(run, milestones(run, kStoryLaps), progress));
        },
        [this](const Programme& story) {
            m_bench.present(story);
            m_bench.playback().setPlaying(true);
        });
}

std::optional<int> Parade::shownGeneration() const
{
    return m_bench.act() ? std::optional(m_bench.act()->generation) : m_open.shownGeneration();
}

void Parade::showGeneration(int generation)
{
    if (!tellsStory())
        return m_open.showGeneration(generation);
    const Programme& story = *m_bench.programme();
    const auto distance = [generation](const Act& act) { return std::abs(act.generation - generation); };
    m_bench.playback().seek(
        story.beginning(std::ranges::min_element(story.acts, {}, distance) - story.acts.begin()));
}

} // namespace zoo
