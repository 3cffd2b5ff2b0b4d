#pragma once

#include "core/search/elite_map.h"

namespace zoo {

/// The fittest elite of each named gait, the fittest first.
std::vector<const Elite*> bestOfEachGait(const EliteMap& map);

/// Up to `count` elites that go well in different ways: the best, then the best of each named gait, and then
/// those that lie furthest in the map from any so far. The fittest is first.
std::vector<const Elite*> contrastingGaits(const EliteMap& map, int count);

/// "trot in cell 312", or "gait in cell 40".
std::string describeElite(const Elite& elite);

} // namespace zoo
