#include "ui/actions/actions.h"
#include "ui/support/file_dialogs.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QFileInfo>
#include <QSettings>

namespace zoo {
namespace {

void rememberFile(const QString& path)
{
    constexpr int kMostRecent = 12;
    QSettings settings;
    QStringList recent = settings.value("recent").toStringList();
    recent.removeAll(path);
    settings.setValue("recent", (QStringList{path} + recent).mid(0, kMostRecent));
}

void listRecentFiles(QMenu& menu, Lab& lab)
{
    menu.clear();
    for (const QString& path : QSettings().value("recent").toStringList())
        menu.addAction(makeAction(&menu, literalLabel(QFileInfo(path).fileName()), literalTip(path), {},
                                  [&lab, path] { lab.open(path); }));
    if (menu.isEmpty())
        menu.addAction("Files that you open, and runs that you start, appear here")->setEnabled(false);
}

} // namespace

FileActions addFileActions(QMenu& menu, Lab& lab, QWidget& window)
{
    const auto open = [&lab, &window] {
        askWhatToOpen(&window, "Open", "Runs, bodies, lessons, studies and others (*.zoorun *.toml *.urdf)",
                      false, [&lab](const QStringList& paths) { lab.open(paths.front()); });
    };
    const auto save = [&lab, &window] {
        if (lab.bench().inspected())
            return emit lab.bodySaveWanted();
        askWhereToSave(&window, "Save the run as", toQt(lab.run()->experiment.fileStem()),
                       {"Zoopraxis run (*.zoorun)"}, [&lab](const QString& path) { lab.saveAs(path); });
    };
    const FileActions actions{
        makeAction(&menu, "&Open…", "Open a run, body, experiment, puzzle, study or lesson",
                   QKeySequence::Open, open, "open"),
        makeAction(
            &menu, "&Save…",
            "Save a copy of the run, which also saves itself as it evolves. In the editor, save the body",
            QKeySequence::Save, save, "save")};

    menu.addAction(actions.open);
    QMenu* recent = menu.addMenu("&Recent");
    recent->setObjectName("recent");
    recent->setToolTipsVisible(true);
    menu.addAction(actions.save);
    menu.addSeparator();
    menu.addAction(makeAction(&menu, "&Quit", "Any run that is evolving is saved first", Qt::CTRL | Qt::Key_Q,
                              [&window] { window.close(); }));

    actions.save->setEnabled(false);
    QObject::connect(recent, &QMenu::aboutToShow, recent, [recent, &lab] { listRecentFiles(*recent, lab); });
    QObject::connect(&lab, &Lab::fileUsed, &menu, rememberFile);
    const auto enableSave = [actions, &lab] {
        actions.save->setEnabled(lab.run() || lab.bench().inspected());
    };
    QObject::connect(&lab, &Lab::runReplaced, &menu, enableSave);
    QObject::connect(&lab.bench(), &Bench::inspectionChanged, &menu, enableSave);
    return actions;
}

} // namespace zoo
