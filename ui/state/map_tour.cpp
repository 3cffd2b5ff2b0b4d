#include "ui/state/map_tour.h"

#include "core/dissect/contrasting_gaits.h"
#include "core/evolve/judge.h"
#include "core/trial/damage.h"
#include "ui/support/qt_text.h"

#include <QScopedValueRollback>

namespace zoo {

MapTour::MapTour(OpenRun& open, Bench& bench, Draft& draft, Evolver& evolver, Messages& messages)
    : m_open(open), m_bench(bench), m_draft(draft), m_evolver(evolver), m_messages(messages)
{
    connect(&m_working, &Job::failed, this, [this](const QString& message) {
        forget();
        emit m_messages.failed(message);
    });
    connect(&open, &OpenRun::replaced, this, &MapTour::forget);
    connect(&open, &OpenRun::updated, this, &MapTour::changed);
    connect(&evolver, &Evolver::activityChanged, this, &MapTour::changed);
    connect(&bench, &Bench::scenarioChanged, this, &MapTour::followBench);
    connect(&bench.playback(), &Playback::timeChanged, this, [this](double time) {
        constexpr double kGlimpse = 2.5; // s of each attempt: enough to see how it goes.
        if (m_stage == Stage::Trying && m_bench.isCurrent() &&
            time >= std::min(kGlimpse, 0.9 * m_bench.playback().duration())) {
            ++m_seen;
            tryNext();
        }
    });
}

std::shared_ptr<const EliteMap> MapTour::map() const
{
    if (m_recovery)
        return m_consulted;
    const Run* run = m_open.run();
    return run && run->map && !run->map->elites.empty() && m_open.hasChampions() ? run->map : nullptr;
}

Interventions MapTour::harm() const
{
    if (m_recovery)
        return m_recovery->scenario.interventions;
    Interventions harm = m_bench.scenario().interventions;
    std::erase_if(harm, [](const Intervention& done) { return done.shove(); });
    return harm;
}

bool MapTour::isInjured() const
{
    return map() && m_bench.subject() && !m_bench.inspected() && !harm().empty();
}

void MapTour::play(int cell)
{
    const Interventions kept = isInjured() ? harm() : Interventions();
    if (m_stage != Stage::Recovered)
        forget();
    m_working.start(
        [run = *m_open.run(), cell, kept](const Progress&) {
            const Champion elite = eliteAsChampion(run, cell, "the map");
            const Experiment experiment = run.experimentOf(elite);
            return Subject{experiment,
                           elite.genome,
                           toQt(describeElite(*run.map->find(cell))),
                           elite.trialFitness,
                           Scenario{kept, experiment.standardStart()},
                           elite.fitness};
        },
        [this, cell](const Subject& subject) { show(subject, cell); });
}

void MapTour::show(Subject subject, std::optional<int> cell)
{
    const QScopedValueRollback acting(m_acting, true);
    m_open.showOther(std::move(subject));
    m_bench.playback().setPlaying(true);
    m_shown = cell;
    emit changed();
}

void MapTour::recover()
{
    if (!isInjured())
        return;
    const Interventions injuries = harm();
    forget();
    m_stage = Stage::Thinking;
    m_consulted = map();
    m_champion = m_open.run()->history.back().champion->genome;
    m_working.start(
        [run = *m_open.run(), injuries, threads = m_draft.threads()](const Progress& progress) {
            return zoo::recover(run, injuries, Recovery::kUsualTrials, threads, "Recover", progress);
        },
        [this](const Recovery& recovery) {
            m_recovery = recovery;
            m_stage = Stage::Trying;
            tryNext();
        });
    emit changed();
}

void MapTour::tryNext()
{
    if (m_seen == std::ssize(m_recovery->attempts))
        return finish();
    const Elite& elite = *m_consulted->find(m_recovery->attempts[m_seen].cell);
    show({m_recovery->experiment, elite.genome,
          QString("trial %1 of %2, the %3")
              .arg(m_seen + 1)
              .arg(m_recovery->attempts.size())
              .arg(toQt(describeElite(elite))),
          std::nullopt, m_recovery->scenario},
         elite.cell);
}

void MapTour::finish()
{
    if (!m_recovery)
        return;
    const Recovery& found = *m_recovery;
    const Elite& best = *m_consulted->find(found.cell);
    m_stage = Stage::Recovered;
    m_seen = static_cast<int>(found.attempts.size());
    if (found.keepsOwnGait)
        show({found.experiment, m_champion, "keeping its own gait", std::nullopt, found.scenario},
             std::nullopt);
    else
        show({found.experiment, best.genome, "recovered with the " + toQt(describeElite(best)), std::nullopt,
              found.scenario},
             best.cell);
    const QScopedValueRollback acting(m_acting, true);
    const auto enter = [&](const char* name, const Genome& genome, const Spread& score, bool injured) {
        return Entrant{.name = name,
                       .experiment = found.experiment,
                       .genome = genome,
                       .fitness = score.median,
                       .interventions = injured ? found.scenario.interventions : Interventions()};
    };
    std::vector<Entrant> entrants = {enter("intact", m_champion, found.intact, false),
                                     enter("injured", m_champion, found.damaged, true)};
    if (!found.keepsOwnGait)
        entrants.push_back(enter("recovered", best.genome, found.recovered, true));
    m_bench.race(entrants);
    emit changed();
}

/// Whatever else the user does ends the trying. What it found stays for as long as the injuries do.
void MapTour::followBench()
{
    if (m_acting)
        return;
    const Elite* shown = m_shown && map() ? map()->find(*m_shown) : nullptr;
    if (!shown || !m_bench.subject() || shown->genome != m_bench.subject()->genome)
        m_shown.reset();
    if (m_stage != Stage::Browsing &&
        (m_stage != Stage::Recovered || m_bench.scenario().interventions != harm()))
        forget();
    emit changed();
}

void MapTour::forget()
{
    m_working.cancel();
    m_stage = Stage::Browsing;
    m_recovery.reset();
    m_seen = 0;
    emit changed();
}

bool MapTour::canReEvolve() const
{
    return isInjured() && m_evolver.isIdle() && std::ranges::all_of(harm(), &Intervention::isInjury);
}

void MapTour::reEvolve()
{
    if (!canReEvolve())
        return;
    m_messages.attempt([this] {
        const Run run = *m_open.run();
        Interventions injuries = harm();
        for (Intervention& injury : injuries)
            injury.fromStep = 0;
        Settings settings = run.experiment.settings;
        const Settings usual(settings.task);
        for (const char* key : {"search", "descriptors", "bins", "generations", "population"})
            settings.set(key, findSetting(key, {}).textIn(usual));
        settings.set("damage", describeDamage(injuries, run.experiment));
        const QString benchmark = m_stage == Stage::Recovered && !m_recovery->keepsOwnGait
                                      ? QString(" To beat: %1, which %2 trials from the map found.")
                                            .arg(toQt(settings.describeScore(m_recovery->recovered.median)))
                                            .arg(m_recovery->attempts.size())
                                      : "";
        m_draft.adopt(run.experiment.body, {}, settings,
                      run); // As a loan, so that later runs are not injured.
        m_evolver.evolve();
        emit m_messages.notice("Evolving afresh, with the injury." + benchmark);
    });
}

} // namespace zoo
