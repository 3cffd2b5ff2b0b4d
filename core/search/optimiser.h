#pragma once

#include <span>
#include <vector>

namespace zoo {

using Genome = std::vector<float>;

/// An optimiser's whole state between generations.
struct Population {
    std::vector<Genome> genomes; ///< The fittest first.
    std::vector<double> fitness; ///< Empty until they have been scored.

    /// Equals keep their order.
    void sortByFitness();
};

/// Proposes genomes and learns from their scores. The caller owns the loop, and so threads and checkpoints.
class Optimiser {
public:
    virtual ~Optimiser() = default;

    /// The genomes to score in this round. The population stays as it is until `tell` is called.
    virtual const std::vector<Genome>& ask(int round) = 0;
    /// Their scores, in the same order. Higher is better.
    virtual void tell(std::span<const double> fitness) = 0;
    virtual const Population& population() const = 0;
};

} // namespace zoo
