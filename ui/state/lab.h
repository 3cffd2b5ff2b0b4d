#pragma once

#include "core/lesson/lesson.h"
#include "ui/state/bench.h"
#include "ui/state/evolver.h"

namespace zoo {

/// The window's state: the open run, the chosen champion, the bench and the time cursor.
/// Panels observe it and act on it, and never call each other.
class Lab : public QObject {
    Q_OBJECT
public:
    enum class Activity { Idle, Evolving, Stopping, Paused };

    explicit Lab(QObject* parent = nullptr);

    Playback& playback() { return m_playback; }
    Bench& bench() { return m_bench; }

    /// The open run, without its population. Null when a body has been opened that has no run yet.
    const Run* run() const { return m_run ? &*m_run : nullptr; }
    /// Its path, or an example's name.
    const QString& runName() const { return m_runName; }
    bool runIsForeign() const { return m_foreign; }
    /// Whether it is an example or a lesson's, which the window never changes.
    bool runIsStored() const { return m_stored; }
    /// Opens a run, body, experiment, puzzle, study or lesson. Any evolution is stopped and saved first.
    void open(const QString& name);
    /// Shows a body's shipped champion, or else a random brain.
    void pickBody(const std::shared_ptr<const Body>& body);
    /// The same for a task, with another body if this one lacks its sensors.
    void pickTask(const std::string& task);
    /// Shows a champion that has no run file, in place of the open run.
    void showAlone(Subject subject);
    /// Makes a body the draft's at once, with a random brain. `path` is its TOML file, if it has one.
    void adoptBody(const std::shared_ptr<const Body>& body, const QString& path);
    /// Shows a trial that belongs to no run, and leaves the open run and the draft as they are.
    void showCheck(Subject subject);
    /// Takes up a lesson's creature, trial and playback, and starts evolving if the scene says so.
    void stage(const LessonScene& scene);
    /// Calls what writes a small file, and tells the user how that went. Returns whether it worked.
    bool write(const QString& path, const std::function<void()>& writeFile);
    /// Copies the open run, as of its last checkpoint. The caller has confirmed any replacing.
    void saveAs(const QString& path);

    /// The generation whose champion is on the bench, if one is.
    std::optional<int> shownGeneration() const { return m_shownGeneration; }
    bool followsNewest() const { return m_following; }
    void showGeneration(int generation);
    void followNewest();
    void tryRandomBrain();
    /// What is on the bench, with its run if it has one. There must be a subject.
    Entrant enterSubject() const;

    /// The shipped bodies, and then those that have been opened.
    const std::vector<std::shared_ptr<const Body>>& bodies() const { return m_bodies; }
    /// What Evolve would start.
    const Experiment& draft() const { return m_draft; }
    /// The draft as it would be with another body.
    Experiment experimentWith(const std::shared_ptr<const Body>& body) const;
    /// The TOML file that the draft's body was opened from, if it was.
    const QString& bodyFile() const { return m_bodyFile; }
    void setDraftSettings(const Settings& settings);
    int threads() const { return m_threads; }
    void setThreads(int threads) { m_threads = threads; }

    Activity activity() const { return m_activity; }
    double secondsLeft() const { return m_secondsLeft; }
    void evolve();
    /// Goes on with the open run, to its planned end or to a new total. A stored run, or a study's, is copied
    /// first.
    void continueRun(std::optional<int> generations = {});
    void pause() { halt(Activity::Paused); }
    void stop() { halt(Activity::Idle); }

    /// Where runs that are started in the window save themselves.
    static QString runsFolder();

signals:
    /// Another run is open, or none.
    void runReplaced();
    /// The run has more generations, or another name.
    void runUpdated();
    void shownGenerationChanged();
    void draftChanged();
    void activityChanged();
    /// A file worth remembering has been opened or made.
    void fileUsed(const QString& path);
    /// What was opened is a study.
    void studyWanted(const QString& name);
    /// What was opened is a lesson.
    void lessonWanted(const QString& name);
    /// A robot has been imported. The text lists what was dropped or assumed.
    void imported(const QStringList& notes);
    /// Evolve was pressed while a body was being edited, which is then the one that is meant.
    void editedBodyWanted();
    /// The same for Save.
    void bodySaveWanted();
    void notice(const QString& message);
    void failed(const QString& message);

private:
    struct Document;
    static int proposeSeed();
    static Document read(const std::string& name);
    void adopt(const Document& document, const QString& name);
    void setPuzzle(const Document& document);
    void pick(const std::shared_ptr<const Body>& body, const std::string& task);
    void replaceRun(std::optional<Run> run, const QString& name, bool foreign);
    void showChampion(int generation);
    void catchUp();

    void launch(Evolver::Order order);
    void halt(Activity then);
    void setActivity(Activity activity);
    void onBegan(const Run& run);
    void onProgressed(const std::vector<Generation>& generations, double secondsLeft);
    void onEnded(const QString& error);

    Playback m_playback;
    Bench m_bench{m_playback};
    Job m_opening;
    Job m_saving;

    std::optional<Run> m_run;
    QString m_runName;
    bool m_foreign = false;
    bool m_stored = false;
    std::optional<int> m_shownGeneration;
    bool m_following = true;
    int m_randomBrains = 0;

    std::vector<std::shared_ptr<const Body>> m_bodies;
    Experiment m_draft;
    QString m_bodyFile;
    std::optional<Experiment>
        m_ownDraft; ///< What the form held before an opened run's settings, and for which body.
    int m_threads;
    Activity m_activity = Activity::Idle;
    Activity m_afterStopping = Activity::Idle;
    bool m_evolveWhenIdle = false; ///< A scene's run waits for the last one to be saved.
    double m_secondsLeft = 0;
    QString m_evolvingPath; ///< Emptied when another run is opened, so that late reports are ignored.
    Evolver m_evolver;
};

} // namespace zoo
