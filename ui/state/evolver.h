#pragma once

#include "core/evolve/run.h"

#include <QObject>

#include <thread>

namespace zoo {

/// Evolves one run file on background threads, and reports by signals on the thread that owns it.
class Evolver : public QObject {
    Q_OBJECT
public:
    using QObject::QObject;

    struct Order {
        QString path;
        std::optional<Run> fresh;       ///< A run to make the file from; otherwise the file exists.
        std::optional<int> generations; ///< A new total.
        int threads = 1;
    };

    /// It must not be busy.
    void start(Order order);
    /// `ended` follows within moments, once the run is saved.
    void stop() { m_thread.request_stop(); }
    bool isBusy() const { return m_thread.joinable(); }

signals:
    /// The file is ours, and holds this. The population is left out.
    void began(const zoo::Run& run);
    void progressed(const std::vector<zoo::Generation>& generations, double secondsLeft);
    /// `error` is empty if all is saved.
    void ended(const QString& error);

private:
    void work(const Order& order, const std::stop_token& stop);

    std::jthread m_thread; ///< Destroying it stops the run and waits for its last checkpoint.
};

} // namespace zoo
