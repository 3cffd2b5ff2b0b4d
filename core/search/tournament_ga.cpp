#include "core/search/tournament_ga.h"

#include <algorithm>
#include <numeric>

namespace zoo {

TournamentGa::TournamentGa(Options options, Population start)
    : m_options(std::move(options)), m_freeGenes(m_options.shape.freeGenes()), m_population(std::move(start))
{
}

const Round& TournamentGa::ask(int round)
{
    m_random = randomStream(Stream::Breeding, m_options.seed, round);
    m_round.genomes.clear();
    if (m_population.fitness.empty()) {
        m_round.genomes = m_population.genomes;
        while (std::ssize(m_round.genomes) < m_options.size)
            m_round.genomes.push_back(randomGenome());
        for (Genome& genome : m_round.genomes)
            m_options.shape.applyTies(genome);
        return m_round;
    }
    m_places.resize(m_options.size);
    std::iota(m_places.begin(), m_places.end(), 0);
    shuffleRandomly(m_random, m_places);
    m_places.resize(size_t{kRivals} * m_options.tournamentsPerRound);
    for (const int place : m_places)
        m_round.genomes.push_back(m_population.genomes[place]);
    return m_round;
}

void TournamentGa::tell(std::span<const Result> results)
{
    auto& [genomes, scores] = m_population;
    if (scores.empty()) {
        genomes = m_round.genomes;
        std::ranges::transform(results, std::back_inserter(scores), &Result::fitness);
    } else {
        for (size_t i = 0; i < m_places.size(); ++i)
            scores[m_places[i]] = results[i].fitness;
        for (auto rivals = m_places.begin(); rivals != m_places.end(); rivals += kRivals) {
            // The rivals are in random order, which settles ties and which parent comes first.
            std::iter_swap(
                std::ranges::min_element(rivals, rivals + kRivals, {},
                                         [this](int place) { return m_population.fitness[place]; }),
                rivals + 2);
            genomes[rivals[2]] =
                m_options.blind ? randomGenome() : childOf(genomes[rivals[0]], genomes[rivals[1]]);
            m_options.shape.applyTies(genomes[rivals[2]]);
            scores[rivals[2]] = std::min(scores[rivals[0]], scores[rivals[1]]);
        }
    }
    m_population.sortByFitness();
}

Genome TournamentGa::randomGenome()
{
    Genome genome = m_options.shape.deviations;
    for (float& gene : genome)
        gene *= Gaussian<float>()(m_random);
    return genome;
}

Genome TournamentGa::childOf(const Genome& first, const Genome& second)
{
    const int genes = static_cast<int>(m_freeGenes.size());
    const int point = randomWhole(m_random, 1, genes - 1);
    Genome child = first;
    for (int i = 0; i < genes; ++i) {
        float& gene = child[m_freeGenes[i]];
        if (i >= point)
            gene = second[m_freeGenes[i]];
        if (randomChance(m_random, 1.0 / genes))
            gene += Gaussian<float>()(m_random);
    }
    return child;
}

} // namespace zoo
