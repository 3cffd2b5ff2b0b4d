// Times the real window as it plays and evolves, and prints a table. Run it on a quiet machine, as:
//     xvfb-run -s "-screen 0 1280x720x24" build/window_bench

#include "tests/bench/window/stopwatch.h"

#include <QFile>
#include <fmt/format.h>

#include <sys/resource.h>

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

void timeEvolving(Lab& lab, const Stopwatch& watch)
{
    const auto idle = [&] { return lab.evolver.isIdle(); };
    lab.evolver.evolve();
    const Stopwatch::Lap full = watch.until(idle);
    printPace(fmt::format("Evolving a full run ({:.0f} s)", full.seconds), full);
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
