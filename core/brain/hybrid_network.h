#pragma once

#include "core/brain/brain.h"
#include "core/brain/lesions.h"
#include "core/brain/motif.h"

namespace zoo {

/// The brain of Stanton & Channon (2016), from the sensors on: a feed-forward physical network drives five
/// central pattern generators, each a small CTRNN, and the motors read two neurons of each.
///
/// The genome lists the hidden neurons' weights (bias first), the drives', the links into each generator
/// neuron (from its own generator's three, and for a first neuron from the other four first neurons), and the
/// motors'.
class HybridNetwork final : public Brain {
public:
    static constexpr int kHidden = 4;
    static constexpr int kGenerators = 5;

    struct Design {
        int sensors;
        int motors;
        Motif motif;
        double step; ///< s
    };

    HybridNetwork(const Design& design, int lanes);

    int geneCount() const override { return static_cast<int>(m_weights.rows()); }
    Wiring wiring() const override;
    void load(int lane, std::span<const float> genome) override;
    void silence(int lane, int neuron) override { m_lesions.add(lane, neuron); }
    void think(const LaneArray& inputs, LaneArray& commands) override;
    LaneArray neurons() const override;

    /// The standard deviation of each gene in a random genome.
    std::vector<float> firstDeviations() const;

private:
    int advanceGenerators(int gene);

    Design m_design;
    Wiring m_wiring;
    Lesions m_lesions;
    LaneArray m_weights;
    LaneArray m_hidden;
    LaneArray m_drives;
    LaneArray m_states;  ///< Of the generators' neurons, three rows for each generator.
    LaneArray m_outputs; ///< tanh of those.
    LaneArray m_taps;    ///< The outputs that motors read.
};

} // namespace zoo
