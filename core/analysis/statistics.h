#pragma once

#include <span>
#include <vector>

namespace zoo {

// Each needs at least one value.

double mean(std::span<const double> values);
/// Of a sample, so divided by n - 1. It is 0 for one value.
double standardDeviation(std::span<const double> values);
/// Interpolated between ranks, as R and NumPy do by default.
double quantile(std::vector<double> values, double share);

} // namespace zoo
