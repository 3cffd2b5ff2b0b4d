#pragma once

#include "core/store/documents.h"
#include "ui/state/evolver.h"

namespace zoo {

/// Whichever of these has been opened.
struct Opened {
    std::shared_ptr<const Body> body;
    QString bodyFile; ///< Its TOML file, if it has one.
    std::optional<Settings> settings;
    std::optional<Run> run;
    QString runName;
    bool foreign = false;
    bool stored = false;
    bool lendsSettings = false; ///< As a run does, until something else is opened.
};

/// Of an experiment's body and task, among the `recent` files and those that the window has named after that
/// body.
std::optional<Opened> newestRunOf(const Experiment& experiment, const QStringList& recent,
                                  const Progress& progress);

/// Reads files off the window's thread, and deals out what they hold to the other documents. Any evolution is
/// stopped and saved first.
class Opener : public QObject {
    Q_OBJECT
public:
    Opener(Draft& draft, OpenRun& open, Evolver& evolver, Bench& bench, Messages& messages);

    /// A run, body, experiment, puzzle, study or lesson.
    void open(const QString& name);
    /// Leaves a kind of file to whatever shows it.
    void delegate(DocumentKind kind, std::function<void(const QString&)> open)
    {
        m_delegates[kind] = std::move(open);
    }
    /// Shows a body's shipped champion, or else its newest run's, or else a random brain.
    void pickBody(const std::shared_ptr<const Body>& body) { pick(body, m_draft.taskWith(*body)); }
    /// The same for a task, with another body if this one lacks its sensors.
    void pickTask(const std::string& task) { pick(m_draft.bodyFor(task), task); }
    /// Shows a champion that has no run file, in place of the open run.
    void showAlone(Subject subject);
    /// Shows its run's newest champion at once, or else a random brain.
    void adopt(const Opened& opened);
    void tryRandomBrain();

signals:
    /// A robot has been imported. The text lists what was dropped or assumed.
    void imported(const QStringList& notes);

private:
    void pick(const std::shared_ptr<const Body>& body, const std::string& task);
    void adoptBody(const std::shared_ptr<const Body>& body, const std::string& task);
    /// Goes on to show the newest of the user's runs of the draft's body and task, if there is one.
    void findOwnRun();

    Draft& m_draft;
    OpenRun& m_open;
    Evolver& m_evolver;
    Bench& m_bench;
    Job m_reading;
    std::map<DocumentKind, std::function<void(const QString&)>> m_delegates;
};

} // namespace zoo
