#pragma once

#include "core/support/progress.h"

#include <QFutureWatcher>
#include <QtConcurrentRun>

namespace zoo {

/// Runs one piece of work at a time off the GUI thread, which never waits for it. Starting more, or
/// destroying the job, calls off what is under way and drops its result. So work must own everything that it
/// uses.
class Job : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;
    ~Job() override { m_stop.request_stop(); }

    /// Calls `work(const Progress&)` on a worker, and then `done` with its result on this thread.
    template <class Work, class Done>
    void start(const Work& work, const Done& done)
    {
        launch([work, done](const Progress& progress) -> Sequel {
            return [done, result = work(progress)] { done(result); };
        });
    }

    void cancel();
    bool isBusy() const { return m_watcher != nullptr; }

signals:
    void progressed(double share);
    void failed(const QString& message);
    void busyChanged(bool busy);

private:
    using Sequel = std::function<void()>;
    void launch(std::function<Sequel(const Progress&)> work);

    std::stop_source m_stop;
    QFutureWatcher<void>* m_watcher = nullptr;
};

} // namespace zoo
