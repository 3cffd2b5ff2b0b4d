#include "ui/state/evolver.h"

#include "core/evolve/evolution.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"

#include <QDeadlineTimer>

namespace zoo {

void Evolver::start(Order order)
{
    m_thread = std::jthread([this, order = std::move(order)](const std::stop_token& stop) {
        QString error;
        try {
            work(order, stop);
        } catch (const std::exception& failure) {
            error = failure.what();
        }
        QMetaObject::invokeMethod(this, [this, error] {
            m_thread.join(); // This was its last act.
            emit ended(error);
        });
    });
}

void Evolver::work(const Order& order, const std::stop_token& stop)
{
    const std::filesystem::path path = order.path.toStdString();
    if (order.fresh)
        std::filesystem::create_directories(path.parent_path());
    RunWriter writer = order.fresh ? RunWriter(path, *order.fresh, Overwrite::No) : RunWriter(path);
    Run run = loadRun(path.string());
    if (order.generations)
        run.experiment.settings.setLastGeneration(
            std::max(*order.generations, static_cast<int>(run.history.size()) - 1));
    QMetaObject::invokeMethod(this, [this, outline = run.withoutPopulation()] { emit began(outline); });

    // Generations are passed on in bundles, so that however fast they come, the window is not flooded.
    constexpr int kBundleInterval = 100; // ms
    std::vector<Generation> bundle;
    QDeadlineTimer due(0);
    const auto send = [&](double secondsLeft) {
        QMetaObject::invokeMethod(this, [this, generations = std::exchange(bundle, {}), secondsLeft] {
            emit progressed(generations, secondsLeft);
        });
        due.setRemainingTime(kBundleInterval);
    };
    const auto report = [&](const Generation& generation, double secondsLeft) {
        bundle.push_back(generation);
        if (due.hasExpired())
            send(secondsLeft);
    };
    evolve(run, order.threads, {[&](const Run& latest) { writer.save(latest); }, report}, stop);
    send(0);
}

} // namespace zoo
