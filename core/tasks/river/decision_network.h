#pragma once

#include "core/brain/wiring.h"
#include "core/tasks/river/river_map.h"

namespace zoo {

/// What a creature does in a cell, and what it then wants. Each is -1, 0 or +1.
struct Decision {
    int grip = 0;                ///< +1 picks a stone up, and -1 puts one down.
    std::array<int, 4> wishes{}; ///< For food, stones, water and traps: ι, in units of 15.

    int wishFor(Cell cell) const
    {
        return cell == Cell::Grass || cell == Cell::Bridge ? 0 : wishes[static_cast<int>(cell) - 1];
    }
};

/// The front of the river task's brain: 6-4-5, tanh, with no biases. Its inputs are the kind of cell
/// underfoot and whether a stone is carried. Its genes end the genome: each hidden neuron's weights, then
/// each output's.
class DecisionNetwork {
public:
    static constexpr int kInputs = 6;
    static constexpr int kHidden = 4;
    static constexpr int kOutputs = 5;
    static constexpr int kGenes = kHidden * (kInputs + kOutputs);
    /// Its inputs, hidden neurons and outputs.
    using Activity = Eigen::Array<float, kInputs + kHidden + kOutputs, 1>;

    explicit DecisionNetwork(std::span<const float> genome);

    /// Adds its neurons and genes to a brain's, in the layers before the sensors'.
    static void addTo(Wiring& wiring);

    Decision decide(Cell underfoot, bool carrying);
    const Activity& activity() const { return m_activity; }

private:
    std::array<float, kGenes> m_weights{};
    Activity m_activity = Activity::Zero();
};

} // namespace zoo
