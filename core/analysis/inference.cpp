#include "core/analysis/inference.h"

#include "core/analysis/statistics.h"

#include <boost/math/distributions/normal.hpp>
#include <boost/math/distributions/students_t.hpp>

#include <algorithm>
#include <numeric>

namespace zoo {
namespace {

constexpr size_t kFewestForNormal = 50;

struct Ranking {
    std::vector<double> ranks; ///< From 1. Equal values share the mean of theirs.
    double ties = 0;           ///< The sum of t³ − t over groups of t equal values.
};

std::vector<size_t> ascendingOrder(std::span<const double> values)
{
    std::vector<size_t> order(values.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](size_t index) { return values[index]; });
    return order;
}

Ranking rank(std::span<const double> values)
{
    const std::vector<size_t> order = ascendingOrder(values);
    Ranking ranking{std::vector<double>(values.size())};
    for (size_t first = 0, end = 0; first < order.size(); first = end) {
        while (end < order.size() && values[order[end]] == values[order[first]])
            ++end;
        for (size_t place = first; place < end; ++place)
            ranking.ranks[order[place]] = (first + 1 + end) / 2.0;
        ranking.ties += std::pow(end - first, 3) - (end - first);
    }
    return ranking;
}

/// `ways` counts the ways to get each value of a statistic, and is symmetric.
double exactP(const std::vector<double>& ways, double statistic)
{
    const auto tail = static_cast<int>(std::min<double>(statistic, ways.size() - 1 - statistic));
    return std::min(1.0, 2 * std::reduce(ways.begin(), ways.begin() + tail + 1) /
                             std::reduce(ways.begin(), ways.end()));
}

double normalP(double offset, double variance)
{
    if (variance <= 0)
        return 1;
    return 2 * cdf(boost::math::normal(), -std::max(0.0, std::abs(offset) - 0.5) / std::sqrt(variance));
}

/// Partitions into at most `m` parts of at most `n`, by additions alone, so that the tails keep their digits.
std::vector<double> waysOfU(int m, int n)
{
    std::vector ways(m + 1, std::vector<double>(m * n + 1));
    ways[0][0] = 1;
    for (int part = 0; part <= n; ++part)
        for (int parts = 1; parts <= m; ++parts)
            for (int sum = part; sum <= parts * part; ++sum)
                ways[parts][sum] += ways[parts - 1][sum - part];
    return ways[m];
}

Estimate withInterval(size_t count, double centre, double standardError, double freedom)
{
    const double reach =
        standardError > 0 ? standardError * quantile(boost::math::students_t(freedom), 0.975) : 0;
    return {static_cast<int>(count), centre, centre - reach, centre + reach};
}

/// The share of all orders of one side that correlate perfectly with the other, given that one does. Equal
/// values can change places, and the reverse order counts only if the groups of them are symmetric.
double perfectOrdersShare(std::vector<double> ranks)
{
    std::ranges::sort(ranks);
    const double n = ranks.size();
    double logShare = -std::lgamma(n + 1);
    bool symmetric = true;
    for (size_t place = 0, equal = 1; place < ranks.size(); ++place) {
        equal = place > 0 && ranks[place] == ranks[place - 1] ? equal + 1 : 1;
        logShare += std::log(equal);
        symmetric = symmetric && ranks[place] + ranks[ranks.size() - 1 - place] == n + 1;
    }
    return (symmetric ? 2 : 1) * std::exp(logShare);
}

} // namespace

Estimate estimateMean(std::span<const double> values)
{
    if (values.empty())
        return {};
    return withInterval(values.size(), mean(values), standardDeviation(values) / std::sqrt(values.size()),
                        values.size() - 1.0);
}

Estimate estimateRate(std::span<const double> flags)
{
    if (flags.empty())
        return {};
    const double n = flags.size();
    const double rate = mean(flags);
    const double z = quantile(boost::math::normal(), 0.975);
    const double centre = (n * rate + z * z / 2) / (n + z * z);
    const double reach = z * std::sqrt(n * rate * (1 - rate) + z * z / 4) / (n + z * z);
    return {static_cast<int>(n), rate, rate == 0 ? 0 : centre - reach, rate == 1 ? 1 : centre + reach};
}

