#pragma once

#include "core/trial/trial.h"

#include <cstdint>

namespace zoo {

/// The best genome up to some generation.
struct Champion {
    int generation = 0; ///< In which it first led.
    /// Its typical score: the median from the test starts. With none, ODE's mean from the validation starts.
    double fitness = 0;
    double searchFitness = 0; ///< The search engine's score that it was chosen by.
    Genome genome;
    double trialFitness = 0; ///< In ODE, in the trial that is shown. A replay gives exactly this.
    int stage = 0;           ///< Of the curriculum.
    int shownStart = 0;
    std::shared_ptr<const Creature> creature; ///< Its own body and its ancestors, if bodies evolve.
};

/// What scoring some trials cost.
struct Effort {
    int64_t evaluations = 0;
    int64_t steps = 0;
    int64_t diverged = 0;

    static Effort of(std::span<const Outcome> outcomes);
    Effort& operator+=(const Effort& more)
    {
        evaluations += more.evaluations;
        steps += more.steps;
        diverged += more.diverged;
        return *this;
    }
};

/// One generation. The statistics are of the search engine's scores, and leave out trials that diverged.
struct Generation {
    int index = 0;
    double best = 0;
    double mean = 0;
    double deviation = 0;
    double lowerQuartile = 0;
    double upperQuartile = 0;
    Effort effort;
    std::shared_ptr<const Champion> champion; ///< Shared by generations until a better one comes.
    int stage = 0;                            ///< Of the curriculum.
    double solved = 0;                        ///< The share of its trials.
};

/// All that a run file holds.
struct Run {
    Experiment experiment;
    std::string version;     ///< Of the program that began it.
    std::string fingerprint; ///< Of that program's arithmetic.
    std::string origin;      ///< The name of the run whose population it began with, if any.
    std::vector<Generation> history;
    Population population;            ///< As of the last generation; unscored or empty before the first.
    std::vector<double> searchMemory; ///< The rest of the optimiser's state.
    /// Null unless its search keeps one and has begun. Each generation makes a new one, so a copy of the
    /// pointer that is taken while that generation is reported can go to another thread.
    std::shared_ptr<const EliteMap> map;
    /// If bodies evolve: those of the last generation, the best first. They can be copied as the map can. The
    /// population is then the champion's genome alone.
    Creatures creatures;

    /// A run of this program that has no generations yet.
    static Run begin(Experiment experiment);

    /// A light copy, for viewing.
    Run withoutPopulation() const
    {
        return {experiment, version, fingerprint, origin, history, {}, {}, map, creatures};
    }
    SearchState searchState() const { return {population, searchMemory, map, creatures}; }

    bool finished() const { return std::ssize(history) > experiment.settings.lastGeneration(); }
    /// Whether it was made with other arithmetic than this program's, so that replays may not match their
    /// scores.
    bool foreign() const;
    /// Whether it was surely made with this program's arithmetic. An older, shorter fingerprint leaves a run
    /// neither this nor foreign.
    bool native() const;
    /// Call it before adding generations. A foreign run then has two kinds of arithmetic, and is foreign
    /// everywhere.
    void adoptArithmetic();
    /// The command line that evolves it, less `--out`.
    std::string command() const;
    /// The champion as of a generation, or of the last. Throws an InputError that begins with `where` if
    /// none.
    const Champion& champion(std::optional<int> generation, const std::string& where) const;
    /// A generation's mean. For tournaments, over the last 1024, as the 2016 paper has the last thousand.
    double recentMean(int generation) const;
    /// The experiment, with the body, stage and start of a champion's own trial.
    Experiment experimentOf(const Champion& judged) const
    {
        return {judged.creature ? judged.creature->body : experiment.body, experiment.settings, judged.stage,
                judged.shownStart};
    }

    /// Begins with another run's genomes, less or plus a decision network. Throws an InputError that begins
    /// with its name if they do not fit.
    void inherit(const Run& other, const std::string& otherName);
};

/// Throws an InputError that begins with `where` unless one experiment's genomes can begin another's.
void requireFittingGenomes(const Experiment& from, const Experiment& to, const std::string& where);

/// What to tell the user about a foreign run.
constexpr std::string_view kForeignRunNote = "This run was made by another build or on another kind of "
                                             "machine, so replays may differ from its stored scores.";
/// The same about any run, once an undisturbed replay has missed its stored score.
constexpr std::string_view kReplayDiffersNote =
    "The replay does not give its stored score: the file was altered, or other arithmetic made it.";

} // namespace zoo
