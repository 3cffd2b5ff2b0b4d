#include "core/evolve/evolution.h"

#include "core/analysis/statistics.h"
#include "core/evolve/body_trials.h"
#include "core/evolve/judge.h"

#include <chrono>
#include <utility>

namespace zoo {
namespace {

using Clock = std::chrono::steady_clock;

void describeScores(Generation& generation, std::vector<double> scores)
{
    std::erase(scores, kDivergedScore);
    if (scores.empty())
        scores = {kDivergedScore};
    generation.best = std::ranges::max(scores);
    generation.mean = mean(scores);
    generation.deviation = standardDeviation(scores);
    generation.lowerQuartile = quantile(scores, 0.25);
    generation.upperQuartile = quantile(scores, 0.75);
}

Experiment roughened(Experiment experiment)
{
    experiment.settings.substeps = experiment.settings.roughSubsteps();
    return experiment;
}

/// The mean of one genome's trials.
Result resultOf(std::span<const Outcome> outcomes)
{
    Result result{meanScore(outcomes, &Outcome::trainingFitness),
                  std::vector<float>(outcomes[0].descriptors.size()), meanScore(outcomes, &Outcome::fitness)};
    result.completed = result.plainFitness != kDivergedScore &&
                       std::ranges::all_of(outcomes, [](const Outcome& each) { return each.ending.empty(); });
    result.behaviour = outcomes[0].behaviour;
    for (const Outcome& outcome : outcomes)
        for (size_t index = 0; index < result.descriptors.size(); ++index)
            result.descriptors[index] += outcome.descriptors[index] / outcomes.size();
    return result;
}

/// The one evolution loop: ask, try, tell, and judge.
///
/// A leader takes as long in ODE as several batches take in the stepper, so it is judged beside the next
/// generation's first trials. Its own generation is recorded once both have ended, before the optimiser moves
/// on. A generation that is cut short is dropped.
class Evolution {
public:
    Evolution(Run& run, int threads, const EvolutionHooks& hooks, std::stop_token stop)
        : m_run(run),
          m_hooks(hooks),
          m_stop(std::move(stop)),
          m_staged(run.experiment),
          m_optimiser(m_staged.makeOptimiser(run.searchState())),
          m_search(m_staged, m_staged.settings.engine, threads),
          m_rough(roughened(m_staged), m_staged.settings.engine, threads),
          m_judge(m_staged)
    {
    }

    Effort proceed()
    {
        const int last = m_staged.settings.lastGeneration();
        try {
            for (int index = m_firstIndex; index <= last; ++index) {
                m_unjudged = playGeneration(index);
                if (index == 0 || index == last) // The first is shown without delay.
                    tryBesideJudging({});
            }
        } catch (const Cancelled&) {
        }
        checkpoint();
        return m_effort;
    }

private:
    const Generation* recorded() const { return m_run.history.empty() ? nullptr : &m_run.history.back(); }

    /// A population that solved enough of its last generation's trials is promoted.
    int nextStage() const
    {
        const Curriculum course = m_staged.curriculum();
        const Generation* previous = m_unjudged ? &*m_unjudged : recorded();
        if (!previous)
            return course.first;
        return previous->stage +
               (previous->solved >= course.promotion && previous->stage < course.last ? 1 : 0);
    }

    Generation playGeneration(int index)
    {
        m_staged.stage = nextStage();
        m_isRough = index < m_staged.settings.roughGenerations && !m_optimiser->keepsScores();
        const bool random = m_staged.task().hasRandomTrials(m_staged.settings);
        const int rounds = m_optimiser->roundsPerGeneration();
        std::vector<Outcome> outcomes;
        std::vector<double> scores;
        for (int round = std::max(0, (index - 1) * rounds + 1); round <= index * rounds; ++round) {
            const Round& asked = m_optimiser->ask(round);
            std::vector<Outcome> tried =
                random || !asked.bodies.empty() ? tryFromNewStarts(asked, round) : tryOnce(asked.genomes);
            const size_t each = tried.size() / asked.genomes.size();
            std::ranges::move(retest(asked.retests, round), std::back_inserter(tried));
            std::vector<Result> results;
            for (size_t first = 0; first < tried.size(); first += each)
                results.push_back(resultOf(std::span(tried).subspan(first, each)));
            for (const Result& result : std::span(results).first(asked.genomes.size()))
                scores.push_back(result.fitness);
            m_optimiser->tell(results);
            outcomes.insert(outcomes.end(), tried.begin(), tried.end());
        }

        Generation generation{.index = index, .effort = Effort::of(outcomes), .stage = m_staged.stage};
        generation.solved = 1.0 * std::ranges::count(outcomes, kSolved, &Outcome::ending) / outcomes.size();
        if (m_optimiser->keepsScores())
            scores = m_optimiser->elites().fitness;
        for (double& score : scores)
            score = m_staged.withCredit(score);
        describeScores(generation, scores);
        return generation;
    }

