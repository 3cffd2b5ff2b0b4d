#include "core/brain/recurrent_network.h"

#include <fmt/format.h>

namespace zoo {
namespace {

/// The paper's activation, 2 / (1 + e^-a) - 1, which equals tanh(a / 2).
template <class Sums>
auto activation(const Sums& sums)
{
    return (sums * 0.5F).tanh();
}

/// Writes a neuron's sum for `Width` lanes, from its bias and then its weights on each layer in turn.
/// A fixed width keeps the sum in registers.
template <int Width, class... Layers>
void sumLanes(int lane, const LaneArray& weights, int gene, LaneArray::RowXpr sums, const Layers&... layers)
{
    Eigen::Array<float, 1, Width> sum = weights.block<1, Width>(gene++, lane);
    for (const LaneArray* layer : {&layers...})
        for (int input = 0; input < layer->rows(); ++input)
            sum += weights.block<1, Width>(gene++, lane) * layer->block<1, Width>(input, lane);
    sums.segment<Width>(lane) = sum;
}

/// Writes each row of `sums`, from the weights that begin at `gene`. Returns the gene after them.
template <class... Layers>
int sumLayer(const LaneArray& weights, int gene, LaneArray& sums, const Layers&... layers)
{
    constexpr int kWide = 8;
    for (int neuron = 0; neuron < sums.rows(); ++neuron) {
        int lane = 0;
        for (; lane + kWide <= sums.cols(); lane += kWide)
            sumLanes<kWide>(lane, weights, gene, sums.row(neuron), layers...);
        for (; lane < sums.cols(); ++lane)
            sumLanes<1>(lane, weights, gene, sums.row(neuron), layers...);
        gene += 1 + (layers.rows() + ...);
    }
    return gene;
}

} // namespace

RecurrentNetwork::RecurrentNetwork(Size size, int lanes)
    : m_size(size),
      m_weights(LaneArray::Zero(
          size.hidden * (1 + size.sensors + size.hidden) + size.motors * (1 + size.hidden), lanes)),
      m_hidden(LaneArray::Zero(size.hidden, lanes)),
      m_sums(size.hidden, lanes)
{
}

void RecurrentNetwork::load(int lane, std::span<const float> genome)
{
    m_weights.col(lane) = Eigen::Map<const Eigen::ArrayXf>(genome.data(), geneCount());
    m_hidden.col(lane).setZero();
}

void RecurrentNetwork::think(const LaneArray& inputs, LaneArray& commands)
{
    const int firstMotorGene = sumLayer(m_weights, 0, m_sums, inputs, m_hidden);
    m_hidden = activation(m_sums);
    sumLayer(m_weights, firstMotorGene, commands, m_hidden);
    commands = activation(commands);
}

Wiring RecurrentNetwork::wiring() const
{
    using Role = Wiring::Role;
    Wiring wiring;
    const auto addNodes = [&](Role role, int count, int layer, std::string_view letter) {
        std::vector<int> added;
        for (int i = 0; i < count; ++i) {
            added.push_back(static_cast<int>(wiring.nodes.size()));
            wiring.nodes.push_back(
                {role == Role::Bias ? "bias" : fmt::format("{}{}", letter, i + 1), role, i, layer});
        }
        return added;
    };
    const std::vector<int> sensors = addNodes(Role::Sensor, m_size.sensors, 0, "S");
    const std::vector<int> inputBias = addNodes(Role::Bias, 1, 0, {});
    const std::vector<int> hidden = addNodes(Role::Neuron, m_size.hidden, 1, "H");
    const std::vector<int> hiddenBias = addNodes(Role::Bias, 1, 1, {});
    const std::vector<int> motors = addNodes(Role::Motor, m_size.motors, 2, "M");

    const auto connect = [&](const std::vector<int>& targets,
                             std::initializer_list<std::vector<int>> sources) {
        for (const int to : targets)
            for (const std::vector<int>& group : sources)
                for (const int from : group)
                    wiring.synapses.push_back({from, to, static_cast<int>(wiring.synapses.size())});
    };
    connect(hidden, {inputBias, sensors, hidden});
    connect(motors, {hiddenBias, hidden});
    return wiring;
}

} // namespace zoo
