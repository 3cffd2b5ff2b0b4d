#pragma once

#include "core/search/cma_es.h"
#include "core/tasks/walk/body_breeder.h"

namespace zoo {

/// Evolves bodies with their brains. Each family is one body, and a diagonal CMA-ES over its brain.
///
/// In every round a family's batch of brains is tried on its body and on a slightly changed one, from the
/// same start, and the family keeps the better body. After each heat, half of the families give way to large
/// mutants of the rest, which inherit their parents' weights where the parts match. A family is safe from any
/// that is older, so a new shape has time to learn (Cheney, Bongard, SunSpiral & Lipson, 2018).
class BodySearch final : public Optimiser {
public:
    /// Unscored genomes in `state` are where the brains begin.
    BodySearch(const Experiment& experiment, SearchState state);

    int roundsPerGeneration() const override;
    const Round& ask(int round) override;
    void tell(std::span<const Result> results) override;
    /// The means of the families' brains.
    const Population& elites() const override { return m_means; }
    Creatures creatures() const override { return m_creatures; }
    SearchState save() const override;

private:
    struct Family {
        Creature
            present; ///< Its parent is the family as it was when the heat began, or the one it came from.
        CmaEs brains;
        int born = 0; ///< The first round that it took part in.
    };

    /// With the weights of `from`, where it has them, and else the task's guess of this number.
    Family familyOf(BodyBreeder::Offspring offspring, const Creature* from, int guess) const;
    bool endsAHeat(int round) const;
    void endHeat();
    /// Ranks the families, and makes a creature of each.
    void takeStock(int firstId);

    Experiment m_experiment;
    BodyBreeder m_breeder;
    int m_familyCount;
    int m_batch; ///< Brains, for each body.
    std::vector<Genome> m_given;
    std::vector<Family> m_families; ///< The best first.
    Creatures m_creatures;          ///< The same, as of the last round.
    Population m_means;
    Round m_round;
    int m_roundIndex = 0;
};

} // namespace zoo
