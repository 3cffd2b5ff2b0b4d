#include "ui/support/job.h"

#include "core/support/platform/system.h"

namespace zoo {

void Job::launch(std::function<Sequel(const Progress&)> work)
{
    constexpr int kTicks = 1000;
    cancel();
    m_stop = {};
    // Not the future's own result, which Qt keeps in a std::map that a build with libc++ cannot read.
    const auto sequel = std::make_shared<Sequel>();
    m_watcher = new QFutureWatcher<void>(this);
    connect(m_watcher, &QFutureWatcherBase::progressValueChanged, this,
            [this](int ticks) { emit progressed(1.0 * ticks / kTicks); });
    connect(m_watcher, &QFutureWatcherBase::finished, this, [this, sequel] {
        const Sequel next = std::exchange(*sequel, {});
        cancel();
        try {
            next();
        } catch (const std::exception& error) {
            emit failed(error.what());
        }
    });
    const auto run = [this, sequel, work = std::move(work),
                      stop = m_stop.get_token()](QPromise<void>& promise) {
        platform::prepareThread();
        promise.setProgressRange(0, kTicks);
        try {
            *sequel = work(
                {stop, [&](double share) { promise.setProgressValue(static_cast<int>(share * kTicks)); }});
        } catch (const std::exception& error) {
            *sequel = [this, message = QString(error.what())] { emit failed(message); };
        }
    };
    m_watcher->setFuture(QtConcurrent::run(run));
    emit busyChanged(true);
}

void Job::cancel()
{
    if (!m_watcher)
        return;
    m_stop.request_stop();
    m_watcher->disconnect(this);
    std::exchange(m_watcher, nullptr)->deleteLater();
    emit busyChanged(false);
}

} // namespace zoo
