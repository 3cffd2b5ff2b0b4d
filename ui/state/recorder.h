#pragma once

#include "core/trial/recording.h"
#include "ui/support/job.h"

#include <QTimer>

namespace zoo {

/// Records trials on workers, and says when they can be watched: a long one can be long before it ends.
class Recorder : public QObject {
    Q_OBJECT
public:
    explicit Recorder(QObject* parent = nullptr);

    /// Begins a trial. It is called off as soon as no one else holds it.
    std::shared_ptr<const Recording> record(const Experiment& experiment, const Genome& genome,
                                            const Scenario& scenario);

signals:
    /// Recordings have more frames, or have ended.
    void advanced();

private:
    void poll();

    QTimer m_timer;
    std::vector<std::pair<std::weak_ptr<const Recording>, Job*>> m_running;
};

} // namespace zoo
