#include "core/analysis/footfalls.h"

#include "core/analysis/statistics.h"

#include <algorithm>
#include <complex>
#include <numbers>

namespace zoo {
namespace {

constexpr double kPhaseSlack = 0.125; // Strides. Halfway from a trot's or a pace's phases to a walk's.
constexpr size_t kFewestStances = 3;

/// From 0, for together, to 0.5, for in turn.
double phaseGap(const FootTiming& a, const FootTiming& b)
{
    return std::abs(std::remainder(*a.phase - *b.phase, 1));
}

/// Where one foot's stances come between another's. Nothing unless it steps as often, and keeps time.
std::optional<double> phaseAmong(const std::vector<double>& stances, const std::vector<double>& reference)
{
    constexpr double kLeastAgreement = 0.7;
    std::complex<double> sum;
    int count = 0;
    for (const double stance : stances) {
        const auto next = std::ranges::upper_bound(reference, stance);
        if (next == reference.begin() || next == reference.end())
            continue;
        sum += std::polar(1.0, 2 * std::numbers::pi * (stance - next[-1]) / (*next - next[-1]));
        ++count;
    }
    if (reference.size() < kFewestStances ||
        std::abs(sum) < kLeastAgreement * std::max(count, static_cast<int>(reference.size()) - 1))
        return std::nullopt;
    return std::arg(sum) / (2 * std::numbers::pi);
}

} // namespace

std::string_view nameGait(std::span<const FootTiming> feet)
{
    std::vector<FootTiming> left;
    std::vector<FootTiming> right;
    double duty = 0;
    for (const FootTiming& foot : feet) {
        if (!foot.phase || std::abs(foot.place.y()) < 1e-6)
            return {};
        (foot.place.y() > 0 ? left : right).push_back(foot);
        duty += foot.dutyFactor / feet.size();
    }
    const size_t pairs = left.size();
    if (pairs == 0 || pairs != right.size())
        return {};

    std::vector<double> across; // Within each pair,
    std::vector<double> along;  // and between neighbours on a side.
    for (std::vector<FootTiming>* side : {&left, &right}) {
        std::ranges::stable_sort(*side, {}, [](const FootTiming& foot) { return foot.place.x(); });
        for (size_t pair = 1; pair < pairs; ++pair)
            along.push_back(phaseGap((*side)[pair - 1], (*side)[pair]));
    }
    across.reserve(pairs);
    for (size_t pair = 0; pair < pairs; ++pair)
        across.push_back(phaseGap(left[pair], right[pair]));
    const auto within = [](const std::vector<double>& gaps, double low, double high) {
        return std::ranges::all_of(gaps, [=](double gap) { return gap >= low && gap <= high; });
    };
    const bool together = within(across, 0, kPhaseSlack);
    const bool inTurn = within(across, 0.5 - kPhaseSlack, 0.5);

    if (pairs == 1)
        return together ? "hop" : !inTurn ? "" : duty < 0.5 ? "run" : "walk";
    if (within(along, 0, kPhaseSlack))
        return together ? "pronk" : inTurn ? "pace" : "";
    if (inTurn && within(along, 0.5 - kPhaseSlack, 0.5))
        return pairs == 2 ? "trot" : pairs == 3 ? "tripod" : "tetrapod";
    if (inTurn && within(along, kPhaseSlack, 0.5 - kPhaseSlack))
        return pairs == 2 ? "walk" : "wave";
    if (together)
        return "bound";
    return pairs == 2 && duty < 0.5 && within(across, 0, 0.25) && within(along, 0.25, 0.5) ? "gallop" : "";
}

double Footfalls::dutyFactor(int foot) const
{
    const auto down = std::ranges::count_if(steady(), [foot](Contacts each) { return each >> foot & 1; });
    return 1.0 * down / std::max<size_t>(1, steady().size());
}

std::vector<double> Footfalls::stances(int foot) const
{
    const std::span<const Contacts> moments = steady();
    std::vector<std::pair<int, int>> swings; // Its first moment up, and its first down again.
    int longest = 0;
    for (int moment = 0, lifted = 0; moment < std::ssize(moments); ++moment) {
        if ((moments[moment] >> foot & 1) == 0)
            continue;
        if (moment > lifted) {
            swings.emplace_back(lifted, moment);
            longest = std::max(longest, moment - lifted);
        }
        lifted = moment + 1;
    }
    std::erase_if(swings, [=](const auto& swing) { return 3 * (swing.second - swing.first) < longest; });
    std::vector<double> middles;
    for (size_t swing = 1; swing < swings.size(); ++swing)
        middles.push_back((swings[swing - 1].second + swings[swing].first) / 2.0);
    return middles;
}

std::optional<double> Footfalls::stridePeriod(int feet) const
{
    std::vector<double> periods;
    for (int foot = 0; foot < feet; ++foot)
        if (const std::vector<double> middles = stances(foot); middles.size() >= kFewestStances)
            periods.push_back((middles.back() - middles.front()) / (middles.size() - 1.0));
    return periods.empty() ? std::nullopt : std::optional(quantile(periods, 0.5));
}

std::vector<FootTiming> Footfalls::timings(std::span<const Eigen::Vector2d> places) const
{
    const std::vector<double> reference = stances(0);
    std::vector<FootTiming> feet(places.size());
    for (int foot = 0; foot < std::ssize(places); ++foot)
        feet[foot] = {places[foot], dutyFactor(foot), phaseAmong(stances(foot), reference)};
    return feet;
}

} // namespace zoo
