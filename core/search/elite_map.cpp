#include "core/search/elite_map.h"

#include <algorithm>

namespace zoo {

int Descriptor::binOf(double value) const
{
    const double place = (value - low) / (high - low) * bins;
    return place > 0 ? static_cast<int>(std::min(place, bins - 1.0)) : 0;
}

int EliteMap::cellCount() const
{
    int count = 1;
    for (const Descriptor& descriptor : descriptors)
        count *= descriptor.bins;
    return count;
}

int EliteMap::cellAt(std::span<const int> bins) const
{
    int cell = 0;
    for (size_t index = 0; index < descriptors.size(); ++index)
        cell = cell * descriptors[index].bins + bins[index];
    return cell;
}

std::vector<int> EliteMap::binsOf(int cell) const
{
    std::vector<int> bins(descriptors.size());
    for (size_t index = bins.size(); index-- > 0; cell /= descriptors[index].bins)
        bins[index] = cell % descriptors[index].bins;
    return bins;
}

int EliteMap::cellOf(std::span<const float> values) const
{
    std::vector<int> bins(descriptors.size());
    for (size_t index = 0; index < bins.size(); ++index)
        bins[index] = descriptors[index].binOf(values[index]);
    return cellAt(bins);
}

const Elite* EliteMap::find(int cell) const
{
    const auto found = std::ranges::lower_bound(elites, cell, {}, &Elite::cell);
    return found != elites.end() && found->cell == cell ? &*found : nullptr;
}

void EliteMap::place(Elite elite)
{
    const auto found = std::ranges::lower_bound(elites, elite.cell, {}, &Elite::cell);
    if (found != elites.end() && found->cell == elite.cell)
        *found = std::move(elite);
    else
        elites.insert(found, std::move(elite));
}

std::vector<const Elite*> EliteMap::ranked() const
{
    std::vector<const Elite*> all(elites.size());
    std::ranges::transform(elites, all.begin(), [](const Elite& elite) { return &elite; });
    std::ranges::stable_sort(all, std::greater(), &Elite::fitness);
    return all;
}

std::vector<const Elite*> EliteMap::front(int descriptor) const
{
    std::vector<const Elite*> unbeaten;
    for (const Elite* elite : ranked())
        if (unbeaten.empty() || elite->descriptors[descriptor] < unbeaten.back()->descriptors[descriptor])
            unbeaten.push_back(elite);
    std::ranges::reverse(unbeaten);
    return unbeaten;
}

} // namespace zoo
