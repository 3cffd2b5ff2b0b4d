#include "core/trial/catalogue.h"
#include "ui/actions/actions.h"
#include "ui/picture/beads.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include "ui/view/injury_menu.h"
#include <QRegularExpression>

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
            action->setChecked(bench.cutOf(sensor).has_value());
            if (action->isVisible())
                action->setText("Cut " + literalLabel(describeSensor(sensors[sensor])));
        });
    }
}

QList<QAction*> makeTrialActions(QMenu& menu, Bench& bench)
{
    QList<QAction*> actions = {
        makeAction(&menu, "As &scored", "Go back to the start and length of the stored trial", {},
                   [&bench] { bench.setTrial(bench.subject()->experiment.standardStart(), std::nullopt); })};
    for (const auto& task : catalogue().tasks()) {
        for (const NamedTrial& trial : task->traits.trials) {
            const QString name = toQt(trial.name).toLower();
            const qsizetype free = name.indexOf(QRegularExpression("[^ahimrsu]|$")); // The menu's other keys.
            actions << makeAction(&menu, toQt(trial.name).insert(free, '&'),
                                  "The paper's " + name + " trial: " + toQt(trial.description), {},
                                  [&bench, &trial] { bench.setTrial(trial.start, trial.seconds); });
            actions.last()->setData(toQt(task->traits.name));
        }
    }
    const auto showWhatApplies = [actions, &bench] {
        const Experiment* shown = bench.subject() ? &bench.subject()->experiment : nullptr;
        for (QAction* action : actions.mid(1))
            action->setVisible(shown && action->data() == toQt(shown->settings.task));
        actions.front()->setVisible(
            shown && !(shown->task().traits.trials.empty() && shown->curriculum().stages.empty()));
    };
    QObject::connect(&bench, &Bench::scenarioChanged, &menu, showWhatApplies);
    showWhatApplies();
    return actions;
}

} // namespace

BenchActions addBenchActions(QMenu& menu, Bench& bench)
{
    BenchActions actions{
        makeAction(&menu, "Cut from the current &moment",
                   "New cuts and injuries begin at the time cursor, not at the start of the trial", Qt::Key_M,
                   [&bench] { bench.setCutsFromCursor(!bench.cutsFromCursor()); }),
        makeAction(
            &menu, "&Restore all", "Undo all cuts, injuries and shoves", Qt::Key_R,
            [&bench] { bench.restore(); }, "restore"),
        makeAction(&menu, "A&udit", "Check this champion for luck and for exploits", Qt::CTRL | Qt::Key_U, {},
                   "audit"),
        makeTrialActions(menu, bench)};
    actions.fromCursor->setCheckable(true);
    actions.restore->setShortcuts({Qt::Key_R, Qt::Key_0});
    actions.restore->setEnabled(false);

    addSensorKeys(menu, bench);
    menu.addAction(
        makeAction(&menu, "Cut &all", "Cut every sensor", Qt::Key_X, [&bench] { bench.cutAll(); }));
    QAction* shove = makeAction(&menu, "S&hove", "Knock the creature to its left, at the cursor", Qt::Key_K,
                                [&bench] { bench.shoveSideways(); });
    QMenu* injure = menu.addMenu("&Injure");
    QObject::connect(injure, &QMenu::aboutToShow, injure, [injure, &bench] {
        injure->clear();
        if (bench.subject())
            addInjuryActions(*injure, bench);
    });
    menu.addActions({actions.fromCursor, shove, actions.restore});
    menu.addSeparator();
    menu.addActions(actions.trials);
    menu.addAction(actions.audit);
    QObject::connect(&bench, &Bench::scenarioChanged, &menu, [actions, &bench] {
        actions.restore->setEnabled(bench.scenario() != bench.scenario().intact());
        actions.audit->setEnabled(bench.showsSubject());
    });
    return actions;
}

} // namespace zoo
