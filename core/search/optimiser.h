#pragma once

#include "core/search/creature.h"
#include "core/search/elite_map.h"

#include <memory>
#include <string_view>

namespace zoo {

/// The name of the search that keeps an EliteMap.
constexpr std::string_view kMapSearch = "map-elites";

/// A gene that is held equal to `sign` times another, its master. A free gene is its own master.
struct GeneTie {
    int master;
    float sign = 1;
};

/// What is known of the genes before any search.
struct GenomeShape {
    std::vector<float> deviations; ///< For each gene, in a random genome.
    std::vector<GeneTie> ties;     ///< For each of the first genes. Any beyond them are free.

    Genome centre; ///< Of the random genomes. Empty for 0.

    std::vector<int> freeGenes() const;
    void applyTies(Genome& genome) const;
};

struct Population {
    std::vector<Genome> genomes; ///< The fittest first.
    std::vector<double> fitness; ///< Empty until they have been scored.

    /// Equals keep their order.
    void sortByFitness();
};

/// All that an optimiser needs to carry on from the end of a generation.
struct SearchState {
    Population population;
    std::vector<double> memory;          ///< Whatever else it has learnt, in an order of its own.
    std::shared_ptr<const EliteMap> map; ///< Null unless it keeps one.
    Creatures creatures;                 ///< If it evolves bodies.
};

/// The genomes that are to be scored together.
struct Round {
    std::vector<Genome> genomes;
    size_t rivals = 1; ///< Each so many in a row are compared with each other, and so share their starts.
    /// Genomes whose scores must be real. Each gets starts of its own, and never rough physics.
    std::vector<Genome> retests;
    /// If bodies evolve, they share the genomes equally, in order.
    std::vector<std::shared_ptr<const Body>> bodies;
};

/// What a genome's trials came to.
struct Result {
    double fitness = 0;             ///< Higher is better.
    std::vector<float> descriptors; ///< Of its behaviour, if the task gives any.
    double plainFitness = 0;        ///< Without the hints that lead a search.
    bool completed = true;          ///< Whether each trial had a score, and ran to its end.
    std::string_view behaviour;     ///< Its name, if the task has one for it.
};

/// Proposes genomes and learns from their results. The caller owns the loop, and so threads and checkpoints.
class Optimiser {
public:
    virtual ~Optimiser() = default;

    /// Generation 0 is round 0 alone. Each later generation has this many rounds.
    virtual int roundsPerGeneration() const { return 1; }
    /// What `save` gives stays as it is until `tell` is called.
    virtual const Round& ask(int round) = 0;
    /// In the order in which they were asked for, with the retests last.
    virtual void tell(std::span<const Result> results) = 0;
    /// The genomes that it holds, with their latest scores.
    virtual const Population& elites() const = 0;
    /// Its best hopes of a champion, the likeliest first.
    virtual std::vector<Genome> finalists(size_t count) const;
    /// If it evolves bodies, those that are alive with their brains, the best first. They are its finalists.
    virtual Creatures creatures() const { return {}; }
    /// Whether the elites keep their own scores from round to round, which are then not asked for again.
    virtual bool keepsScores() const { return false; }
    virtual SearchState save() const { return {elites()}; }
};

} // namespace zoo
