#include "core/tasks/block/block_task.h"
#include "ui/actions/actions.h"
#include "ui/picture/beads.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

void addSensorKeys(QMenu& menu, Bench& bench)
{
    for (int sensor = 0; sensor < 9; ++sensor) {
        QAction* action = makeAction(&menu, QString("Sensor %1").arg(sensor + 1), "Cut or restore it",
                                     Qt::Key_1 + sensor, [&bench, sensor] { bench.toggleCut(sensor); });
        action->setCheckable(true);
        action->setVisible(false);
        menu.addAction(action);
        QObject::connect(&bench, &Bench::scenarioChanged, action, [action, &bench, sensor] {
            if (!bench.subject())
                return;
            const std::vector<Sensor>& sensors = bench.subject()->experiment.body->sensors;
            action->setVisible(sensor < std::ssize(sensors));
            action->setChecked(bench.cutOf(sensor));
            if (action->isVisible())
                action->setText("Cut " + literalLabel(describeSensor(sensors[sensor])));
        });
    }
}

} // namespace

BenchActions addBenchActions(QMenu& menu, Bench& bench)
{
    const BenchActions actions{
        makeAction(&menu, "Cut from the current &moment",
                   "New cuts begin at the time cursor, not at the start of the trial", Qt::Key_M,
                   [&bench] { bench.setCutsFromCursor(!bench.cutsFromCursor()); }),
        makeAction(
            &menu, "&Restore all", "Undo all cuts and shoves", Qt::Key_R, [&bench] { bench.restore(); },
            "restore"),
        makeAction(&menu, "A&udit", "Check this champion for luck and for exploits", Qt::CTRL | Qt::Key_U, {},
                   "audit"),
        makeAction(&menu, "As &scored", "Go back to the start and length of the stored trial", {},
                   [&bench] { bench.setTrial(bench.subject()->experiment.standardStart(), std::nullopt); }),
        makeAction(&menu, "A&pproach", "The 2016 paper's approach trial: two minutes from (5, 5)", {},
                   [&bench] { bench.setTrial(approachStart(), kAblationSeconds); }),
        makeAction(&menu, "&Control", "The 2016 paper's control trial: two minutes from beside the block", {},
                   [&bench] { bench.setTrial(controlStart(), kAblationSeconds); })};
    actions.fromCursor->setCheckable(true);
    actions.restore->setShortcuts({Qt::Key_R, Qt::Key_0});
    actions.restore->setEnabled(false);
    for (QAction* action : {actions.standardTrial, actions.approach, actions.control})
        action->setVisible(false);

    addSensorKeys(menu, bench);
    menu.addAction(
        makeAction(&menu, "Cut &all", "Cut every sensor", Qt::Key_X, [&bench] { bench.cutAll(); }));
    QAction* shove = makeAction(&menu, "S&hove", "Knock the creature to its left, at the cursor", Qt::Key_K,
                                [&bench] { bench.shoveSideways(); });
    menu.addActions({actions.fromCursor, shove, actions.restore});
    menu.addSeparator();
    menu.addActions({actions.standardTrial, actions.approach, actions.control, actions.audit});
    QObject::connect(&bench, &Bench::scenarioChanged, &menu, [actions, &bench] {
        actions.restore->setEnabled(bench.scenario() != bench.scenario().intact());
        actions.audit->setEnabled(!bench.isRacing());
        actions.standardTrial->setVisible(bench.subject() &&
                                          bench.subject()->experiment.settings.byTournaments());
        for (QAction* action : {actions.approach, actions.control})
            action->setVisible(bench.subject() && bench.subject()->experiment.settings.isBlock());
    });
    return actions;
}

} // namespace zoo
