#include "core/search/optimiser.h"

#include <algorithm>
#include <numeric>

namespace zoo {

std::vector<int> GenomeShape::freeGenes() const
{
    std::vector<int> genes;
    for (int gene = 0; gene < std::ssize(deviations); ++gene)
        if (gene >= std::ssize(ties) || ties[gene].master == gene)
            genes.push_back(gene);
    return genes;
}

void GenomeShape::applyTies(Genome& genome) const
{
    for (size_t gene = 0; gene < ties.size(); ++gene)
        genome[gene] = ties[gene].sign * genome[ties[gene].master];
}

std::vector<Genome> Optimiser::finalists(size_t count) const
{
    const std::vector<Genome>& genomes = elites().genomes;
    return {genomes.begin(), genomes.begin() + static_cast<int>(std::min(count, genomes.size()))};
}

void Population::sortByFitness()
{
    std::vector<size_t> order(genomes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [this](size_t i) { return fitness[i]; });
    Population sorted;
    for (const size_t i : order) {
        sorted.genomes.push_back(std::move(genomes[i]));
        sorted.fitness.push_back(fitness[i]);
    }
    *this = std::move(sorted);
}

} // namespace zoo
