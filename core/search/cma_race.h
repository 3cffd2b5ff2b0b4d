#pragma once

#include "core/search/cma_es.h"
#include "core/search/optimiser.h"

namespace zoo {

/// Several families, each a CMA-ES, share the population. At fixed intervals the worse half of them is
/// dropped, until one has it all: successive halving. One family alone often settles for a poor gait.
class CmaRace final : public Optimiser {
public:
    struct Options {
        std::vector<GenomeShape> shapes; ///< The families take them in turn. All have the same ties.
        int size;
        int seed;
        int families;    ///< At first. There are fewer if each would have under eight genomes.
        int heatRounds;  ///< Between halvings.
        double stepSize; ///< At first, in units of each gene's deviation.
        int roundsPerGeneration = 1;
    };

    /// Unscored genomes in `state` are where the families begin.
    CmaRace(Options options, SearchState state);

    int roundsPerGeneration() const override { return m_options.roundsPerGeneration; }
    const Round& ask(int round) override;
    void tell(std::span<const Result> results) override;
    /// The last round's samples.
    const Population& elites() const override { return m_population; }
    /// The families' means, which beat their samples, and then those.
    std::vector<Genome> finalists(size_t count) const override;
    SearchState save() const override;

private:
    struct Family {
        CmaEs search;
        double standing = 0; ///< A fading mean of its better samples' scores.
    };

    Genome genomeAt(const Eigen::VectorXd& point) const;
    /// Where a family's samples begin in a round.
    size_t firstOf(size_t family) const { return family * m_options.size / m_families.size(); }

    Options m_options;
    std::vector<int> m_freeGenes;
    std::vector<Family> m_families; ///< The best first.
    Population m_population;
    Round m_round;
    int m_roundIndex = 0;
};

} // namespace zoo
