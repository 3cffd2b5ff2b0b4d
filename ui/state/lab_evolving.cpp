// Starting, pausing, stopping and continuing evolution in the window.

#include "ui/state/lab.h"

#include "core/store/run_reader.h"
#include "core/study/study.h"
#include "ui/support/qt_text.h"

#include <QDateTime>
#include <QFileInfo>
#include <QRandomGenerator>
#include <QStandardPaths>

namespace zoo {
namespace {

QString unusedRunPath(const Experiment& experiment)
{
    const QString stem = Lab::runsFolder() + "/" + QDate::currentDate().toString(Qt::ISODate) + "-" +
                         toQt(experiment.fileStem());
    QString path = stem + ".zoorun";
    for (int copy = 2; QFileInfo::exists(path); ++copy)
        path = stem + QString("-%1.zoorun").arg(copy);
    return path;
}

} // namespace

QString Lab::runsFolder()
{
    return QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/zoopraxis/runs";
}

int Lab::proposeSeed()
{
    return QRandomGenerator::global()->bounded(1, 100'000); // Short enough to write on a blackboard.
}

void Lab::evolve()
{
    if (m_bench.inspected()) {
        emit editedBodyWanted();
        return;
    }
    if (m_activity != Activity::Idle || !m_draft.body)
        return;
    try {
        m_draft.validate("Evolve");
        launch({.path = unusedRunPath(m_draft), .fresh = Run::begin(m_draft)});
    } catch (const std::exception& error) {
        emit failed(error.what());
    }
}

void Lab::continueRun(std::optional<int> generations)
{
    if (!m_run || m_evolver.isBusy())
        return;
    if (const std::string name = m_runName.toStdString(); m_stored || belongsToStudy(name))
        launch(
            {.path = unusedRunPath(m_run->experiment), .fresh = loadRun(name), .generations = generations});
    else
        launch({.path = m_runName, .generations = generations});
}

void Lab::launch(Evolver::Order order)
{
    m_opening.cancel();
    order.threads = m_threads;
    m_evolvingPath = order.path;
    m_secondsLeft = 0;
    m_afterStopping = Activity::Idle;
    m_evolver.start(std::move(order));
    setActivity(Activity::Evolving);
}

void Lab::halt(Activity then)
{
    m_afterStopping = then;
    m_evolveWhenIdle = false;
    m_evolver.stop();
    if (m_activity != Activity::Idle)
        setActivity(m_evolver.isBusy() ? Activity::Stopping : then);
}

void Lab::setActivity(Activity activity)
{
    // A run that has ended leaves a new seed for the next, unless another file has set the form since.
    if (activity == Activity::Idle && !std::exchange(m_evolvingPath, {}).isEmpty()) {
        m_draft.settings.seed = proposeSeed();
        emit draftChanged();
    }
    m_activity = activity;
    emit activityChanged();
    if (activity == Activity::Idle && std::exchange(m_evolveWhenIdle, false))
        evolve();
}

void Lab::onBegan(const Run& run)
{
    if (m_evolvingPath.isEmpty())
        return;
    setDraftSettings(run.experiment.settings);
    if (m_evolvingPath == m_runName && run.history.size() >= m_run->history.size()) {
        m_run = run;
        emit runUpdated();
    } else {
        m_stored = false;
        replaceRun(run, m_evolvingPath, m_foreign && !run.history.empty());
        followNewest();
    }
    emit fileUsed(m_runName);
}

void Lab::onProgressed(const std::vector<Generation>& generations, double secondsLeft)
{
    if (m_evolvingPath.isEmpty())
        return;
    m_secondsLeft = secondsLeft;
    m_run->history.insert(m_run->history.end(), generations.begin(), generations.end());
    emit runUpdated();
    if (m_following && !m_shownGeneration) {
        followNewest();
        m_playback.setPlaying(true);
    }
}

void Lab::onEnded(const QString& error)
{
    const bool stillOpen = !m_evolvingPath.isEmpty();
    if (!error.isEmpty())
        emit failed(error);
    else
        emit notice(stillOpen ? "Saved in " + m_runName
                              : "The run that was evolving is saved, under File ▸ Recent.");
    setActivity(error.isEmpty() && stillOpen && !m_run->finished() ? m_afterStopping : Activity::Idle);
}

} // namespace zoo
