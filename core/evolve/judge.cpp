#include "core/evolve/judge.h"

#include "core/analysis/statistics.h"
#include "core/physics/engines.h"
#include "core/support/input_error.h"

#include <fmt/format.h>

#include <numeric>
#include <utility>

namespace zoo {

Judge::Judge(const Experiment& experiment)
    : m_experiment(experiment),
      m_judging(experiment.task().judging(experiment.settings)),
      m_search(std::in_place, experiment, experiment.settings.engine, kCallersThreads),
      m_ode(std::in_place, experiment, kReferenceEngine, kCallersThreads)
{
}

void Judge::crown(Generation& generation, const Optimiser& optimiser, const Generation* previous,
                  const std::stop_token& stop)
{
    constexpr int kAllJudged = 5; // The first generations gain the most.
    generation.champion = previous ? previous->champion : nullptr;
    if (generation.index > kAllJudged && generation.index % m_judging.interval != 0)
        return;
    if (std::exchange(m_experiment.stage, generation.stage) != generation.stage)
        m_lastLeader.clear();
    Champion leader = chooseLeader(generation, optimiser, stop);
    if (leader.genome == m_lastLeader && !m_judging.tiesGoToNewer)
        return;

    const bool tested = m_experiment.settings.testTrials > 0;
    if (!tested)
        validateInOde(leader, stop);
    m_lastLeader = leader.genome;
    const double Champion::* merit = tested ? &Champion::searchFitness : &Champion::fitness;
    if (previous && (m_judging.tiesGoToNewer ? leader.*merit < *previous->champion.*merit
                                             : leader.*merit <= *previous->champion.*merit))
        return;
    if (tested)
        test(leader, stop);
    generation.champion = std::make_shared<const Champion>(std::move(leader));
}

Champion Judge::rescore(Champion champion)
{
    m_experiment.stage = champion.stage;
    takeBodyOf(champion.creature);
    m_experiment.settings.testTrials > 0 ? test(champion, {}) : validateInOde(champion, {});
    return champion;
}

Champion Judge::chooseLeader(Generation& generation, const Optimiser& optimiser, const std::stop_token& stop)
{
    const Creatures creatures = optimiser.creatures();
    Champion leader{.generation = generation.index,
                    .searchFitness = optimiser.elites().fitness.front(),
                    .genome = optimiser.elites().genomes.front(),
                    .stage = generation.stage};
    size_t best = 0;
    if (m_judging.finalists > 1) {
        const std::vector<Genome> finalists = optimiser.finalists(m_judging.finalists);
        const std::vector<Start> starts = m_experiment.task().validationStarts(m_experiment);
        const size_t together = creatures.empty() ? finalists.size() : 1; // Those that have one body.
        std::vector<Outcome> tried;
        for (size_t first = 0; first < finalists.size(); first += together) {
            takeBodyOf(creatures.empty() ? nullptr : creatures[first]);
            std::ranges::move(
                m_search->evaluate(trialsOf(std::span(finalists).subspan(first, together), starts),
                                   m_experiment.settings.replaySteps(), {stop}),
                std::back_inserter(tried));
        }
        const auto meanOf = [&](size_t finalist, double Outcome::* score) {
            return meanScore(std::span(tried).subspan(finalist * starts.size(), starts.size()), score);
        };
        for (size_t finalist = 1; finalist < finalists.size(); ++finalist)
            if (meanOf(finalist, &Outcome::trainingFitness) > meanOf(best, &Outcome::trainingFitness))
                best = finalist;
        leader.genome = finalists[best];
        leader.searchFitness =
            meanOf(best, m_judging.byTrainingScore ? &Outcome::trainingFitness : &Outcome::fitness);
        generation.effort += Effort::of(tried);
    }
    leader.creature = creatures.empty() ? nullptr : creatures[best];
    takeBodyOf(leader.creature);
    leader.searchFitness = m_experiment.withCredit(leader.searchFitness);
    return leader;
}

void Judge::takeBodyOf(const std::shared_ptr<const Creature>& creature)
{
    if (!creature || creature->body == m_experiment.body)
        return;
    m_experiment.body = creature->body;
    m_search.emplace(m_experiment, m_experiment.settings.engine, kCallersThreads);
    m_ode.emplace(m_experiment, kReferenceEngine, kCallersThreads);
}

void Judge::validateInOde(Champion& leader, const std::stop_token& stop)
{
    const std::vector<Outcome> judged =
        m_ode->evaluate(trialsOf({&leader.genome, 1}, m_experiment.task().validationStarts(m_experiment)),
                        m_experiment.settings.replaySteps(), {stop});
    leader.fitness = m_experiment.withCredit(meanScore(judged, &Outcome::fitness));
    leader.trialFitness = judged.front().fitness;
}

/// The stepper picks the starts that come nearest to the median. ODE tries them in turn, since a chaotic gait
/// may fare otherwise there, until one is typical.
void Judge::test(Champion& champion, const std::stop_token& stop)
{
    constexpr int kShowStarts = 16;
    constexpr size_t kMostTries = 3;
    const int steps = m_experiment.settings.replaySteps();
    std::vector<Start> starts = m_experiment.testStarts();
    Experiment shown = m_experiment;
    for (shown.shownStart = 1; shown.shownStart <= kShowStarts; ++shown.shownStart)
        starts.push_back(shown.standardStart());
    const std::vector<Trial> trials = trialsOf({&champion.genome, 1}, starts);
    const std::vector<double> scores = m_search->score(trials, steps, {stop});
    const std::vector<double> tests(scores.begin(), scores.end() - kShowStarts);
    const double median = quantile(tests, 0.5);
    const double tolerance =
        std::max((quantile(tests, 0.75) - quantile(tests, 0.25)) / 2, 0.05 * std::abs(median));
    champion.fitness =
        m_experiment.withCredit(std::abs(median) > -kDivergedScore / 4 ? kDivergedScore : median);

    std::vector<size_t> order(kShowStarts);
    std::iota(order.begin(), order.end(), tests.size());
    std::ranges::stable_sort(order, {}, [&](size_t trial) { return std::abs(scores[trial] - median); });
    double miss = std::numeric_limits<double>::infinity();
    for (size_t tries = 0; tries < kMostTries && miss > tolerance; ++tries) {
        const double score = m_ode->score({&trials[order[tries]], 1}, steps, {stop}).front();
        if (std::abs(score - median) < miss) {
            miss = std::abs(score - median);
            champion.trialFitness = score;
            champion.shownStart = static_cast<int>(order[tries] - tests.size()) + 1;
        }
    }
}

const EliteMap& requireMap(const Run& run, const std::string& where)
{
    if (run.experiment.settings.search != kMapSearch)
        throw InputError(where, "has no map of gaits",
                         "Make one with: zoopraxis evolve --search map-elites. Or try example:spider-map.");
    if (!run.map || run.map->elites.empty())
        throw InputError(where, "has nothing in its map yet", "Give it longer with: zoopraxis resume");
    return *run.map;
}

Champion eliteAsChampion(const Run& run, int cell, const std::string& where)
{
    const EliteMap& map = requireMap(run, where);
    const Elite* elite = map.find(cell);
    if (!elite)
        throw InputError(where,
                         cell >= 0 && cell < map.cellCount()
                             ? fmt::format("has no gait in cell {}", cell)
                             : fmt::format("has no cell {}: they go from 0 to {}", cell, map.cellCount() - 1),
                         "List those that are filled with: zoopraxis export --table map");
    return Judge(run.experiment)
        .rescore({.generation = elite->generation, .searchFitness = elite->fitness, .genome = elite->genome});
}

Champion creatureAsChampion(const Run& run, const std::shared_ptr<const Creature>& creature)
{
    return Judge(run.experiment)
        .rescore({.generation = creature->generation,
                  .searchFitness = creature->fitness,
                  .genome = creature->genome,
                  .creature = creature});
}

} // namespace zoo
