#include "ui/actions/actions.h"
#include "ui/editor/editor_panel.h"
#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

#include <QInputDialog>

namespace zoo {
namespace {

/// A run that has reached its planned end needs a new one.
void carryOn(Lab& lab, QWidget& window)
{
    if (!lab.openRun.run()->finished())
        return lab.evolver.continueRun();
    const Settings& settings = lab.openRun.run()->experiment.settings;
    const int units = settings.unitsPerGeneration();
    const int reached = lab.openRun.run()->history.back().index * units;
    const int most = static_cast<int>(findSetting("generations", {}).range.high) * units;
    auto* dialog = new QInputDialog(&window);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle("Continue the run");
    dialog->setLabelText(
        QString("It has finished its %1 %2s. Go on to %2:").arg(reached).arg(toQt(settings.searchUnit())));
    dialog->setIntRange(std::min(reached + 1, most), most);
    dialog->setIntValue(reached + std::max(100, 10 * units));
    QObject::connect(dialog, &QInputDialog::intValueSelected, &lab.evolver,
                     [&lab, units](int total) { lab.evolver.continueRun((total + units - 1) / units); });
    dialog->open();
}

/// Goes to the next or the previous generation that has a different champion.
void stepChampion(OpenRun& open, int direction)
{
    if (!open.shownGeneration())
        return open.followNewest();
    const std::vector<Generation>& history = open.run()->history;
    int generation = *open.shownGeneration();
    const auto shown = history[generation].champion;
    while (history[generation].champion == shown && generation + direction >= 0 &&
           generation + direction < std::ssize(history))
        generation += direction;
    open.showGeneration(direction < 0 ? history[generation].champion->generation : generation);
}

} // namespace

EvolutionActions addEvolutionActions(QMenu& menu, Lab& lab, EditorPanel& editor, QWidget& window)
{
    const EvolutionActions actions{
        makeAction(
            &menu, "&Evolve", "Start a new run with this body and these settings", Qt::CTRL | Qt::Key_E,
            [&lab, &editor] { lab.bench.inspected() ? editor.evolve() : lab.evolver.evolve(); }, "evolve"),
        makeAction(
            &menu, "&Pause", "Hold the run where it is", Qt::CTRL | Qt::Key_P,
            [&lab] { lab.evolver.pause(); }, "pause"),
        makeAction(
            &menu, "&Stop", "End the run here. It is saved, and can be continued later",
            Qt::CTRL | Qt::Key_Period, [&lab] { lab.evolver.stop(); }, "stop"),
        makeAction(
            &menu, "&Continue", "Go on with the open run", Qt::CTRL | Qt::SHIFT | Qt::Key_E,
            [&lab, &window] { carryOn(lab, window); }, "continue"),
        makeAction(&menu, "&Newest", "Watch the newest champion, and each new one as it comes", Qt::Key_N,
                   [&lab] { lab.openRun.followNewest(); }),
        makeAction(
            &menu, "Try a &random brain", "See what this body does with no evolution", Qt::Key_B,
            [&lab] { lab.opener.tryRandomBrain(); }, "dice"),
        makeAction(&menu, "E&arlier champion", "Replay the champion before this one", Qt::Key_PageUp,
                   [&lab] { stepChampion(lab.openRun, -1); }),
        makeAction(&menu, "&Later champion", "Replay the champion after this one", Qt::Key_PageDown,
                   [&lab] { stepChampion(lab.openRun, 1); }),
        makeAction(&menu, "Cro&wd",
                   "While it evolves, watch the present generation, or else the champion alone", Qt::Key_C,
                   [&lab] { lab.parade.setCrowdShown(!lab.parade.showsCrowd()); }),
        makeAction(
            &menu, "Stor&y", "Watch this run from its first generation to its last, in half a minute",
            Qt::Key_Y, [&lab] { lab.parade.tellsStory() ? lab.bench.race({}) : lab.parade.tellStory(); },
            "play")};
    actions.crowd->setCheckable(true);
    actions.story->setCheckable(true);
    menu.addActions({actions.evolve, actions.pause, actions.stop, actions.carryOn});
    menu.addSeparator();
    menu.addActions({actions.crowd, actions.story, actions.earlier, actions.later, actions.followNewest,
                     actions.randomBrain});

    const auto enableWhatApplies = [actions, &lab] {
        using enum Evolver::Activity;
        const Evolver::Activity activity = lab.evolver.activity();
        const OpenRun& open = lab.openRun;
        actions.evolve->setEnabled(activity == Idle && lab.draft.body());
        actions.pause->setEnabled(activity == Evolving);
        actions.stop->setEnabled(activity == Evolving || activity == Paused);
        actions.carryOn->setEnabled((activity == Idle || activity == Paused) && open.run());
        actions.crowd->setEnabled(lab.parade.hasCrowd());
        actions.crowd->setChecked(lab.parade.showsCrowd());
        actions.story->setEnabled(open.hasChampions() && !lab.parade.hasCrowd());
        actions.story->setChecked(lab.parade.tellsStory());
        actions.followNewest->setEnabled(
            open.hasChampions() && !lab.bench.programme() &&
            (!open.followsNewest() || open.shownGeneration() != open.run()->history.back().index));
    };
    QObject::connect(&lab.evolver, &Evolver::activityChanged, &menu, enableWhatApplies);
    QObject::connect(&lab.parade, &Parade::changed, &menu, enableWhatApplies);
    for (const auto change : {&OpenRun::replaced, &OpenRun::updated, &OpenRun::shownGenerationChanged})
        QObject::connect(&lab.openRun, change, &menu, enableWhatApplies);
    enableWhatApplies();
    return actions;
}

} // namespace zoo
