#include "core/search/map_elites.h"

#include <algorithm>
#include <map>

namespace zoo {
namespace {

/// A round's trials besides the race's, as multiples of those.
struct MapShares {
    double variations;
    double retests; ///< Of challengers and elites together.
};
constexpr MapShares kRoughShares{3, 0.59};
constexpr MapShares kFineShares{0.5, 1};
constexpr double kChallengerShare = 0.45;

/// The memory holds how many challengers there are, their genes, and then the race's own.
std::vector<Genome> takeChallengers(std::vector<double>& memory, size_t genes)
{
    std::vector<Genome> challengers;
    if (memory.empty())
        return challengers;
    auto next = memory.begin() + 1;
    for (; std::ssize(challengers) < memory.front() && next + genes <= memory.end(); next += genes)
        challengers.emplace_back(next, next + genes);
    memory.erase(memory.begin(), next);
    return challengers;
}

} // namespace

MapElites::MapElites(Options options, SearchState state)
    : m_options(std::move(options)),
      m_map(state.map ? *state.map : EliteMap{m_options.descriptors}),
      m_challengers(takeChallengers(state.memory, m_options.race.shapes[0].deviations.size())),
      m_race(m_options.race, state),
      m_population(std::move(state.population))
{
}

const Round& MapElites::ask(int round)
{
    constexpr double kExploringShare = 0.8;
    m_roundIndex = round;
    m_round = m_race.ask(round);
    Random random = randomStream(Stream::Variation, m_options.race.seed, round);
    const MapShares shares = round < m_options.roughRounds ? kRoughShares : kFineShares;
    const std::vector<const Elite*> pioneers = frontier();
    for (int count = 0; count < shares.variations * m_options.race.size && !m_map.elites.empty(); ++count) {
        const bool explores = !pioneers.empty() && randomChance(random, kExploringShare);
        const Genome& parent =
            explores ? pioneers[randomIndex(random, pioneers.size())]->genome : pickParent(random);
        m_round.genomes.push_back(vary(parent, random));
    }
    askForRetests(static_cast<size_t>(shares.retests * m_options.race.size));
    return m_round;
}

std::vector<const Elite*> MapElites::frontier() const
{
    std::vector<const Elite*> pioneers;
    for (const Elite& elite : m_map.elites) {
        std::vector<int> bins = m_map.binsOf(elite.cell);
        for (size_t axis = 0; axis < bins.size(); ++axis) {
            const Descriptor& descriptor = m_map.descriptors[axis];
            const int own = bins[axis];
            const double middle = (descriptor.edge(own) + descriptor.edge(own + 1)) / 2;
            bins[axis] += elite.descriptors[axis] < middle ? -1 : 1;
            if (bins[axis] >= 0 && bins[axis] < descriptor.bins && !m_map.find(m_map.cellAt(bins)))
                pioneers.push_back(&elite);
            bins[axis] = own;
        }
    }
    return pioneers;
}

/// The fitter of a few.
const Genome& MapElites::pickParent(Random& random) const
{
    constexpr int kRivals = 3;
    const Elite* best = &m_map.elites[randomIndex(random, m_map.elites.size())];
    for (int rival = 1; rival < kRivals; ++rival)
        if (const Elite& other = m_map.elites[randomIndex(random, m_map.elites.size())];
            other.fitness > best->fitness)
            best = &other;
    return best->genome;
}

/// A step along the line to another elite, with a little noise (Vassiliades & Mouret, 2018).
Genome MapElites::vary(Genome child, Random& random) const
{
    constexpr float kAlongTheLine = 0.35F; // Of the way to the other.
    constexpr float kNoise = 0.15F;        // Of each gene's deviation: the median of a wide range.
    const GenomeShape& shape = m_options.race.shapes[0];
    const Genome& other = pickParent(random);
    Gaussian<float> normal;
    const float along = kAlongTheLine * normal(random);
    const float noise = kNoise * std::exp(normal(random));
    for (size_t gene = 0; gene < child.size(); ++gene)
        child[gene] += along * (other[gene] - child[gene]) + noise * shape.deviations[gene] * normal(random);
    shape.applyTies(child);
    return child;
}

/// The challengers, and then the elites whose scores are least sure.
void MapElites::askForRetests(size_t wanted)
{
    m_round.retests = m_challengers;
    std::vector<const Elite*> unsure = m_map.ranked();
    std::ranges::stable_sort(unsure, {}, &Elite::retests);
    unsure.resize(std::min(unsure.size(), wanted - std::min(wanted, m_round.retests.size())));
    m_retestedCells.clear();
    for (const Elite* elite : unsure) {
        m_round.retests.push_back(elite->genome);
        m_retestedCells.push_back(elite->cell);
    }
}

void MapElites::tell(std::span<const Result> results)
{
    m_race.tell(results.first(m_options.race.size));
    const std::span<const Result> retests = results.subspan(m_round.genomes.size());
    for (size_t index = 0; const Result& result : retests.last(m_retestedCells.size())) {
        Elite elite = *m_map.find(m_retestedCells[index++]);
        elite.fitness += (result.plainFitness - elite.fitness) / ++elite.retests;
        m_map.place(std::move(elite));
    }
    for (size_t index = 0; index < m_challengers.size(); ++index)
        admit(m_challengers[index], retests[index]);
    chooseChallengers(results.first(m_round.genomes.size()));
    gatherPopulation();
}

void MapElites::admit(const Genome& genome, const Result& retest)
{
    const int cell = m_map.cellOf(retest.descriptors);
    if (const Elite* holder = m_map.find(cell);
        retest.completed && (!holder || retest.plainFitness > holder->fitness))
        m_map.place({cell, retest.plainFitness, 1, m_roundIndex, retest.descriptors,
                     std::string(retest.behaviour), genome});
}

/// At most one for a cell: those for empty cells, and then those that promise the most gain.
void MapElites::chooseChallengers(std::span<const Result> newcomers)
{
    struct Claim {
        std::pair<bool, double> promise; ///< Whether the cell is empty, and the gain.
        size_t newcomer;
    };
    std::map<int, Claim> bestOfCell;
    for (size_t index = 0; index < newcomers.size(); ++index) {
        const Result& result = newcomers[index];
        const int cell = m_map.cellOf(result.descriptors);
        const Elite* holder = m_map.find(cell);
        const Claim claim{{!holder, result.plainFitness - (holder ? holder->fitness : 0)}, index};
        if (!result.completed || (holder && claim.promise.second <= 0))
            continue;
        if (Claim& best = bestOfCell.try_emplace(cell, claim).first->second; claim.promise > best.promise)
            best = claim;
    }
    std::vector<Claim> claims;
    claims.reserve(bestOfCell.size());
    for (const auto& [cell, claim] : bestOfCell)
        claims.push_back(claim);
    std::ranges::stable_sort(claims, std::greater(), &Claim::promise);
    claims.resize(std::min(claims.size(), static_cast<size_t>(kChallengerShare * m_options.race.size)));
    m_challengers.clear();
    for (const Claim& claim : claims)
        m_challengers.push_back(m_round.genomes[claim.newcomer]);
}

void MapElites::gatherPopulation()
{
    const std::vector<const Elite*> ranked = m_map.ranked();
    m_population = m_race.elites();
    const size_t size = m_population.genomes.size();
    for (size_t rank = 0; rank < std::min(size, ranked.size()); ++rank) {
        m_population.genomes[size - 1 - rank] = ranked[rank]->genome;
        m_population.fitness[size - 1 - rank] = ranked[rank]->fitness;
    }
    m_population.sortByFitness();
}

SearchState MapElites::save() const
{
    SearchState state{m_population, {1.0 * m_challengers.size()}, std::make_shared<const EliteMap>(m_map)};
    for (const Genome& challenger : m_challengers)
        state.memory.insert(state.memory.end(), challenger.begin(), challenger.end());
    std::ranges::copy(m_race.save().memory, std::back_inserter(state.memory));
    return state;
}

} // namespace zoo
