#include "core/search/generational_ga.h"

#include <algorithm>

namespace zoo {
namespace {

float randomGene(Random& random)
{
    return randomReal(random, -1.F, 1.F);
}

} // namespace

Genome randomGenome(int genes, Random& random)
{
    Genome genome(genes);
    std::ranges::generate(genome, [&] { return randomGene(random); });
    return genome;
}

GenerationalGa::Shares GenerationalGa::shares(int size)
{
    const int kept = size / 2;
    const int crossings = size * 38 / 300; // Rounded down, so that there are always mutants.
    return {kept, crossings, size - kept - 2 * crossings};
}

GenerationalGa::GenerationalGa(const Options& options, Population start)
    : m_options(options), m_population(std::move(start))
{
}

const Round& GenerationalGa::ask(int round)
{
    Random random = randomStream(Stream::Breeding, m_options.seed, round);
    m_round.genomes.clear();
    if (m_population.fitness.empty())
        found(random);
    else
        breed(random);
    if (m_options.rescores)
        m_round.genomes.insert(m_round.genomes.begin(), m_population.genomes.begin(),
                               m_population.genomes.begin() + (m_options.size - std::ssize(m_round.genomes)));
    m_round.rivals = m_round.genomes.size();
    return m_round;
}

void GenerationalGa::found(Random& random)
{
    for (size_t i = 0; i < static_cast<size_t>(m_options.size); ++i)
        m_round.genomes.push_back(i < m_population.genomes.size() ? m_population.genomes[i]
                                                                  : randomGenome(m_options.genes, random));
}

void GenerationalGa::breed(Random& random)
{
    const Shares wanted = shares(m_options.size);
    if (m_options.blind) {
        while (std::ssize(m_round.genomes) < m_options.size - wanted.kept)
            m_round.genomes.push_back(randomGenome(m_options.genes, random));
        return;
    }
    for (int i = 0; i < wanted.crossings; ++i) {
        Genome first = pickParent(random);
        Genome second = pickParent(random);
        const int point = randomWhole(random, 1, m_options.genes - 1);
        std::swap_ranges(first.begin() + point, first.end(), second.begin() + point);
        m_round.genomes.push_back(std::move(first));
        m_round.genomes.push_back(std::move(second));
    }
    for (int i = 0; i < wanted.mutants; ++i)
        for (float& gene : m_round.genomes.emplace_back(pickParent(random)))
            if (randomChance(random, m_options.mutations / m_options.genes))
                gene = randomGene(random);
}

/// The winner of a tournament among the kept. They are in order of fitness, so the lowest place wins.
const Genome& GenerationalGa::pickParent(Random& random) const
{
    const int kept = shares(m_options.size).kept;
    size_t winner = randomIndex(random, kept);
    for (int rival = 1; rival < m_options.tournamentSize; ++rival)
        winner = std::min(winner, randomIndex(random, kept));
    return m_population.genomes[winner];
}

void GenerationalGa::tell(std::span<const Result> results)
{
    const size_t kept = m_options.size - m_round.genomes.size();
    m_population.genomes.resize(kept);
    m_population.fitness.resize(kept);
    std::ranges::move(m_round.genomes, std::back_inserter(m_population.genomes));
    std::ranges::transform(results, std::back_inserter(m_population.fitness), &Result::fitness);
    m_population.sortByFitness(); // A newcomer has to beat a kept genome to pass it.
}

} // namespace zoo
