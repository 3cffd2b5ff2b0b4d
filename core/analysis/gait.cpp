#include "core/analysis/gait.h"

#include "core/analysis/statistics.h"
#include "core/support/units.h"

#include <fmt/format.h>

#include <complex>

namespace zoo {
namespace {

constexpr double kRhythmWindow = 20;        // s. A real gait's phase wanders over longer times.
constexpr double kLongestStride = 5;        // s
constexpr double kLeastRhythmicity = 0.5;   // For a stride to be reported,
constexpr double kLeastWithFootfalls = 0.3; // or this, if the feet land once in it.
constexpr int kMostRhythmSamples = 4000;    // The search for a period is quadratic in them.

/// From 0 to 1, and 0 for what would print as 1.00.
double wrapped(double turns)
{
    return std::max(0.0, turns - std::floor(turns + 0.005));
}

/// The columns less their means, scaled to a total variance of 1. Zero if they move by less than `least`.
Eigen::MatrixXf standardised(const Eigen::ArrayXXf& signal, double least)
{
    const Eigen::MatrixXf centred = signal.rowwise() - signal.colwise().mean();
    const double spread = centred.norm() / std::sqrt(centred.rows());
    return centred * (spread > least ? 1 / spread : 0);
}

/// For each lag, the correlation of the footfalls and joint angles with themselves that much later.
Eigen::ArrayXd autocorrelation(const GaitSamples& samples, int window, int lags)
{
    Eigen::MatrixXf motion(window, samples.contacts.cols() + samples.angles.cols());
    motion.leftCols(samples.contacts.cols()) = standardised(samples.contacts.topRows(window), 0.1);
    motion.rightCols(samples.angles.cols()) = standardised(samples.angles.topRows(window), toRadians(0.5));
    Eigen::ArrayXd correlation = Eigen::ArrayXd::Zero(lags);
    for (int lag = 0; lag < lags; ++lag) {
        const auto early = motion.topRows(window - lag);
        const auto late = motion.bottomRows(window - lag);
        if (const double scale = early.norm() * late.norm(); scale > 0)
            correlation[lag] = early.cwiseProduct(late).sum() / scale;
    }
    return correlation;
}

/// The mean number of samples from one landing to the next, or 0 if there are too few. A hop much shorter
/// than the foot's swings is a bounce.
double landingInterval(const Eigen::ArrayXf& contact)
{
    std::vector<int> landings;
    std::vector<double> swings;
    for (int row = 0, aloft = 0; row < contact.size(); ++row) {
        if (contact[row] > 0 && aloft > 0) {
            landings.push_back(row);
            swings.push_back(aloft);
        }
        aloft = contact[row] > 0 ? 0 : aloft + 1;
    }
    const double shortest = swings.empty() ? 0 : quantile(swings, 0.9) / 3;
    std::vector<int> steps;
    for (size_t landing = 0; landing < landings.size(); ++landing)
        if (swings[landing] >= shortest)
            steps.push_back(landings[landing]);
    return steps.size() < 3 ? 0 : (steps.back() - steps.front()) / (steps.size() - 1.0);
}

/// The peaks at whose lag most feet land once. A foot counts for less the more it stays up, or down.
std::vector<int> peaksOfFootfall(const Eigen::ArrayXXf& contacts, std::vector<int> peaks)
{
    constexpr double kSlack = 0.25;
    Eigen::ArrayXd intervals(contacts.cols());
    for (int foot = 0; foot < contacts.cols(); ++foot)
        intervals[foot] = landingInterval(contacts.col(foot));
    const Eigen::ArrayXd duty = contacts.colwise().mean().transpose().cast<double>();
    const Eigen::ArrayXd votes = duty * (1 - duty);
    std::erase_if(peaks, [&](int lag) {
        return ((intervals - lag).abs() < kSlack * lag).select(votes, 0).sum() <= 0.4 * votes.sum();
    });
    return peaks;
}

/// The motion repeats at the first peak nearly as high as the highest, since every multiple of it is a peak
/// too. If its steps are unequal that is several strides, and the stride is the lower peak that the feet
/// keep.
void findStride(const GaitSamples& samples, int window, Gait& gait)
{
    constexpr double kLeastLikeness = 0.15; // Of unequal strides.
    const int lags = std::min(window / 2, static_cast<int>(kLongestStride / samples.step)) + 1;
    const Eigen::ArrayXd correlation = autocorrelation(samples, window, lags);
    std::vector<int> peaks;
    for (int lag = 1; lag + 1 < lags; ++lag)
        if (correlation[lag] > std::max(0.0, correlation[lag - 1]) &&
            correlation[lag] >= correlation[lag + 1])
            peaks.push_back(lag);
    const std::vector<int> footfalls = peaksOfFootfall(samples.contacts.topRows(window), peaks);
    std::erase_if(peaks, [&](int peak) { return correlation.head(peak).minCoeff() >= 0; });
    if (peaks.empty())
        return;
    const double highest = correlation(peaks).maxCoeff();
    int lag = *std::ranges::find_if(peaks, [&](int peak) { return correlation[peak] >= 0.85 * highest; });
    gait.rhythmicity = std::min(1.0, correlation[lag]);

    const auto step = std::ranges::max_element(footfalls, {}, [&](int peak) { return correlation[peak]; });
    const bool feetKeepTime = step != footfalls.end() && *step <= lag && correlation[*step] >= kLeastLikeness;
    if (gait.rhythmicity < (feetKeepTime ? kLeastWithFootfalls : kLeastRhythmicity))
        return;
    if (feetKeepTime)
        lag = *step;
    const double rise = correlation[lag] - correlation[lag - 1];
    const double fall = correlation[lag] - correlation[lag + 1];
    gait.stridePeriod = (lag + 0.5 * (rise - fall) / (rise + fall)) * samples.step; // The top of a parabola.
}

/// When a foot lands, in strides from the first sample: the middle of its stance, less half the stance.
std::optional<double> landingPhase(const Eigen::ArrayXf& contact, double samplesPerStride)
{
    constexpr double kLeastAmplitude = 0.03; // A foot that is down for a tenth of each stride has 0.1.
    const double duty = contact.mean();
    std::complex<double> sum;
    for (int i = 0; i < contact.size(); ++i)
        sum += (contact[i] - duty) * std::polar(1.0, 2 * std::numbers::pi * (i + 0.5) / samplesPerStride);
    if (std::abs(sum) / contact.size() < kLeastAmplitude)
        return std::nullopt;
    return wrapped(std::arg(sum) / (2 * std::numbers::pi) - duty / 2);
}

void findPhases(const GaitSamples& samples, int window, Gait& gait)
{
    const double stride = *gait.stridePeriod / samples.step;
    const double strides = std::floor(window / stride);
    std::optional<double> reference;
    for (FootMeasures& foot : gait.feet) {
        const auto landing =
            landingPhase(samples.contacts.col(foot.part).head(std::lround(strides * stride)), stride);
        if (!reference)
            reference = landing;
        if (landing)
            foot.phase = wrapped(*landing - *reference);
    }
    gait.strideStart = (std::floor((strides - 1) / 2) + reference.value_or(0)) * *gait.stridePeriod;
}

} // namespace

Gait measureGait(const GaitSamples& samples)
{
    Gait gait;
    const int count = static_cast<int>(samples.contacts.rows());
    for (int foot = 0; foot < samples.contacts.cols(); ++foot)
        gait.feet.push_back({foot, samples.contacts.col(foot).cast<double>().mean()});
    gait.airShare = (samples.contacts.rowwise().sum() == 0).cast<double>().mean();
    if (count < 2)
        return gait;

    gait.speed = samples.distance / ((count - 1) * samples.step);
    const auto turns = samples.angles.bottomRows(count - 1) - samples.angles.topRows(count - 1);
    const double work = (samples.torques.bottomRows(count - 1) * turns).abs().cast<double>().sum();
    if (samples.distance > 0.01 && samples.weight > 0)
        gait.costOfTransport = work / (samples.weight * samples.distance);

    const int window = std::min({count, static_cast<int>(kRhythmWindow / samples.step), kMostRhythmSamples});
    findStride(samples, window, gait);
    if (gait.stridePeriod)
        findPhases(samples, window, gait);
    return gait;
}

std::vector<std::pair<std::string, std::string>> describeGait(const Gait& gait)
{
    return {{"speed", fmt::format("{:.2f} m/s", gait.speed)},
            {"stride period", gait.stridePeriod ? fmt::format("{:.2f} s", *gait.stridePeriod) : "none"},
            {"rhythmicity", fmt::format("{:.2f}", gait.rhythmicity)},
            {"time in the air", fmt::format("{:.0f}%", 100 * gait.airShare)},
            {"cost of transport", gait.costOfTransport ? fmt::format("{:.2f}", *gait.costOfTransport) : "–"}};
}

} // namespace zoo
