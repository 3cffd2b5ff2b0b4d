#include "core/lab/tournament_evolution.h"

#include "core/analysis/statistics.h"
#include "core/lab/evaluator.h"
#include "core/lab/run_keeper.h"
#include "core/physics/engines.h"
#include "core/search/tournament_ga.h"
#include "core/support/progress.h"
#include "core/tasks/block_task.h"

namespace zoo {
namespace {

constexpr int kRoundsPerGeneration = kTournamentsPerGeneration / TournamentGa::kTournamentsPerRound;
constexpr size_t kCandidates = 8; // The genomes that compete to be a generation's leader.

std::vector<double> valuesOf(std::span<const Outcome> outcomes, double Outcome::*score)
{
    std::vector<double> values;
    for (const Outcome& outcome : outcomes)
        values.push_back(outcome.*score);
    return values;
}

/// The mean, unless any trial diverged.
double validationScore(std::span<const Outcome> outcomes, double Outcome::*score)
{
    return std::ranges::any_of(outcomes, &Outcome::diverged) ? kDivergedScore
                                                             : mean(valuesOf(outcomes, score));
}

class TournamentEvolution {
public:
    TournamentEvolution(Run& run, int threads, const EvolutionHooks& hooks, std::stop_token stop)
        : m_run(run),
          m_settings(run.experiment.settings),
          m_stop(std::move(stop)),
          m_keeper(run, hooks),
          m_optimiser(run.experiment.makeOptimiser(run.population)),
          m_search(run.experiment, m_settings.engine, threads),
          m_ode(run.experiment, kReferenceEngine, threads),
          m_validation(validationStarts(m_settings))
    {
    }

    Effort proceed()
    {
        Population recorded = m_run.population; // A generation that is cut short is dropped.
        try {
            while (!m_run.finished()) {
                const Generation generation = playGeneration(static_cast<int>(m_run.history.size()));
                recorded = m_optimiser->population();
                m_keeper.record(generation, recorded, kTournamentsPerGeneration * TournamentGa::kRivals);
            }
        } catch (const Cancelled&) {
        }
        m_keeper.checkpoint(recorded);
        return m_keeper.effort();
    }

private:
    std::vector<Outcome> evaluate(Evaluator& evaluator, std::span<const Trial> trials, int steps) const
    {
        std::optional<std::vector<Outcome>> outcomes = evaluator.evaluate(trials, steps, m_stop);
        if (!outcomes)
            throw Cancelled();
        return *outcomes;
    }

    Generation playGeneration(int index)
    {
        std::vector<Outcome> outcomes;
        const int lastRound = index * kRoundsPerGeneration;
        for (int round = std::max(0, lastRound - kRoundsPerGeneration + 1); round <= lastRound; ++round)
            std::ranges::copy(playRound(round), std::back_inserter(outcomes));
        Generation generation = summarise(index, valuesOf(outcomes, &Outcome::trainingFitness), outcomes);
        crown(generation);
        return generation;
    }

    /// Rivals share a start.
    std::vector<Outcome> playRound(int round)
    {
        Random random = randomStream(Stream::Training, m_settings.seed, round);
        std::vector<Trial> trials;
        for (const Genome& genome : m_optimiser->ask(round)) {
            const bool newTournament = trials.size() % TournamentGa::kRivals == 0;
            trials.push_back({genome, newTournament
                                          ? randomBlockStart(random, kBlockStartRadius, kBlockStartRadius)
                                          : trials.back().start});
        }
        std::vector<Outcome> outcomes = evaluate(m_search, trials, m_settings.steps);
        m_optimiser->tell(valuesOf(outcomes, &Outcome::trainingFitness));
        return outcomes;
    }

    std::vector<Outcome> validate(Evaluator& evaluator, std::span<const Genome> genomes, Effort& effort) const
    {
        std::vector<Trial> trials;
        for (const Start& start : m_validation)
            for (const Genome& genome : genomes)
                trials.push_back({genome, start});
        const std::vector<Outcome> byStart = evaluate(evaluator, trials, m_settings.validationSteps);
        std::vector<Outcome> byGenome;
        for (size_t genome = 0; genome < genomes.size(); ++genome)
            for (size_t trial = genome; trial < byStart.size(); trial += genomes.size())
                byGenome.push_back(byStart[trial]);
        effort += summarise(0, {}, byGenome).effort;
        return byGenome;
    }

    /// One short trial says little, so the genomes with the best latest scores are tried on the validation
    /// starts, and the best of them there is the leader, which ODE then scores.
    void crown(Generation& generation)
    {
        const std::span<const Genome> candidates =
            std::span(m_optimiser->population().genomes).first(kCandidates);
        const std::vector<Outcome> tried = validate(m_search, candidates, generation.effort);
        const auto trialsOf = [&](size_t candidate) {
            return std::span(tried).subspan(candidate * m_validation.size(), m_validation.size());
        };
        size_t leader = 0;
        for (size_t candidate = 1; candidate < kCandidates; ++candidate)
            if (validationScore(trialsOf(candidate), &Outcome::trainingFitness) >
                validationScore(trialsOf(leader), &Outcome::trainingFitness))
                leader = candidate;

        Effort uncounted; // As in any run, the judge's trials are not the search's.
        const std::vector<Outcome> judged = validate(m_ode, candidates.subspan(leader, 1), uncounted);
        const Champion challenger{generation.index, validationScore(judged, &Outcome::fitness),
                                  validationScore(trialsOf(leader), &Outcome::fitness), candidates[leader],
                                  judged.front().fitness};
        // A tie goes to the newer, so that there is something to watch before any has touched the block.
        const Generation* previous = m_keeper.last();
        generation.champion = previous && previous->champion->fitness > challenger.fitness
                                  ? previous->champion
                                  : std::make_shared<const Champion>(challenger);
    }

    Run& m_run;
    const Settings& m_settings;
    std::stop_token m_stop;
    RunKeeper m_keeper;
    std::unique_ptr<Optimiser> m_optimiser;
    Evaluator m_search;
    Evaluator m_ode;
    std::vector<Start> m_validation;
};

} // namespace

Effort evolveByTournaments(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    return TournamentEvolution(run, threads, hooks, stop).proceed();
}

std::vector<Start> validationStarts(const Settings& settings)
{
    constexpr double kFurthest = 21; // m: the paper's approach trial.
    std::vector<Start> starts = {standardBlockStart()};
    Random random = randomStream(Stream::Validation, 0);
    for (int trial = 1; trial < settings.validationTrials; ++trial) {
        const double distance =
            std::lerp(kBlockStartRadius, kFurthest, 1.0 * trial / (settings.validationTrials - 1));
        starts.push_back(randomBlockStart(random, distance, distance));
    }
    return starts;
}

} // namespace zoo
