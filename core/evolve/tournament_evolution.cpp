#include "core/evolve/tournament_evolution.h"

#include "core/evolve/run_keeper.h"
#include "core/physics/engines.h"
#include "core/search/tournament_ga.h"
#include "core/support/progress.h"
#include "core/tasks/river/stages.h"
#include "core/trial/evaluator.h"

namespace zoo {
namespace {

constexpr size_t kCandidates = 8; // The genomes that compete to be a generation's leader.

std::vector<double> valuesOf(std::span<const Outcome> outcomes, double Outcome::*score)
{
    std::vector<double> values;
    for (const Outcome& outcome : outcomes)
        values.push_back(outcome.*score);
    return values;
}

class TournamentEvolution {
public:
    TournamentEvolution(Run& run, int threads, const EvolutionHooks& hooks, std::stop_token stop)
        : m_run(run),
          m_settings(run.experiment.settings),
          m_stop(std::move(stop)),
          m_keeper(run, hooks),
          m_optimiser(run.experiment.setup()->makeOptimiser(run.population)),
          m_search(run.experiment, m_settings.engine, threads),
          m_ode(run.experiment, kReferenceEngine, threads),
          m_staged(run.experiment)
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

    /// A population that solved enough of its last generation's trials is promoted.
    Stage nextStage() const
    {
        const Generation* previous = m_keeper.last();
        if (!previous)
            return stageNamed(m_settings.firstStage, "first_stage");
        const bool promoted = previous->solved >= m_settings.promotion &&
                              previous->stage < stageNamed(m_settings.lastStage, "last_stage");
        return static_cast<Stage>(static_cast<int>(previous->stage) + (promoted ? 1 : 0));
    }

    /// The points for the stages that lie behind, so that fitness compares across them.
    double withCredit(double score) const
    {
        return score == kDivergedScore ? score : score + kPointsPerStage * static_cast<int>(m_staged.stage);
    }

    Generation playGeneration(int index)
    {
        if (m_settings.isRiver())
            m_staged.stage = nextStage();
        m_validation = m_staged.setup()->validationStarts();

        std::vector<Outcome> outcomes;
        const int rounds = kTournamentsPerGeneration / m_settings.tournamentsPerRound();
        for (int round = std::max(0, (index - 1) * rounds + 1); round <= index * rounds; ++round)
            std::ranges::copy(playRound(round), std::back_inserter(outcomes));

        std::vector<double> scores = valuesOf(outcomes, &Outcome::trainingFitness);
        for (double& score : scores)
            score = withCredit(score);
        Generation generation = summarise(index, scores, outcomes);
        generation.stage = m_staged.stage;
        generation.solved =
            1.0 * std::ranges::count(outcomes, Fate::Solved, &Outcome::fate) / outcomes.size();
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
            trials.push_back(
                {genome, newTournament ? m_staged.setup()->randomStart(random) : trials.back().start});
        }
        std::vector<Outcome> outcomes = evaluate(m_search, trials, m_settings.steps);
        m_optimiser->tell(valuesOf(outcomes, &Outcome::trainingFitness));
        return outcomes;
    }

    std::vector<Outcome> validate(Evaluator& evaluator, std::span<const Genome> genomes, Effort& effort) const
    {
        std::vector<Outcome> outcomes =
            evaluate(evaluator, trialsOf(genomes, m_validation), m_settings.replaySteps());
        effort += summarise(0, {}, outcomes).effort;
        return outcomes;
    }

    /// One short trial says little, so the genomes with the best latest scores are tried on the validation
    /// starts, and the best of them there is the leader, which ODE then scores.
    void crown(Generation& generation)
    {
        const std::span<const Genome> candidates =
            std::span(m_optimiser->population().genomes).first(kCandidates);
        const std::vector<Outcome> tried = validate(m_search, candidates, generation.effort);
        const auto outcomesOf = [&](size_t candidate) {
            return std::span(tried).subspan(candidate * m_validation.size(), m_validation.size());
        };
        size_t leader = 0;
        for (size_t candidate = 1; candidate < kCandidates; ++candidate)
            if (meanScore(outcomesOf(candidate), &Outcome::trainingFitness) >
                meanScore(outcomesOf(leader), &Outcome::trainingFitness))
                leader = candidate;

        Effort uncounted; // As in any run, the judge's trials are not the search's.
        const std::vector<Outcome> judged = validate(m_ode, candidates.subspan(leader, 1), uncounted);
        const Champion challenger{generation.index,
                                  withCredit(meanScore(judged, &Outcome::fitness)),
                                  withCredit(meanScore(outcomesOf(leader), &Outcome::fitness)),
                                  candidates[leader],
                                  judged.front().fitness,
                                  m_staged.stage};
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
    Experiment m_staged; ///< At the present generation's stage.
    std::vector<Start> m_validation;
};

} // namespace

Effort evolveByTournaments(Run& run, int threads, const EvolutionHooks& hooks, const std::stop_token& stop)
{
    return TournamentEvolution(run, threads, hooks, stop).proceed();
}

} // namespace zoo
