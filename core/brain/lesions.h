#pragma once

#include "core/support/lanes.h"

#include <vector>

namespace zoo {

/// The neurons that are silenced in a batch of brains.
class Lesions {
public:
    void add(int lane, int neuron) { m_sites.push_back({lane, neuron}); }

    void heal(int lane)
    {
        std::erase_if(m_sites, [lane](const Site& site) { return site.lane == lane; });
    }

    /// Zeroes those in a layer, whose first row is the neuron `first`.
    void apply(LaneArray& layer, int first = 0) const
    {
        for (const auto [lane, neuron] : m_sites)
            if (neuron >= first && neuron < first + layer.rows())
                layer(neuron - first, lane) = 0;
    }

private:
    struct Site {
        int lane;
        int neuron;
    };

    std::vector<Site> m_sites;
};

} // namespace zoo
