#pragma once

#include "core/support/lanes.h"

namespace zoo {

/// Calls `work.operator()<Width>(lane)` on runs of lanes that cover them all. A fixed width keeps sums in
/// registers.
template <class Work>
void inRunsOfLanes(int lanes, Work work)
{
    constexpr int kWide = 8;
    int lane = 0;
    for (; lane + kWide <= lanes; lane += kWide)
        work.template operator()<kWide>(lane);
    for (; lane < lanes; ++lane)
        work.template operator()<1>(lane);
}

/// Writes each neuron's sum, from the weights that begin at `gene`: its bias, then its weights on each layer
/// in turn. Returns the gene after them.
template <class... Layers>
int sumLayer(const LaneArray& weights, int gene, LaneArray& sums, const Layers&... layers)
{
    inRunsOfLanes(sums.cols(), [&]<int Width>(int lane) {
        int next = gene;
        for (int neuron = 0; neuron < sums.rows(); ++neuron) {
            Eigen::Array<float, 1, Width> sum = weights.block<1, Width>(next++, lane);
            for (const LaneArray* layer : {&layers...})
                for (int input = 0; input < layer->rows(); ++input)
                    sum += weights.block<1, Width>(next++, lane) * layer->block<1, Width>(input, lane);
            sums.block<1, Width>(neuron, lane) = sum;
        }
    });
    return gene + sums.rows() * (1 + (layers.rows() + ...));
}

} // namespace zoo
