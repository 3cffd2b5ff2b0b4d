#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "ui/actions/actions.h"
#include "ui/picture/annotations.h"
#include "ui/support/user_files.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

/// Loads the runs off the GUI thread, and races their champions after `others`.
void raceRuns(Job& loading, Bench& bench, const std::vector<std::string>& names,
              const std::vector<Entrant>& others)
{
    loading.start(
        [names, others](const Progress&) {
            requireRoomInRace(others.size() + names.size());
            std::vector<Entrant> entrants = others;
            for (const std::string& name : names)
                entrants.push_back(enterChampion(loadRun(name), name));
            return entrants;
        },
        [&bench](const std::vector<Entrant>& entrants) { bench.race(entrants); });
}

/// The paper's ten, and each body of the user's own that has a run.
void raceBodies(Job& loading, Lab& lab)
{
    std::vector<Experiment> own;
    for (const std::shared_ptr<const Body>& body : lab.draft.bodies())
        if (!isShipped(*body))
            own.push_back(lab.draft.experimentWith(body));
    loading.start(
        [own, recent = recentFiles()](const Progress& progress) {
            std::vector<Entrant> entrants;
            for (const std::string& name : exampleNames())
                if (name.starts_with("example:agent") && std::isdigit(name.back()))
                    entrants.push_back(enterChampion(loadRun(name), name));
            for (const Experiment& experiment : own) {
                if (const auto found = newestRunOf(experiment, recent, progress);
                    found && std::ssize(entrants) < kMostEntrants) {
                    entrants.push_back(enterChampion(*found->run, found->runName.toStdString()));
                    entrants.back().name = bodyTitle(experiment).toStdString();
                }
            }
            return entrants;
        },
        [&lab](const std::vector<Entrant>& entrants) { lab.bench.race(entrants); });
}

Entrant namedSubject(const Lab& lab)
{
    Entrant entrant = lab.openRun.enterSubject();
    if (entrant.run.empty())
        entrant.name = bodyTitle(entrant.experiment).toStdString() + ", " + entrant.name;
    return entrant;
}

} // namespace

void addRaceActions(QMenu& menu, Lab& lab, QWidget& window)
{
    Bench& bench = lab.bench;
    auto* loading = new Job(&menu);
    QObject::connect(loading, &Job::failed, &lab.messages, &Messages::failed);
    const auto lineUp = std::make_shared<std::vector<Entrant>>();

    const auto againstRuns = [&lab, &bench, &window, loading] {
        askWhatToOpen(&window, "Runs to race against", "Zoopraxis runs (*.zoorun)", true,
                      [&lab, &bench, loading](const QStringList& paths) {
                          std::vector<std::string> names;
                          for (const QString& path : paths)
                              names.push_back(path.toStdString());
                          raceRuns(*loading, bench, names,
                                   bench.isRacing() ? bench.entrants() : std::vector{namedSubject(lab)});
                      });
    };
    const auto enter = [&lab, lineUp] {
        if (std::ranges::count(*lineUp, lab.bench.subject()->genome, &Entrant::genome) == 0)
            lineUp->push_back(namedSubject(lab));
        emit lab.messages.notice(
            QString("%1 in the line-up. Add champions of any run or body, then choose Race ▸ The line-up.")
                .arg(lineUp->size()));
    };
    QAction* generations =
        makeAction(&menu, "&Generations of this run", "Race its first and last champions, and some between",
                   Qt::Key_G, [&lab, &bench] {
                       bench.race(enterGenerations(*lab.openRun.run(), lab.openRun.name().toStdString()));
                   });
    QAction* bodies =
        makeAction(&menu, "All the &bodies",
                   "Race the ten walkers, and any bodies of your own that you have opened and evolved",
                   Qt::SHIFT | Qt::Key_G, [loading, &lab] { raceBodies(*loading, lab); });
    QAction* others = makeAction(&menu, "Against other &runs…",
                                 "Race this champion against those of saved runs", {}, againstRuns);
    QAction* add = makeAction(&menu, "&Add this champion to the line-up",
                              "Collect champions for a race of your own", Qt::Key_A, enter);
    QAction* own = makeAction(&menu, "The &line-up", "Race the champions that you have added", Qt::Key_L,
                              [&bench, lineUp] { bench.race(*lineUp); });
    QAction* clear = makeAction(&menu, "&Clear the line-up", "Forget the champions that you have added", {},
                                [lineUp] { lineUp->clear(); });
    QAction* end =
        makeAction(&menu, "&End the race", "Go back to the one champion, from a race, a crowd or a story",
                   Qt::Key_Escape, [&lab] {
                       lab.parade.showsCrowd() ? lab.parade.setCrowdShown(false) : lab.bench.race({});
                   });
    menu.addActions({generations, bodies, others, menu.addSeparator(), add, own, clear});
    menu.addSeparator();
    menu.addAction(end);

    const auto enableWhatApplies = [=, &lab, &bench] {
        generations->setEnabled(lab.openRun.hasChampions());
        bodies->setEnabled(bench.subject());
        others->setEnabled(bench.subject());
        add->setEnabled(bench.subject() && bench.showsSubject() && std::ssize(*lineUp) < kMostEntrants);
        own->setEnabled(!lineUp->empty());
        clear->setEnabled(!lineUp->empty());
        end->setEnabled(!bench.showsSubject());
    };
    QObject::connect(&bench, &Bench::scenarioChanged, &menu, enableWhatApplies);
    QObject::connect(&lab.openRun, &OpenRun::replaced, &menu, enableWhatApplies);
    QObject::connect(&lab.openRun, &OpenRun::updated, &menu, enableWhatApplies);
    for (QAction* action : {add, clear})
        QObject::connect(action, &QAction::triggered, &menu, enableWhatApplies);
    enableWhatApplies();
}

} // namespace zoo
