#include "core/store/animation.h"
#include "core/store/controller.h"
#include "ui/actions/actions.h"
#include "ui/dialogs/data_dialogs.h"
#include "ui/dialogs/film_dialogs.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"
#include "ui/view/scene_view.h"

#include <QClipboard>
#include <QGuiApplication>

namespace zoo {
namespace {

ExportSource snapshot(Lab& lab)
{
    const Bench& bench = lab.bench;
    return {bench.trial()       ? Footage::of(bench.trial(), bench.intactTrial(), bench.subject()->caption,
                                              bench.subject()->fitness)
            : bench.programme() ? Footage::ofProgramme(*bench.programme(), lab.openRun.run())
                                : Footage::ofRace(bench.cast()),
            lab.openRun.run() ? std::optional(*lab.openRun.run()) : std::nullopt, lab.openRun.name(),
            bench.isRacing() ? "race" : toQt(bench.subject()->experiment.fileStem()), lab.draft.threads()};
}

void exportController(Lab& lab, QWidget* window)
{
    const Subject subject = *lab.bench.subject();
    askWhereToSave(window, "Export the controller", toQt(subject.experiment.fileStem()), {"JSON (*.json)"},
                   [&lab, subject](const QString& path) {
                       const auto write = [&](std::ostream& stream) {
                           writeController(stream, subject.experiment, subject.genome);
                       };
                       lab.messages.write(path,
                                          [&] { writeFile(path.toStdString(), Overwrite::Yes, write); });
                   });
}

void exportAnimation(Lab& lab, QWidget* window)
{
    askWhereToSave(window, "Export the animation", toQt(lab.bench.subject()->experiment.fileStem()),
                   {"glTF (*.glb)"}, [&lab, trial = lab.bench.trial()](const QString& path) {
                       const auto write = [&](std::ostream& stream) { writeAnimation(stream, *trial); };
                       lab.messages.write(path,
                                          [&] { writeFile(path.toStdString(), Overwrite::Yes, write); });
                   });
}

} // namespace

QAction* addExportActions(QMenu& menu, Lab& lab, SceneView& view)
{
    const auto add = [&](const QString& text, const QString& tip, const QKeySequence& key, auto makeDialog) {
        QAction* action = makeAction(&menu, text, tip, key, [&lab, makeDialog] {
            lab.playback.setPlaying(false); // The export gets the cores.
            makeDialog(snapshot(lab))->open();
        });
        action->setEnabled(false);
        menu.addAction(action);
        return action;
    };
    QAction* strip =
        add("Frame &strip…",
            "Frames side by side, as a Muybridge plate, a disc to spin, or one multiple exposure",
            Qt::CTRL | Qt::Key_1, [&view](const ExportSource& source) {
                return new StripDialog(source.footage, view.viewpoint(), source.suggestedName, view.window());
            });
    QAction* storyPlate = add("Stor&y plate…", "A row of frames for each of several generations", {},
                              [&view](const ExportSource& source) {
                                  return new StripDialog(source.footage, view.viewpoint(),
                                                         source.suggestedName, view.window(), &*source.run);
                              });
    QAction* video = add(
        "&Video…", "What is on show, be it a champion, a race or a story, as MP4, GIF or numbered PNG frames",
        Qt::CTRL | Qt::Key_2, [&view](const ExportSource& source) {
            return new VideoDialog(source.footage, view.viewpoint(), source.suggestedName, view.window());
        });
    QAction* plot =
        add("&Plot…", "Fitness, footprints, paths or ablation, as PDF, SVG or PNG", Qt::CTRL | Qt::Key_3,
            [&view](const ExportSource& source) { return new PlotDialog(source, {}, view.window()); });
    QAction* table = add("&Table…", "The trial's trace, the ablation table or the run's statistics, as CSV",
                         Qt::CTRL | Qt::Key_4, [&view](const ExportSource& source) {
                             return new TableDialog(source, view.window());
                         });
    QAction* grid = add("Path &grid…", "The paths under every ablation, as in the 2016 paper's Figure 8",
                        Qt::CTRL | Qt::Key_5, [&view](const ExportSource& source) {
                            return new PlotDialog(source, "path-grid", view.window());
                        });
    QAction* animation =
        makeAction(&menu, "&Animation…", "This trial as animated glTF, for Blender, slides and the web", {},
                   [&lab, &view] { exportAnimation(lab, view.window()); });
    animation->setEnabled(false);
    menu.addAction(animation);
    QAction* controller =
        makeAction(&menu, "C&ontroller…", "This brain's weights and equations as JSON, to run elsewhere", {},
                   [&lab, &view] { exportController(lab, view.window()); });
    controller->setEnabled(false);
    menu.addAction(controller);
    menu.addSeparator();
    menu.addAction(makeAction(&menu, "&Copy the 3D view", "Put it on the clipboard as it is now",
                              Qt::CTRL | Qt::SHIFT | Qt::Key_C, [&lab, &view] {
                                  QGuiApplication::clipboard()->setPixmap(view.grab());
                                  emit lab.messages.notice("Copied the 3D view.");
                              }));

    const auto enableWhatApplies = [=, &lab, &bench = lab.bench] {
        storyPlate->setEnabled(bench.isSettled() && lab.openRun.hasChampions());
        for (QAction* action : {video, plot})
            action->setEnabled(bench.isSettled());
        for (QAction* action : {strip, table, grid, animation, controller})
            action->setEnabled(bench.isSettled() && bench.trial());
    };
    QObject::connect(&lab.bench, &Bench::castChanged, &menu, enableWhatApplies);
    QObject::connect(&lab.bench, &Bench::scenarioChanged, &menu, enableWhatApplies);
    return grid;
}

} // namespace zoo
