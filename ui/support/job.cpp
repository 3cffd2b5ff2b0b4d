#include "ui/support/job.h"

#include "core/support/platform/system.h"

namespace zoo {

void Job::launch(std::function<Sequel(const Progress&)> work)
{
    constexpr int kTicks = 1000;
    cancel();
    m_stop = {};
    m_watcher = new QFutureWatcher<Sequel>(this);
    connect(m_watcher, &QFutureWatcherBase::progressValueChanged, this,
            [this](int ticks) { emit progressed(1.0 * ticks / kTicks); });
    connect(m_watcher, &QFutureWatcherBase::finished, this, [this] {
        const Sequel sequel = m_watcher->result();
        cancel();
        try {
            sequel();
        } catch (const std::exception& error) {
            emit failed(error.what());
        }
    });
    const auto run = [this, work = std::move(work), stop = m_stop.get_token()](QPromise<Sequel>& promise) {
        platform::prepareThread();
        promise.setProgressRange(0, kTicks);
        try {
            promise.addResult(work(
                {stop, [&](double share) { promise.setProgressValue(static_cast<int>(share * kTicks)); }}));
        } catch (const std::exception& error) {
            promise.addResult(Sequel([this, message = QString(error.what())] { emit failed(message); }));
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
