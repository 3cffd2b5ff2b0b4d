#include "core/support/text.h"
#include "ui/actions/actions.h"
#include "ui/lesson/step_dialog.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

#include "ui/lesson/lesson_dialog.h"
#include <QMessageBox>

namespace zoo {
namespace {

/// Esc ends a race first, and only then the presentation.
QAction* makePresentAction(QMenu& menu, Presenter& presenter, const Bench& bench)
{
    QAction* action =
        makeAction(&menu, "&Present", "Fill the screen, in large type and without the controls", Qt::Key_F11,
                   [&presenter] { presenter.setPresenting(!presenter.isPresenting()); });
    action->setCheckable(true);
    const auto update = [action, &presenter, &bench] {
        action->setChecked(presenter.isPresenting());
        action->setShortcuts(presenter.isPresenting() && bench.showsSubject()
                                 ? QList<QKeySequence>{Qt::Key_F11, Qt::Key_Escape}
                                 : QList<QKeySequence>{Qt::Key_F11});
    };
    QObject::connect(&presenter, &Presenter::presentingChanged, action, update);
    QObject::connect(&bench, &Bench::scenarioChanged, action, update);
    return action;
}

void askToRemoveStep(LessonPlayer& player, QWidget& window)
{
    auto* box = new QMessageBox(QMessageBox::Question, "Remove the step",
                                QString("Remove step %1 from %2?").arg(player.step() + 1).arg(player.name()),
                                QMessageBox::Yes | QMessageBox::Cancel, &window);
    box->setTextFormat(Qt::PlainText);
    box->setDefaultButton(QMessageBox::Cancel);
    box->setAttribute(Qt::WA_DeleteOnClose);
    QObject::connect(box, &QDialog::finished, &player, [&player](int answer) {
        if (answer == QMessageBox::Yes && player.canRevise())
            player.moveStep(std::nullopt);
    });
    box->open();
}

void addOrderActions(QMenu& menu, LessonPlayer& player, QWidget& window)
{
    QAction* earlier = makeAction(&menu, "Move the step &earlier", "Swap it with the one before", {},
                                  [&player] { player.moveStep(player.step() - 1); });
    QAction* later = makeAction(&menu, "Move the step &later", "Swap it with the next", {},
                                [&player] { player.moveStep(player.step() + 1); });
    QAction* remove = makeAction(&menu, "Re&move the step…", "Take it out of the lesson", {},
                                 [&player, &window] { askToRemoveStep(player, window); });
    QAction* edit =
        makeAction(&menu, "E&dit the lesson…",
                   "Change its title, and its steps' words and order. A shipped lesson is copied first",
                   Qt::Key_F2, [&player, &window] { (new LessonDialog(player, &window))->open(); });
    menu.addActions({edit, earlier, later, remove});
    const auto enableWhatApplies = [=, &player] {
        const bool own = player.canRevise();
        edit->setEnabled(own);
        earlier->setEnabled(own && player.step() > 0);
        later->setEnabled(own && player.step() + 1 < std::ssize(player.lesson()->steps));
        remove->setEnabled(earlier->isEnabled() || later->isEnabled());
    };
    QObject::connect(&player, &LessonPlayer::changed, &menu, enableWhatApplies);
    enableWhatApplies();
}

} // namespace

QList<QAction*> addLessonActions(QMenu& menu, LessonPlayer& player, const EvolutionActions& evolution,
                                 QWidget& window)
{
    const Bench& bench = player.theatre().lab.bench;
    for (int number = 1; const auto& [name, title] : shippedLessons())
        menu.addAction(makeAction(&menu, QString("&%1 ").arg(number++) + toQt(title), "Open this lesson", {},
                                  [&player, lesson = toQt(name)] { player.open(lesson); }));
    QAction* previous =
        makeAction(&menu, "&Back", "Go to the step before", Qt::Key_PageUp, [&player] { player.previous(); });
    QAction* next =
        makeAction(&menu, "&Next", "Go to the next step", Qt::Key_PageDown, [&player] { player.next(); });
    QAction* present = makePresentAction(menu, player.theatre().presenter, bench);
    QAction* close = makeAction(&menu, "&Close", "Close the lesson, and keep its scene", {},
                                [&player] { player.close(); });
    QAction* restart = makeAction(&menu, "&Restart the step", "Put its scene back as it began",
                                  Qt::Key_Backspace, [&player] { player.restartStep(); });
    QAction* add =
        makeAction(&menu, "&Add this scene to a lesson…", "Keep what is on show as a step",
                   Qt::CTRL | Qt::Key_L, [&player, &window] { (new StepDialog(player, &window))->open(); });
    QAction* save = makeAction(
        &menu, "&Save the lesson as…", "Save it as one file, with its runs inside, to hand out", {},
        [&player, &window] {
            askWhereToSave(&window, "Save the lesson as", toQt(safeFileName(player.lesson()->title)),
                           {"Lesson (*.toml)"}, [&player](const QString& path) { player.saveAs(path); });
        });
    menu.addActions({menu.addSeparator(), next, previous, restart, close});
    menu.addActions({menu.addSeparator(), add});
    addOrderActions(menu, player, window);
    menu.addAction(save);
    menu.addSeparator();
    addClassActions(menu, player.theatre().lab, window);
    menu.addActions({menu.addSeparator(), present});

    const auto enableWhatApplies = [=, &player, &bench] {
        const Lesson* lesson = player.lesson();
        previous->setEnabled(player.hasPrevious());
        next->setEnabled(player.hasNext());
        restart->setEnabled(lesson);
        close->setEnabled(lesson);
        save->setEnabled(lesson && !player.isSaving());
        add->setEnabled(bench.subject() && !bench.inspected() && !player.isSaving());
        // A clicker sends these keys, so a lesson takes them from the champions.
        for (const auto& [action, key] :
             {std::pair{evolution.earlier, Qt::Key_PageUp}, {evolution.later, Qt::Key_PageDown}})
            action->setShortcuts(lesson ? QList<QKeySequence>{Qt::CTRL | key}
                                        : QList<QKeySequence>{key, Qt::CTRL | key});
    };
    QObject::connect(&player, &LessonPlayer::changed, &menu, enableWhatApplies);
    QObject::connect(&bench, &Bench::subjectChanged, &menu, enableWhatApplies);
    QObject::connect(&bench, &Bench::inspectionChanged, &menu, enableWhatApplies);
    enableWhatApplies();
    return {previous, next, present, close};
}

} // namespace zoo