Estimate estimateRateDifference(const Estimate& first, const Estimate& second)
{
    const double difference = first.mean - second.mean;
    return {first.count + second.count, difference,
            difference - std::hypot(first.mean - first.low, second.high - second.mean),
            difference + std::hypot(first.high - first.mean, second.mean - second.low)};
}

Estimate estimateDifference(std::span<const double> first, std::span<const double> second)
{
    const double a = std::pow(standardDeviation(first), 2) / first.size();
    const double b = std::pow(standardDeviation(second), 2) / second.size();
    const double freedom = (a + b) * (a + b) / (a * a / (first.size() - 1) + b * b / (second.size() - 1));
    return withInterval(first.size() + second.size(), mean(first) - mean(second), std::sqrt(a + b), freedom);
}

TestResult mannWhitney(std::span<const double> first, std::span<const double> second)
{
    std::vector<double> all(first.begin(), first.end());
    all.insert(all.end(), second.begin(), second.end());
    const Ranking ranking = rank(all);
    const double m = first.size();
    const double n = second.size();
    const double u =
        std::reduce(ranking.ranks.begin(), ranking.ranks.begin() + std::ssize(first)) - m * (m + 1) / 2;
    const bool exact = ranking.ties == 0 && std::max(m, n) < kFewestForNormal;
    return {u,
            exact ? exactP(waysOfU(static_cast<int>(m), static_cast<int>(n)), u)
                  : normalP(u - m * n / 2, m * n / 12 * (m + n + 1 - ranking.ties / ((m + n) * (m + n - 1)))),
            2 * u / (m * n) - 1};
}

TestResult wilcoxon(std::span<const double> differences)
{
    std::vector<double> signs(differences.begin(), differences.end());
    const bool zeros = std::erase(signs, 0) > 0;
    if (signs.empty())
        return {};
    std::vector<double> sizes(signs.size());
    std::ranges::transform(signs, sizes.begin(), [](double value) { return std::abs(value); });
    const Ranking ranking = rank(sizes);
    double positive = 0;
    for (size_t i = 0; i < signs.size(); ++i)
        positive += signs[i] > 0 ? ranking.ranks[i] : 0;

    const double n = signs.size();
    const double total = n * (n + 1) / 2;
    const double effect = 2 * positive / total - 1;
    if (zeros || ranking.ties > 0 || signs.size() >= kFewestForNormal)
        return {positive, normalP(positive - total / 2, total * (2 * n + 1) / 12 - ranking.ties / 48),
                effect};
    std::vector<double> ways(static_cast<size_t>(total) + 1);
    ways[0] = 1;
    for (size_t added = 1; added <= signs.size(); ++added)
        for (size_t sum = ways.size() - 1; sum >= added; --sum)
            ways[sum] += ways[sum - added];
    return {positive, exactP(ways, positive), effect};
}

TestResult spearman(std::span<const double> x, std::span<const double> y)
{
    const std::vector<double> a = rank(x).ranks;
    const std::vector<double> b = rank(y).ranks;
    const double n = x.size();
    const auto covariance = [&](const std::vector<double>& first, const std::vector<double>& second) {
        return std::inner_product(first.begin(), first.end(), second.begin(), -n * (n + 1) * (n + 1) / 4);
    };
    const double scale = std::sqrt(covariance(a, a) * covariance(b, b));
    if (scale == 0)
        return {};
    const double rho = covariance(a, b) / scale;
    if (std::abs(rho) >= 1) // Where t is infinite.
        return {rho, perfectOrdersShare(a), rho};
    const double t = std::abs(rho) * std::sqrt((n - 2) / (1 - rho * rho));
    return {rho, 2 * cdf(boost::math::students_t(n - 2), -t), rho};
}

std::vector<double> holm(std::span<const double> pValues)
{
    std::vector<double> adjusted(pValues.size());
    double highest = 0;
    size_t left = pValues.size();
    for (const size_t index : ascendingOrder(pValues))
        adjusted[index] = highest = std::clamp(pValues[index] * left--, highest, 1.0);
    return adjusted;
}

} // namespace zoo
