#pragma once

#include "core/search/cma_race.h"

namespace zoo {

/// MAP-Elites (Mouret & Clune, 2015): the best genome for each cell of a grid of behaviours.
///
/// Newcomers come from a CmaRace, which seeks only the best score, and from variations on the elites, mostly
/// those beside empty cells. One trial flatters its winner, so a newcomer that seems to improve a cell is
/// only a challenger: it is retested in the next round, and that trial decides its cell and its score. The
/// elites are retested in turn.
class MapElites final : public Optimiser {
public:
    struct Options {
        CmaRace::Options race;
        std::vector<Descriptor> descriptors;
        int roughRounds = 0; ///< Trials cost more after these, so there are then fewer variations.
    };

    MapElites(Options options, SearchState state);

    const Round& ask(int round) override;
    void tell(std::span<const Result> results) override;
    /// The map's best, made up to the race's size with its samples.
    const Population& elites() const override { return m_population; }
    SearchState save() const override;

private:
    Genome vary(Genome child, Random& random) const;
    /// Each elite, once for every empty cell next to its own that it leans towards.
    std::vector<const Elite*> frontier() const;
    const Genome& pickParent(Random& random) const;
    void askForRetests(size_t wanted);
    void admit(const Genome& genome, const Result& retest);
    void chooseChallengers(std::span<const Result> newcomers);
    void gatherPopulation();

    Options m_options;
    EliteMap m_map;
    std::vector<Genome> m_challengers;
    CmaRace m_race;
    Population m_population;

    Round m_round;
    int m_roundIndex = 0;
    std::vector<int> m_retestedCells; ///< Whose elites follow the challengers among the round's retests.
};

} // namespace zoo
