#include "ui/actions/actions.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"
#include "ui/view/beads.h"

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
    const BenchActions actions{makeAction(&menu, "Cut from the current &moment",
                                          "New cuts begin at the time cursor, not at the start of the trial",
                                          Qt::Key_M,
                                          [&bench] { bench.setCutsFromCursor(!bench.cutsFromCursor()); }),
                               makeAction(
                                   &menu, "&Restore all", "Undo all cuts and shoves", Qt::Key_R,
                                   [&bench] { bench.restore(); }, "restore"),
                               makeAction(&menu, "A&udit", "Check this champion for luck and for exploits",
                                          Qt::CTRL | Qt::Key_U, {}, "audit")};
    actions.fromCursor->setCheckable(true);
    actions.restore->setShortcuts({Qt::Key_R, Qt::Key_0});
    actions.restore->setEnabled(false);

    addSensorKeys(menu, bench);
    menu.addAction(
        makeAction(&menu, "Cut &all", "Cut every sensor", Qt::Key_X, [&bench] { bench.cutAll(); }));
    menu.addActions({actions.fromCursor, actions.restore});
    menu.addSeparator();
    menu.addAction(actions.audit);
    QObject::connect(&bench, &Bench::scenarioChanged, &menu, [actions, &bench] {
        actions.restore->setEnabled(bench.scenario() != bench.scenario().intact());
        actions.audit->setEnabled(!bench.isRacing());
    });
    return actions;
}

} // namespace zoo
