#include "ui/actions/actions.h"
#include "ui/editor/editor_panel.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include <QFileInfo>

namespace zoo {
namespace {

void listRecentFiles(QMenu& menu, Lab& lab)
{
    menu.clear();
    for (const QString& path : recentFiles())
        menu.addAction(makeAction(&menu, literalLabel(QFileInfo(path).fileName()), literalTip(path), {},
                                  [&lab, path] { lab.opener.open(path); }));
    if (menu.isEmpty())
        menu.addAction("Files that you open, and runs that you start, appear here")->setEnabled(false);
}

} // namespace

QList<QAction*> addFileActions(QMenu& menu, Lab& lab, EditorPanel& editor, QWidget& window)
{
    const auto askToOpen = [&lab, &window] {
        askWhatToOpen(&window, "Open",
                      "Runs, bodies, lessons, studies and others (*.zoorun *.toml *.urdf *.xml)", false,
                      [&lab](const QStringList& paths) { lab.opener.open(paths.front()); });
    };
    const auto askToSave = [&lab, &editor, &window] {
        if (lab.bench.inspected())
            return editor.save(false);
        askWhereToSave(&window, "Save the run as", toQt(lab.openRun.run()->experiment.fileStem()),
                       {"Zoopraxis run (*.zoorun)"},
                       [&lab](const QString& path) { lab.openRun.saveAs(path); });
    };
    QAction* open = makeAction(&menu, "&Open…", "Open a run, body, experiment, puzzle, study or lesson",
                               QKeySequence::Open, askToOpen, "open");
    QAction* save = makeAction(
        &menu, "&Save…",
        "Save a copy of the run, which also saves itself as it evolves. In the editor, save the body",
        QKeySequence::Save, askToSave, "save");

    menu.addAction(open);
    QMenu* recent = menu.addMenu("&Recent");
    recent->setObjectName("recent");
    recent->setToolTipsVisible(true);
    menu.addAction(save);
    menu.addSeparator();
    menu.addAction(makeAction(&menu, "&Quit", "Any run that is evolving is saved first", Qt::CTRL | Qt::Key_Q,
                              [&window] { window.close(); }));

    save->setEnabled(false);
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &lab] { listRecentFiles(*recent, lab); });
    const auto enableSave = [save, &lab] { save->setEnabled(lab.openRun.run() || lab.bench.inspected()); };
    QObject::connect(&lab.openRun, &OpenRun::replaced, &menu, enableSave);
    QObject::connect(&lab.bench, &Bench::inspectionChanged, &menu, enableSave);
    return {open, save};
}

} // namespace zoo
