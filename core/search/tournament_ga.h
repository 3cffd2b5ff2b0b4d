#pragma once

#include "core/search/optimiser.h"
#include "core/support/random.h"

namespace zoo {

/// The steady-state GA of Stanton & Channon (2016). In each tournament three genomes are scored afresh, and
/// the two winners' one-point child, mutated by N(0, 1) at a rate of one gene a genome, replaces the loser.
///
/// Round 0 scores the whole first population. Each later round is a fixed number of tournaments that share no
/// genome, so they can run at once and the result does not depend on the number of threads.
class TournamentGa final : public Optimiser {
public:
    static constexpr int kRivals = 3;
    static constexpr int kPerGeneration = 256; ///< Tournaments.

    struct Options {
        int size;
        int seed;
        GenomeShape shape;
        int tournamentsPerRound = 16;
        bool blind = false; ///< Random search, as a control: a random genome replaces the loser.
    };

    TournamentGa(Options options, Population start);

    int roundsPerGeneration() const override { return kPerGeneration / m_options.tournamentsPerRound; }
    const Round& ask(int round) override;
    void tell(std::span<const Result> results) override;
    /// In order of their latest scores. A child that has had no trial yet has its weaker parent's.
    const Population& elites() const override { return m_population; }

private:
    Genome randomGenome();
    Genome childOf(const Genome& first, const Genome& second);

    Options m_options;
    std::vector<int> m_freeGenes;
    Population m_population;
    Random m_random;
    std::vector<int> m_places; ///< Of the genomes that were asked for.
    Round m_round{.rivals = kRivals};
};

} // namespace zoo