    /// Each so many `rivals` in a row share their starts.
    std::vector<Trial> fromNewStarts(const std::vector<Genome>& genomes, size_t rivals, Random random) const
    {
        std::vector<Start> starts(m_staged.settings.trials);
        std::vector<Trial> trials;
        for (size_t index = 0; index < genomes.size(); ++index) {
            if (index % rivals == 0)
                std::ranges::generate(starts, [&] { return m_staged.task().randomStart(m_staged, random); });
            std::ranges::move(trialsOf({&genomes[index], 1}, starts), std::back_inserter(trials));
        }
        return trials;
    }

    std::vector<Outcome> tryFromNewStarts(const Round& asked, int round)
    {
        return tryBesideJudging(fromNewStarts(asked.genomes, asked.rivals,
                                              randomStream(Stream::Training, m_staged.settings.seed, round)),
                                asked.bodies);
    }

    std::vector<Outcome> retest(const std::vector<Genome>& genomes, int round)
    {
        if (genomes.empty())
            return {};
        return m_search.evaluate(
            fromNewStarts(genomes, 1, randomStream(Stream::Retest, m_staged.settings.seed, round)),
            m_staged.settings.steps, {m_stop});
    }

    /// An outcome depends on the genome alone, so a copy of an elite takes its score and no steps. Once a
    /// population has converged, that is half of the newcomers.
    std::vector<Outcome> tryOnce(const std::vector<Genome>& genomes)
    {
        const Population& scored = m_optimiser->elites();
        std::map<std::reference_wrapper<const Genome>, Outcome, std::less<Genome>> known;
        for (size_t rank = 0; m_optimiser->keepsScores() && rank < scored.fitness.size(); ++rank)
            known[scored.genomes[rank]] = {.diverged = scored.fitness[rank] == kDivergedScore,
                                           .trainingFitness = scored.fitness[rank]};

        const Start start = m_staged.standardStart();
        std::vector<Trial> trials;
        std::vector<Outcome*> awaited;
        for (const Genome& genome : genomes) {
            if (const auto [entry, isNew] = known.try_emplace(genome); isNew) {
                trials.push_back({genome, start});
                awaited.push_back(&entry->second);
            }
        }
        for (size_t trial = 0; const Outcome& outcome : tryBesideJudging(trials))
            *awaited[trial++] = outcome;

        std::vector<Outcome> outcomes;
        for (const Genome& genome : genomes) {
            outcomes.push_back(known[genome]);
            known[genome].steps = 0;
        }
        return outcomes;
    }

    std::vector<Outcome> tryBesideJudging(std::span<const Trial> trials,
                                          std::span<const std::shared_ptr<const Body>> bodies = {})
    {
        const auto judge = [this] {
            if (m_unjudged)
                m_judge.crown(*m_unjudged, *m_optimiser, recorded(), m_stop);
        };
        std::vector<Outcome> outcomes;
        if (bodies.empty())
            outcomes =
                (m_isRough ? m_rough : m_search).evaluate(trials, m_staged.settings.steps, {m_stop}, judge);
        else // An evaluator has one body, and so only lends its threads.
            m_search.evaluate({}, m_staged.settings.steps, {m_stop}, [&] {
                outcomes =
                    tryOnBodies(m_isRough ? roughened(m_staged) : m_staged, bodies, trials, m_stop, judge);
            });
        if (m_unjudged)
            record(*std::exchange(m_unjudged, std::nullopt));
        if (m_stop.stop_requested())
            throw Cancelled();
        return outcomes;
    }

    void record(const Generation& generation)
    {
        SearchState state = m_optimiser->save();
        m_run.population = std::move(state.population);
        m_run.searchMemory = std::move(state.memory);
        m_run.map = std::move(state.map);
        m_run.creatures = std::move(state.creatures);
        if (const Champion& champion = *generation.champion; champion.creature)
            m_run.population = {{champion.genome}, {champion.searchFitness}};
        m_run.history.push_back(generation);
        m_effort += generation.effort;
        if (Clock::now() >= m_checkpointDue && !m_run.finished())
            checkpoint();
        const double each = std::chrono::duration<double>(Clock::now() - m_began).count() /
                            (generation.index + 1 - m_firstIndex);
        if (m_hooks.report)
            m_hooks.report(generation, each * (m_staged.settings.lastGeneration() - generation.index));
    }

    void checkpoint()
    {
        const Clock::time_point before = Clock::now();
        if (m_hooks.checkpoint)
            m_hooks.checkpoint(m_run);
        // On a slow disk, saving gets no more than a twentieth of the time.
        m_checkpointDue =
            before + std::max<Clock::duration>(std::chrono::seconds(1), 20 * (Clock::now() - before));
    }

    Run& m_run;
    const EvolutionHooks& m_hooks;
    std::stop_token m_stop;
    Experiment m_staged; ///< At the present generation's stage.
    std::unique_ptr<Optimiser> m_optimiser;
    Evaluator m_search;
    Evaluator m_rough;
    bool m_isRough = false;
    Judge m_judge;

    std::optional<Generation> m_unjudged;
    Effort m_effort;
    int m_firstIndex = static_cast<int>(m_run.history.size());
    Clock::time_point m_began = Clock::now();
    Clock::time_point m_checkpointDue = m_began; ///< The first generation is saved at once.
};

} // namespace

Effort evolve(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    return Evolution(run, threads, hooks, stop).proceed();
}

} // namespace zoo
