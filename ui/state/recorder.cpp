#include "ui/state/recorder.h"

namespace zoo {

Recorder::Recorder(QObject* parent) : QObject(parent)
{
    m_timer.setInterval(80); // ms. Most trials end sooner, and so appear whole.
    connect(&m_timer, &QTimer::timeout, this, &Recorder::poll);
}

std::shared_ptr<const Recording> Recorder::record(const Experiment& experiment, const Genome& genome,
                                                  const Scenario& scenario)
{
    const auto recording = std::make_shared<Recording>(experiment, genome, scenario);
    auto* job = new Job(this);
    const auto work = [recording](const Progress& progress) {
        recording->record(progress.stop);
        return true;
    };
    job->start(work, [this](bool) { poll(); });

    // The viewers' handle has its own count, so that the worker's hold does not keep the trial wanted.
    std::shared_ptr<const Recording> handle(std::make_shared<std::shared_ptr<Recording>>(recording),
                                            recording.get());
    m_running.emplace_back(handle, job);
    m_timer.start();
    return handle;
}

void Recorder::poll()
{
    std::erase_if(m_running, [](const auto& running) {
        const auto& [handle, job] = running;
        if (!handle.expired() && job->isBusy())
            return false;
        job->cancel();
        job->deleteLater();
        return true;
    });
    if (m_running.empty())
        m_timer.stop();
    emit advanced();
}

} // namespace zoo
