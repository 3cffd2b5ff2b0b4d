#include "core/analysis/statistics.h"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace zoo {

double mean(std::span<const double> values)
{
    return std::accumulate(values.begin(), values.end(), 0.0) / std::ssize(values);
}

double standardDeviation(std::span<const double> values)
{
    const double centre = mean(values);
    double squares = 0;
    for (const double value : values)
        squares += (value - centre) * (value - centre);
    return values.size() > 1 ? std::sqrt(squares / (std::ssize(values) - 1)) : 0;
}

double quantile(std::vector<double> values, double share)
{
    std::ranges::sort(values);
    const double rank = share * (std::ssize(values) - 1);
    const auto below = static_cast<size_t>(rank);
    return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], rank - below);
}

} // namespace zoo
