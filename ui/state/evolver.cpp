#include "ui/state/evolver.h"

#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/study/study.h"
#include "core/support/folder.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"

#include <QDeadlineTimer>

namespace zoo {

void Evolver::evolve()
{
    if (!isIdle() || !m_draft.body())
        return;
    m_messages.attempt([this] {
        const Experiment& experiment = m_draft.experiment();
        experiment.validate("Evolve");
        launch(
            unusedPath("runs", toQt(experiment.fileStem()), ".zoorun"),
            [experiment] { return Run::begin(experiment); }, std::nullopt);
    });
}

void Evolver::whenIdle(std::function<void()> next)
{
    if (isIdle())
        next();
    else
        m_whenIdle = std::move(next);
}

void Evolver::continueRun(std::optional<int> generations)
{
    if (!m_open.run() || m_thread.joinable())
        return;
    m_messages.attempt([&] {
        const std::string name = m_open.name().toStdString();
        if (!m_open.isStored() && !belongsToStudy(name))
            return launch(m_open.name(), {}, generations);
        launch(
            unusedPath("runs", toQt(m_open.run()->experiment.fileStem()), ".zoorun"),
            [name] { return loadRun(name); }, generations);
    });
}

void Evolver::launch(const QString& path, const std::function<Run()>& make, std::optional<int> generations)
{
    m_path = path;
    m_secondsLeft = 0;
    m_afterStopping = Activity::Idle;
    m_open.setGrowing(path == m_open.name());
    m_thread = std::jthread([=, this, threads = m_draft.threads()](const std::stop_token& stop) {
        QString error;
        try {
            const std::filesystem::path file = path.toStdString();
            if (make)
                makeFolder(file.parent_path());
            RunWriter writer = make ? RunWriter(file, make(), Overwrite::No) : RunWriter(file);
            Run run = loadRun(file.string());
            if (generations)
                run.experiment.settings.setLastGeneration(
                    std::max(*generations, static_cast<int>(run.history.size()) - 1));
            work(writer, std::move(run), threads, stop);
        } catch (const std::exception& failure) {
            error = failure.what();
        }
        QMetaObject::invokeMethod(this, [this, error] { onEnded(error); });
    });
    setActivity(Activity::Evolving);
}

void Evolver::work(RunWriter& writer, Run run, int threads, const std::stop_token& stop)
{
    report([this, outline = run.withoutPopulation()] {
        m_draft.setSettings(outline.experiment.settings);
        m_open.beginGrowing(outline, m_path);
    });
    // Generations are passed on in bundles, so that however fast they come, the window is not flooded.
    constexpr int kBundleInterval = 100; // ms
    std::vector<Generation> bundle;
    QDeadlineTimer due(0);
    const auto send = [&](double secondsLeft) {
        const std::vector<Entrant> crowd = bundle.empty() ? std::vector<Entrant>() : sampleCrowd(run);
        report([this, generations = std::exchange(bundle, {}), map = run.map, crowd, secondsLeft] {
            m_secondsLeft = secondsLeft;
            m_open.grow(generations, map);
            if (!crowd.empty())
                emit generationScored(crowd);
        });
        due.setRemainingTime(kBundleInterval);
    };
    const auto collect = [&](const Generation& generation, double secondsLeft) {
        bundle.push_back(generation);
        if (due.hasExpired())
            send(secondsLeft);
    };
    writer.evolve(run, threads, collect, stop, [&](const std::string& note) {
        send(0);
        report([this, note] { emit m_messages.notice(toQt(note)); });
    });
    send(0);
}

void Evolver::report(const std::function<void()>& news)
{
    QMetaObject::invokeMethod(this, [this, news] {
        if (!m_path.isEmpty())
            news();
    });
}

void Evolver::onEnded(const QString& error)
{
    m_thread.join(); // That was its last act.
    m_open.setGrowing(false);
    const bool stillOpen = !m_path.isEmpty();
    if (!error.isEmpty())
        emit m_messages.failed(error);
    else
        emit m_messages.notice(stillOpen ? "Saved in " + m_open.name()
                                         : "The run that was evolving is saved, under File ▸ Recent.");
    setActivity(error.isEmpty() && stillOpen && !m_open.run()->finished() ? m_afterStopping : Activity::Idle);
}

void Evolver::abandon()
{
    m_path.clear();
    emit abandoned();
    stop();
}

void Evolver::halt(Activity then)
{
    m_afterStopping = then;
    m_whenIdle = nullptr;
    m_thread.request_stop();
    if (!isIdle())
        setActivity(m_thread.joinable() ? Activity::Stopping : then);
}

void Evolver::setActivity(Activity activity)
{
    // A run that has ended leaves a new seed for the next, unless another file has set the form since.
    if (activity == Activity::Idle && !std::exchange(m_path, {}).isEmpty())
        m_draft.reseed();
    m_activity = activity;
    emit activityChanged();
    if (activity == Activity::Idle && m_whenIdle)
        std::exchange(m_whenIdle, nullptr)();
}

} // namespace zoo
