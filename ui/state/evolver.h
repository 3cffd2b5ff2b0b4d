#pragma once

#include "ui/state/draft.h"
#include "ui/state/open_run.h"

#include <thread>

namespace zoo {

class RunWriter;

/// The evolution in the window: one run file at a time, on background threads, reported to the open run.
class Evolver : public QObject {
    Q_OBJECT
public:
    enum class Activity { Idle, Evolving, Stopping, Paused };

    Evolver(Draft& draft, OpenRun& open, Messages& messages)
        : m_draft(draft), m_open(open), m_messages(messages)
    {
    }

    Activity activity() const { return m_activity; }
    bool isIdle() const { return m_activity == Activity::Idle; }
    bool isWriting(const QString& path) const { return m_thread.joinable() && path == m_path; }
    double secondsLeft() const { return m_secondsLeft; }

    /// Starts a run of the draft, if it is idle.
    void evolve();
    /// Calls it at once, or else as soon as the last run is saved. Another halt calls that off.
    void whenIdle(std::function<void()> next);
    /// Goes on with the open run, to its planned end or to a new total. A stored run, or a study's, is copied
    /// first.
    void continueRun(std::optional<int> generations = {});
    void pause() { halt(Activity::Paused); }
    void stop() { halt(Activity::Idle); }
    /// Stops, and reports no more to the open run, since another is taking its place.
    void abandon();

signals:
    void activityChanged();
    void abandoned();
    /// With a sample of the newest generation, the best first.
    void generationScored(const std::vector<Entrant>& crowd);

private:
    /// `make` gives the run to make the file from, on the thread. Without it, the file exists.
    void launch(const QString& path, const std::function<Run()>& make, std::optional<int> generations);
    void work(RunWriter& writer, Run run, int threads, const std::stop_token& stop);
    /// Calls it on the window's thread, unless the run has been abandoned by then.
    void report(const std::function<void()>& news);
    void onEnded(const QString& error);
    void halt(Activity then);
    void setActivity(Activity activity);

    Draft& m_draft;
    OpenRun& m_open;
    Messages& m_messages;
    Activity m_activity = Activity::Idle;
    Activity m_afterStopping = Activity::Idle;
    std::function<void()> m_whenIdle;
    double m_secondsLeft = 0;
    QString m_path;        ///< Empty once the run has ended, or is abandoned.
    std::jthread m_thread; ///< Destroying it stops the run and waits for its last checkpoint.
};

} // namespace zoo
