// Evolves, replays, cuts, races and turns lessons in the real window, round after round, and prints its
// memory after each. Usage: xvfb-run -s "-screen 0 1280x720x24" build/window_soak MINUTES

#include "tests/bench/window/stopwatch.h"
#include "ui/lesson/lesson_player.h"

#include <fmt/format.h>

#include <fstream>
#include <malloc.h>
#include <unistd.h>

namespace {

using namespace zoo;

double residentMegabytes()
{
    double pages = 0;
    std::ifstream("/proc/self/statm") >> pages >> pages;
    return pages * sysconf(_SC_PAGESIZE) / 1e6;
}

void soakOnce(MainWindow& window, const Stopwatch& watch)
{
    Lab& lab = window.lab();
    const auto use = [&](const char* command) {
        window.findChild<QAction*>(command)->trigger();
        watch.wait(1);
    };
    for (const char* example : {"example:agent-7", "example:block-pusher", "example:river-crosser"}) {
        lab.opener.open(example);
        watch.wait(2);
        for (const char* command :
             {"Evolve", "Brain panel", "Sensor 1", "Traces panel", "Shove", "Paths panel", "Restore all",
              "Newest", "Stop", "Generations of this run", "End the race"})
            use(command);
    }
    auto& player = *window.findChild<LessonPlayer*>();
    player.open("lesson:footprints");
    for (const char* command : {"Present", "Next", "Next", "Present"})
        use(command);
    player.close();
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    const TemporaryHome home;
    const Application application(argc, argv);
    MainWindow window;
    window.show();
    const Stopwatch watch(window);
    QElapsedTimer clock;
    clock.start();
    fmt::print("minutes, resident MB, allocated MB\n");
    while (clock.elapsed() < 60'000 * Application::arguments().value(1).toDouble()) {
        soakOnce(window, watch);
        // The program's main loop does this, and there is none here.
        Application::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        const struct mallinfo2 heap = mallinfo2();
        fmt::print("{:.1f}, {:.1f}, {:.1f}\n", clock.elapsed() / 6e4, residentMegabytes(),
                   (heap.uordblks + heap.hblkhd) / 1e6);
        std::fflush(stdout);
    }
}
