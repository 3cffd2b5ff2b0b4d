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

/// Replaces each value by tanh(slope × value). All go through whole registers, since on Arm Eigen rounds a
/// leftover value differently, and a lane's result would depend on the number of lanes.
inline void squash(LaneArray& values, float slope = 1)
{
    constexpr int kWide = 4;
    auto all = Eigen::Map<Eigen::ArrayXf>(values.data(), values.size());
    const Eigen::Index leftover = all.size() % kWide;
    for (Eigen::Index first = 0; first < all.size() - leftover; first += kWide)
        all.segment<kWide>(first) = (all.segment<kWide>(first) * slope).tanh();
    if (leftover == 0)
        return;
    Eigen::Array4f padded = Eigen::Array4f::Zero();
    std::copy_n(&all[all.size() - leftover], leftover, padded.data());
    padded = (padded * slope).tanh();
    std::copy_n(padded.data(), leftover, &all[all.size() - leftover]);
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
