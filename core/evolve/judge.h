#pragma once

#include "core/evolve/run.h"
#include "core/trial/evaluator.h"

namespace zoo {

/// Chooses a generation's leader among the search's finalists. If that beats the champion, it is tested on
/// new starts, and is given a typical trial in ODE to be shown by. It works on the caller's threads.
class Judge {
public:
    explicit Judge(const Experiment& experiment);

    /// Sets the generation's champion, and adds what choosing its leader cost. Throws Cancelled.
    void crown(Generation& generation, const Optimiser& optimiser, const Generation* previous,
               const std::stop_token& stop);
    /// A champion with the scores that crowning it here would give it.
    Champion rescore(Champion champion);

private:
    Champion chooseLeader(Generation& generation, const Optimiser& optimiser, const std::stop_token& stop);
    /// What follows is judged with this creature's body, if there is one.
    void takeBodyOf(const std::shared_ptr<const Creature>& creature);
    void validateInOde(Champion& leader, const std::stop_token& stop);
    void test(Champion& champion, const std::stop_token& stop);

    Experiment m_experiment;
    Judging m_judging;
    std::optional<Evaluator> m_search;
    std::optional<Evaluator> m_ode;
    Genome m_lastLeader;
};

/// The elite of a cell of a run's map, tested and given a trial to be shown by, as a champion is. Throws an
/// InputError that begins with `where` if there is none.
Champion eliteAsChampion(const Run& run, int cell, const std::string& where);
/// The same for one of the run's creatures, or an ancestor of one.
Champion creatureAsChampion(const Run& run, const std::shared_ptr<const Creature>& creature);
/// Throws an InputError that begins with `where` unless the run has a map with an elite in it.
const EliteMap& requireMap(const Run& run, const std::string& where);

} // namespace zoo
