#pragma once

#include "core/study/results.h"
#include "core/study/study_runner.h"
#include "ui/support/job.h"

#include <QProcess>
#include <QTimer>

#include <thread>

namespace zoo {

/// The study that the window shows: a stored one, or one in a folder, which it can run and watch.
class StudySession : public QObject {
    Q_OBJECT
public:
    explicit StudySession(QObject* parent = nullptr);
    ~StudySession() override;

    /// Null until one has been opened.
    const std::shared_ptr<const StudyResults>& results() const { return m_results; }
    /// A stored study's name, or the folder.
    const QString& name() const { return m_name; }
    bool isRunning() const { return m_thread.joinable(); }
    const StudyTally& tally() const { return m_tally; }

    /// A shipped study's name, a study file or a study's folder. One that is running is stopped and saved.
    void open(const QString& name);
    /// Gives a study a new folder among the user's, and runs it.
    void begin(const Study& study, int threads);
    void run(int threads);
    void stop() { m_thread.request_stop(); }
    /// `reportWritten` follows.
    void writeReport();
    bool isWritingReport() const { return m_reporter.state() != QProcess::NotRunning; }

signals:
    void opened();
    void resultsChanged();
    void progressChanged();
    void reportWritten(const QString& page);
    void failed(const QString& message);

private:
    void adopt(const std::function<StudyResults()>& read, const QString& name, std::optional<int> threads);
    void refresh();
    void onEnded(const StudyTally& tally);

    std::shared_ptr<const StudyResults> m_results;
    QString m_name;
    StudyTally m_tally;
    std::optional<int> m_queuedThreads; ///< For a run that waits for the last to stop.
    Job m_opening;
    Job m_refreshing;
    QTimer m_refreshTimer;
    QProcess m_reporter;
    std::jthread m_thread; ///< Destroying it stops the study and waits for its checkpoints.
};

} // namespace zoo
