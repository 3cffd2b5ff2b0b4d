// Times each of the window's actions on each given run, and prints a table of seconds and stalls (ms):
//     xvfb-run -s "-screen 0 1280x720x24" build/action_bench RUN...
// tests/bench/time-commands makes the runs.

#include "tests/bench/window/stopwatch.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/lesson/lesson_player.h"
#include "ui/plots/ablation_plot.h"

#include <QFileInfo>
#include <QLabel>
#include <fmt/ranges.h>

namespace {

using namespace zoo;

struct TimedAction {
    std::string name;
    std::function<void()> start;
    std::function<bool()> done;
    std::function<void()> tidy = [] {};
};

std::vector<TimedAction> actionsOn(MainWindow& window, const QString& run, const QString& copy)
{
    Lab& lab = window.lab();
    const SceneView& view = *window.findChild<SceneView*>();
    auto* player = window.findChild<LessonPlayer*>();
    const auto command = [&](const char* name) {
        return [&window, name] { window.findChild<QAction*>(name)->trigger(); };
    };
    const auto frames = std::make_shared<int>();
    QObject::connect(&view, &SceneView::pictureShown, &window, [frames] { ++*frames; });
    const auto redrawn = [frames] { return *frames > 1 && std::exchange(*frames, 0); };
    const auto drawing = [frames](const std::function<void()>& start) {
        return [frames, start] {
            *frames = 0;
            start();
        };
    };
    const auto moving = [&lab, &view] {
        return lab.bench.isCurrent() && view.shot().cast[0].recording == lab.bench.cast()[0].recording;
    };
    const auto previewed = [&] { return !window.findChildren<ExportDialog*>().last()->preview().isNull(); };
    const auto dismiss = [&] {
        window.findChildren<ExportDialog*>().last()->close();
        lab.playback.setPlaying(true);
    };
    return {
        {"Open, until it moves", [&lab, run] { lab.opener.open(run); },
         [=, &lab] { return lab.openRun.name() == run && moving(); }},
        {"Another generation",
         [&lab] { lab.openRun.showGeneration(lab.openRun.run()->history.back().index / 2); }, moving},
        {"Cut a sensor", [&lab] { lab.bench.toggleCut(0); }, moving},
        {"Shove", command("Shove"), moving},
        {"Jam a joint", [&lab] { lab.bench.toggle(Jam{0}); }, moving},
        {"Restore all", command("Restore all"), moving},
        {"Race the generations", command("Generations of this run"), moving, command("End the race")},
        {"Tell the story", [&lab] { lab.parade.tellStory(); }, [&lab] { return lab.parade.tellsStory(); },
         [&lab] { lab.openRun.followNewest(); }},
        {"Brain", drawing(command("Brain panel")), redrawn},
        {"Traces", drawing(command("Traces panel")), redrawn},
        {"Paths", drawing(command("Paths panel")), redrawn},
        {"Ablation", command("Ablation panel"),
         [&] { return !window.findChild<AblationPlot*>()->rows().empty(); }},
        {"Audit", command("Audit"),
         [&] { return window.findChild<QLabel*>("verdict")->text().endsWith(')'); }},
        {"Preview a strip", command("Frame strip"), previewed, dismiss},
        {"Preview a video", command("Video"), previewed, dismiss},
        {"Preview a plot", command("Plot"), previewed, dismiss},
        {"Preview a table", command("Table"), previewed, dismiss},
        {"Save", [&lab, copy] { lab.openRun.saveAs(copy); },
         [&lab, copy] { return lab.openRun.name() == copy; }},
        {"Add to a lesson",
         [player] {
             player->addStep({"", "", player->theatre().capture()}, LessonPlayer::Destination::NewLesson);
         },
         [player] { return !player->isSaving(); }},
        {"Turn to its step", command("Restart the step"), moving, [player] { player->close(); }},
        {"Present", drawing(command("Present")), redrawn, command("Present")},
        {"Edit the body", command("Edit body"), moving, command("Edit body")},
        {"Evolve, until generation 0", command("Evolve"),
         [&lab] { return !lab.openRun.isStored() && !lab.openRun.run()->history.empty(); }},
        {"Stop", command("Stop"), [&lab] { return lab.evolver.isIdle(); }},
    };
}

} // namespace

int main(int argc, char** argv) // NOLINT(bugprone-exception-escape)
{
    const TemporaryHome home;
    const Application application(argc, argv);
    std::vector<std::string> rows;
    for (const QString& run : Application::arguments().mid(1)) {
        MainWindow window;
        window.resize(1280, 720);
        window.show();
        const Stopwatch watch(window);
        watch.wait(2);
        const std::vector<TimedAction> actions =
            actionsOn(window, QFileInfo(run).absoluteFilePath(), home.filePath("copy.zoorun"));
        rows.resize(actions.size());
        for (size_t row = 0; row < actions.size(); ++row) {
            const TimedAction& action = actions[row];
            watch.until([&] { return window.lab().bench.isSettled(); });
            window.lab().playback.seek(0);
            const Stopwatch::Lap lap = watch.until(action.done, action.start);
            action.tidy();
            rows[row] += fmt::format("{} {:.{}f} ({}) |", rows[row].empty() ? "| " + action.name + " |" : "",
                                     lap.seconds, lap.seconds < 10 ? 2 : 0, lap.longestStall);
        }
    }
    fmt::print("{}\n", fmt::join(rows, "\n"));
}
