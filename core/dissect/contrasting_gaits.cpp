#include "core/dissect/contrasting_gaits.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace zoo {
namespace {

/// With each axis from 0 to 1.
double distanceInMap(const EliteMap& map, const Elite& one, const Elite& other)
{
    double squares = 0;
    for (size_t axis = 0; axis < map.descriptors.size(); ++axis)
        squares += std::pow((one.descriptors[axis] - other.descriptors[axis]) /
                                (map.descriptors[axis].high - map.descriptors[axis].low),
                            2);
    return std::sqrt(squares);
}

} // namespace

std::vector<const Elite*> bestOfEachGait(const EliteMap& map)
{
    std::vector<const Elite*> best;
    for (const Elite* elite : map.ranked())
        if (!elite->behaviour.empty() && std::ranges::count(best, elite->behaviour, &Elite::behaviour) == 0)
            best.push_back(elite);
    return best;
}

std::vector<const Elite*> contrastingGaits(const EliteMap& map, int count)
{
    std::vector<const Elite*> others = map.ranked();
    others.resize(std::min(others.size(), std::max<size_t>(count, others.size() / 3))); // Those that go well.
    const std::vector<const Elite*> named = bestOfEachGait(map);
    std::vector<const Elite*> chosen;
    const auto choose = [&](const Elite* elite) {
        if (std::ssize(chosen) < count && std::ranges::count(chosen, elite) == 0)
            chosen.push_back(elite);
        std::erase(others, elite);
    };
    if (!others.empty())
        choose(others.front());
    std::ranges::for_each(named, choose);
    const auto novelty = [&](const Elite* elite) {
        double nearest = HUGE_VAL;
        for (const Elite* known : chosen)
            nearest = std::min(nearest, distanceInMap(map, *elite, *known));
        return nearest;
    };
    while (std::ssize(chosen) < count && !others.empty())
        choose(std::ranges::max(others, {}, novelty));
    std::ranges::stable_sort(chosen, std::greater(), &Elite::fitness);
    return chosen;
}

std::string describeElite(const Elite& elite)
{
    return fmt::format("{} in cell {}", elite.behaviour.empty() ? "gait" : elite.behaviour, elite.cell);
}

} // namespace zoo
