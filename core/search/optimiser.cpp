#include "core/search/optimiser.h"

#include <algorithm>
#include <numeric>

namespace zoo {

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
