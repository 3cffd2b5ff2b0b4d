#pragma once

#include "core/search/optimiser.h"
#include "core/support/random.h"

namespace zoo {

/// Genes drawn evenly from -1 to 1.
Genome randomGenome(int genes, Random& random);

/// The genetic algorithm of Bongard & Pfeifer (2002). The fitter half is kept and not scored again; the rest
/// is replaced by one-point crossings and by mutants of the kept.
class GenerationalGa final : public Optimiser {
public:
    struct Options {
        int genes;
        int size;
        int tournamentSize;
        double mutations; ///< Genes replaced in a mutant, on average.
        int seed = 1;
        bool blind = false;    ///< Random search, as a control: every newcomer is a random genome.
        bool rescores = false; ///< For random trials: the kept are asked for again, before the newcomers.
    };

    /// How one generation is made up. Other sizes keep the paper's 150 : 2 × 38 : 74.
    struct Shares {
        int kept;
        int crossings; ///< Each gives two children.
        int mutants;
    };
    static Shares shares(int size);

    /// `start` is a checkpoint, or unscored genomes to begin with, which random ones make up to the size.
    GenerationalGa(const Options& options, Population start);

    const Round& ask(int round) override;
    void tell(std::span<const Result> results) override;
    const Population& elites() const override { return m_population; }
    bool keepsScores() const override { return !m_options.rescores; }

private:
    void found(Random& random);
    void breed(Random& random);
    const Genome& pickParent(Random& random) const;

    Options m_options;
    Population m_population;
    Round m_round;
};

} // namespace zoo
