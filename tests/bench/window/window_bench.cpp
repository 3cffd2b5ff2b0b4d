// Times the real window as it plays and evolves, and prints a table. Run it on a quiet machine, as:
//     xvfb-run -s "-screen 0 1280x720x24" build/window_bench

#include "tests/bench/window/stopwatch.h"

#include <QFile>
#include <fmt/format.h>

#include "core/evolve/evolution.h"
#include "ui/export/video.h"
#include <sys/resource.h>
#include <unistd.h>

namespace {

using namespace zoo;

void printRow(std::string_view what, const std::string& figure)
{
    fmt::print("| {} | {} |\n", what, figure);
    std::fflush(stdout);
}

double processorSeconds()
{
    return static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
}

/// Seconds since the process began, so that loading the libraries counts too.
double processAge()
{
    const auto fields = [](const char* path) {
        QFile file(path);
        file.open(QIODevice::ReadOnly);
        return file.readAll().split(' ');
    };
    return fields("/proc/uptime")[0].toDouble() -
           fields("/proc/self/stat")[21].toDouble() / sysconf(_SC_CLK_TCK);
}

void printPace(std::string_view what, const Stopwatch::Lap& lap)
{
    printRow(what, fmt::format("{:.0f} frames a second; longest stall {} ms", lap.framesPerSecond,
                               lap.longestStall));
}

void timeBench(Lab& lab, const Stopwatch& watch, const char* example)
{
    lab.opener.open(example);
    watch.wait(1);
    std::vector<double> delays;
    for (int sensor = 0; sensor < 8; ++sensor) {
        lab.bench.toggleCut(sensor);
        delays.push_back(1000 * watch.until([&] { return lab.bench.isSettled(); }).seconds);
    }
    std::ranges::sort(delays);
    printRow(fmt::format("A cut is rerun, {}", example),
             fmt::format("{:.0f} ms at the median, {:.0f} at worst", delays[4], delays[7]));
}

void timeLongReplay(Lab& lab, const Stopwatch& watch)
{
    lab.bench.setTrialSeconds(600);
    printRow("A 10-minute replay begins",
             fmt::format("{:.0f} ms", 1000 * watch.untilShown(lab.bench).seconds));
    printPace("While the rest of it is computed", watch.until([&] { return lab.bench.isSettled(); }));
    lab.bench.setTrialSeconds({});
}

/// The longest that any generation waits for itself, or a later one, to be on the screen.
void timeNews(Lab& lab, const Stopwatch& watch, const SceneView& view, const char* task)
{
    lab.opener.pickTask(task);
    watch.wait(2);
    QObject listening;
    QElapsedTimer clock;
    clock.start();
    std::map<int, qint64> waiting;
    qint64 longest = 0;
    QObject::connect(
        &lab.evolver, &Evolver::generationScored, &listening,
        [&](const std::vector<Entrant>& crowd) { waiting[*crowd.front().generation] = clock.elapsed(); });
    QObject::connect(&view, &SceneView::pictureShown, &listening, [&] {
        const Act* act = lab.bench.act();
        if (!act || act->cast[0].recording != view.shot().cast[0].recording || waiting.empty() ||
            waiting.begin()->first > act->generation)
            return;
        longest = std::max(longest, clock.elapsed() - waiting.begin()->second);
        waiting.erase(waiting.begin(), waiting.upper_bound(act->generation));
    });
    lab.evolver.evolve();
    const Stopwatch::Lap lap = watch.until([&] { return lab.evolver.isIdle() || clock.elapsed() > 12'000; });
    lab.evolver.stop();
    watch.until([&] { return lab.evolver.isIdle(); });
    printPace(fmt::format("The crowd, {}", task), lap);
    printRow(fmt::format("A generation is on screen, {}", task),
             fmt::format("within {:.1f} s", 1e-3 * longest));
}

void timeVideo(Lab& lab)
{
    lab.playback.setPlaying(false);
    const QTemporaryDir folder;
    QElapsedTimer clock;
    clock.start();
    saveVideo(Footage::of(lab.bench.trial(), nullptr, "champion"), {},
              folder.filePath("walk.mp4").toStdString(), Overwrite::No);
    printRow("A 10 s video at 720p", fmt::format("{:.1f} s", 1e-3 * clock.elapsed()));
}

void timeEvolving(Lab& lab, const Stopwatch& watch)
{
    const auto idle = [&] { return lab.evolver.isIdle(); };
    lab.playback.setPlaying(false);
    watch.wait(1);
    Run unwatched = Run::begin(lab.draft.experiment());
    QElapsedTimer alone;
    alone.start();
    evolve(unwatched, lab.draft.threads());
    const double seconds = 1e-3 * alone.elapsed();
    lab.evolver.evolve();
    const Stopwatch::Lap full = watch.until(idle);
    printPace("The crowd, through a full run", full);
    printRow("That run, watched and unwatched", fmt::format("{:.1f} and {:.1f} s: {:+.0f}%", full.seconds,
                                                            seconds, 100 * (full.seconds / seconds - 1)));
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    printRow("The window's peak memory by then", fmt::format("{} MB", usage.ru_maxrss / 1024));

    Settings flood = lab.draft.settings();
    flood.population = 4;
    flood.steps = 10;
    flood.budget = 1'000'000;
    lab.draft.setSettings(flood);
    lab.evolver.evolve();
    const Stopwatch::Lap lap = watch.wait(6);
    printPace(fmt::format("Evolving {:.0f} tiny generations a second",
                          lab.openRun.run()->history.size() / lap.seconds),
              lap);
    lab.evolver.stop();
    watch.until(idle);
}

void timeWindow()
{
    MainWindow window;
    window.resize(1280, 720);
    window.show();
    Lab& lab = window.lab();
    const Stopwatch watch(window);
    watch.until([&, view = window.findChild<SceneView*>()] {
        return !view->shot().cast.empty() && view->shot().cast[0].time > 0;
    });
    printRow("From launch to the first moving picture", fmt::format("{:.2f} s", processAge()));
    printPace("Playing", watch.wait(5));

    lab.playback.setPlaying(false);
    watch.wait(2);
    const double before = processorSeconds();
    QEventLoop rest;
    QTimer::singleShot(3000, &rest, &QEventLoop::quit);
    rest.exec();
    printRow("Paused", fmt::format("{:.1f}% of a core", 100 * (processorSeconds() - before) / 3));

    timeVideo(lab);
    for (const char* task : {"block", "river", "walk"})
        timeNews(lab, watch, *window.findChild<SceneView*>(), task);
    lab.opener.open("example:agent-3");
    watch.wait(1);
    timeEvolving(lab, watch);
    timeBench(lab, watch, "example:agent-7");
    timeBench(lab, watch, "example:agent-3");
    printPace("Playing with a ghost", watch.wait(3));
    timeLongReplay(lab, watch);
    window.findChild<QAction*>("All the bodies")->trigger();
    printPace("Racing all the bodies", watch.wait(5));

    lab.opener.open("example:block-pusher");
    watch.wait(2);
    printPace("Playing the block pusher", watch.wait(4));
    timeLongReplay(lab, watch);
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    const TemporaryHome home;
    const Application application(argc, argv);
    timeWindow();
}
