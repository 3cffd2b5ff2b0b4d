#include "core/brain/recurrent_network.h"

#include "core/brain/layers.h"

#include <numbers>

namespace zoo {
namespace {

/// The paper's activation, 2 / (1 + e^-a) - 1, equals tanh(a / 2).
constexpr float kActivationSlope = 0.5F;

} // namespace

RecurrentNetwork::RecurrentNetwork(Size size, int lanes)
    : m_size(size),
      m_weights(LaneArray::Zero(
          size.hidden * (1 + size.sensors + size.hidden) + size.motors * (1 + size.hidden), lanes)),
      m_hidden(LaneArray::Zero(size.hidden, lanes)),
      m_sums(size.hidden, lanes)
{
}

std::vector<float> RecurrentNetwork::genomeOf(Size size, const Weights& weights)
{
    std::vector<float> genome;
    for (int neuron = 0; neuron < size.hidden; ++neuron) {
        genome.push_back(weights.hiddenBias);
        genome.insert(genome.end(), size.sensors, weights.sensor);
        genome.insert(genome.end(), size.hidden, weights.recurrent);
    }
    for (int motor = 0; motor < size.motors; ++motor) {
        genome.push_back(weights.motorBias);
        genome.insert(genome.end(), size.hidden, weights.motor);
    }
    return genome;
}

std::vector<float> RecurrentNetwork::oscillator(Size size, double turn, double gain)
{
    std::vector<float> genome = genomeOf(size, {});
    const double scale = size.hidden > 1 ? 4 * gain / size.hidden : 0; // The activation's slope is 1/2.
    for (int to = 0; to < size.hidden; ++to)
        for (int from = 0; from < size.hidden; ++from)
            genome[to * (1 + size.sensors + size.hidden) + 1 + size.sensors + from] =
                static_cast<float>(scale * std::cos(std::numbers::pi * (to - from) / size.hidden + turn));
    return genome;
}

void RecurrentNetwork::load(int lane, std::span<const float> genome)
{
    m_weights.col(lane) = Eigen::Map<const Eigen::ArrayXf>(genome.data(), geneCount());
    m_hidden.col(lane).setZero();
    m_lesions.heal(lane);
}

void RecurrentNetwork::think(const LaneArray& inputs, LaneArray& commands)
{
    m_lesions.apply(m_hidden);
    const int firstMotorGene = sumLayer(m_weights, 0, m_sums, inputs, m_hidden);
    m_hidden = m_sums;
    squash(m_hidden, kActivationSlope);
    m_lesions.apply(m_hidden);
    sumLayer(m_weights, firstMotorGene, commands, m_hidden);
    squash(commands, kActivationSlope);
}

Wiring RecurrentNetwork::wiring() const
{
    using Role = Wiring::Role;
    Wiring wiring{.slope = kActivationSlope};
    const std::vector<int> sensors = wiring.addNodes(Role::Sensor, m_size.sensors, 0, "S");
    const std::vector<int> inputBias = wiring.addNodes(Role::Bias, 1, 0);
    const std::vector<int> hidden = wiring.addNodes(Role::Neuron, m_size.hidden, 1, "H");
    const std::vector<int> hiddenBias = wiring.addNodes(Role::Bias, 1, 1);
    const std::vector<int> motors = wiring.addNodes(Role::Motor, m_size.motors, 2, "M");
    wiring.connect(hidden, {inputBias, sensors, hidden});
    wiring.connect(motors, {hiddenBias, hidden});
    return wiring;
}

} // namespace zoo
