#include "core/store/run_reader.h"
#include "ui/actions/actions.h"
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

std::vector<std::string> walkingExamples()
{
    std::vector<std::string> names = exampleNames();
    std::erase_if(names, [](const std::string& name) { return name.find("agent") == std::string::npos; });
    return names;
}

Entrant namedSubject(const Lab& lab)
{
    Entrant entrant = lab.openRun.enterSubject();
    if (entrant.run.empty())
        entrant.name = entrant.experiment.title() + ", " + entrant.name;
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
        makeAction(&menu, "All the &bodies", "Race the examples of the ten walkers", Qt::SHIFT | Qt::Key_G,
                   [loading, &bench] { raceRuns(*loading, bench, walkingExamples(), {}); });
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
