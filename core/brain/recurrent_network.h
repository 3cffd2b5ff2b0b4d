#pragma once

#include "core/brain/brain.h"
#include "core/brain/lesions.h"

namespace zoo {

/// The network of Bongard & Pfeifer (2002): sensors, a fully recurrent hidden layer, and motors.
///
/// The genome lists each hidden neuron's weights (bias, sensors, hidden neurons), then each motor's
/// (bias, hidden neurons).
class RecurrentNetwork final : public Brain {
public:
    struct Size {
        int sensors;
        int hidden;
        int motors;
    };

    RecurrentNetwork(Size size, int lanes);

    /// A value for each kind of weight.
    struct Weights {
        float hiddenBias;
        float sensor;
        float recurrent;
        float motorBias;
        float motor;
    };
    /// A genome of those values.
    static std::vector<float> genomeOf(Size size, const Weights& weights);
    /// A genome whose hidden neurons, left alone, follow one another round a cycle by this many rad a step.
    /// The cycle grows by `gain` a step, until they saturate.
    static std::vector<float> oscillator(Size size, double turn, double gain);

    int geneCount() const override { return static_cast<int>(m_weights.rows()); }
    Wiring wiring() const override;
    void load(int lane, std::span<const float> genome) override;
    void silence(int lane, int neuron) override { m_lesions.add(lane, neuron); }
    void think(const LaneArray& inputs, LaneArray& commands) override;
    LaneArray neurons() const override { return m_hidden; }

private:
    Size m_size;
    Lesions m_lesions;
    LaneArray m_weights;
    LaneArray m_hidden;
    LaneArray m_sums;
};

} // namespace zoo
