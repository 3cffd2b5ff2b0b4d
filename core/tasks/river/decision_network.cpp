#include "core/tasks/river/decision_network.h"

#include <algorithm>

namespace zoo {

DecisionNetwork::DecisionNetwork(std::span<const float> genome)
{
    std::ranges::copy(genome.last(kGenes), m_weights.begin());
}

void DecisionNetwork::addTo(Wiring& wiring)
{
    const auto addNamed = [&](int layer, std::initializer_list<const char*> names) {
        std::vector<int> added = wiring.addNodes(Wiring::Role::Neuron, static_cast<int>(names.size()), layer);
        for (size_t i = 0; i < added.size(); ++i)
            wiring.nodes[added[i]].name = names.begin()[i];
        return added;
    };
    const std::vector<int> inputs = addNamed(-3, {"grass", "food", "stone", "water", "trap", "laden"});
    const std::vector<int> hidden = addNamed(-2, {"N1", "N2", "N3", "N4"});
    const std::vector<int> outputs = addNamed(-1, {"grip", "ι food", "ι stone", "ι water", "ι trap"});
    wiring.connect(hidden, {inputs});
    wiring.connect(outputs, {hidden});
    std::ranges::stable_sort(wiring.synapses, {},
                             [](const Wiring::Synapse& synapse) { return synapse.gene < 0; });
}

Decision DecisionNetwork::decide(Cell underfoot, bool carrying)
{
    constexpr float kThreshold = 0.3F;
    constexpr int kFirstOutput = kInputs + kHidden;
    m_activity.setZero();
    m_activity[underfoot == Cell::Bridge ? 0 : static_cast<int>(underfoot)] = 1;
    m_activity[kInputs - 1] = carrying ? 1 : 0;

    const float* weight = m_weights.data();
    for (int neuron = kInputs; neuron < m_activity.size(); ++neuron) {
        const bool hidden = neuron < kFirstOutput;
        float sum = 0;
        for (int from = hidden ? 0 : kInputs; from < (hidden ? kInputs : kFirstOutput); ++from)
            sum += *weight++ * m_activity[from];
        m_activity[neuron] = std::tanh(sum);
    }
    const auto level = [&](int output) {
        const float value = m_activity[kFirstOutput + output];
        return value > kThreshold ? 1 : value < -kThreshold ? -1 : 0;
    };
    return {level(0), {level(1), level(2), level(3), level(4)}};
}

} // namespace zoo
