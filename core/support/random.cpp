#include "core/support/random.h"

#include <numeric>

namespace zoo {

/// Lemire's method: the upper half of a product, drawn again in the rare cases that would bias it.
size_t randomIndex(Random& random, size_t count)
{
    const uint64_t surplus = -uint64_t{count} % count; // 2^64 modulo count.
    while (true)
        if (const __uint128_t product = __uint128_t{random()} * count;
            static_cast<uint64_t>(product) >= surplus)
            return static_cast<size_t>(product >> 64);
}

size_t randomWeighted(Random& random, std::span<const double> weights)
{
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    const double drawn = randomReal(random, 0.0, 1.0);
    double reached = 0;
    for (size_t index = 0; index + 1 < weights.size(); ++index) {
        reached += weights[index] / total;
        if (drawn <= reached)
            return index;
    }
    return weights.size() - 1;
}

/// Fisher and Yates's shuffle, forwards. One draw places two items, after the first of an odd number of
/// swaps.
void shuffleRandomly(Random& random, std::span<int> items)
{
    size_t next = 1;
    if (!items.empty() && items.size() % 2 == 0)
        std::swap(items[next++], items[randomIndex(random, 2)]);
    for (; next < items.size(); next += 2) {
        const size_t places = randomIndex(random, (next + 1) * (next + 2));
        std::swap(items[next], items[places / (next + 2)]);
        std::swap(items[next + 1], items[places % (next + 2)]);
    }
}

} // namespace zoo
