#pragma once

#include <span>
#include <vector>

namespace zoo {

/// A mean, or a difference of means, with its 95% interval. From one value the interval has no width.
struct Estimate {
    int count = 0;
    double mean = 0;
    double low = 0;
    double high = 0;
};

/// By Student's t. With no values, the count is 0.
Estimate estimateMean(std::span<const double> values);
/// The share of some values, each 0 or 1, that are 1, with Wilson's interval.
Estimate estimateRate(std::span<const double> flags);
/// The first rate less the second, with Newcombe's interval.
Estimate estimateRateDifference(const Estimate& first, const Estimate& second);
/// The first sample's mean less the second's, by Welch's t. Each needs two values.
Estimate estimateDifference(std::span<const double> first, std::span<const double> second);

/// Two-sided.
struct TestResult {
    double statistic = 0;
    double p = 1;
    double effect = 0; ///< From -1 to 1: the rank-biserial correlation, or Spearman's ρ.
};

// As in R, the next two are exact for samples under 50 with no ties (or zeros). Otherwise they use the normal
// distribution, corrected for ties and continuity.

/// The statistic is the first sample's U.
TestResult mannWhitney(std::span<const double> first, std::span<const double> second);
/// The signed-rank test of paired differences. The statistic is the sum of the positive ones' ranks.
TestResult wilcoxon(std::span<const double> differences);
/// The statistic is ρ, and p comes from Student's t. It needs three pairs. If either side is constant, ρ is
/// 0.
TestResult spearman(std::span<const double> x, std::span<const double> y);

/// Holm's step-down correction, in the order given.
std::vector<double> holm(std::span<const double> pValues);

} // namespace zoo
