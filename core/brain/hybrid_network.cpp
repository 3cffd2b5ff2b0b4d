#include "core/brain/hybrid_network.h"

#include "core/brain/layers.h"

namespace zoo {
namespace {

constexpr int kRing = Motif::kNeurons;
constexpr int kTaps = 2;             // The neurons of each generator that motors read.
constexpr float kLinkPerGene = 0.3F; // So that one mutation bends a generator's rhythm and seldom breaks it.
enum HybridLayer { SensorLayer, HiddenLayer, DriveLayer, GeneratorLayer, MotorLayer };

Wiring wireHybrid(const HybridNetwork::Design& design)
{
    using Role = Wiring::Role;
    constexpr int kGenerators = HybridNetwork::kGenerators;
    Wiring wiring{.leaky = {{GeneratorLayer, design.step / design.motif.timeConstant, design.motif.bias}}};
    const std::vector<int> sensors = wiring.addNodes(Role::Sensor, design.sensors, SensorLayer, "S");
    const std::vector<int> inputBias = wiring.addNodes(Role::Bias, 1, SensorLayer);
    const std::vector<int> hidden = wiring.addNodes(Role::Neuron, HybridNetwork::kHidden, HiddenLayer, "H");
    const std::vector<int> hiddenBias = wiring.addNodes(Role::Bias, 1, HiddenLayer);
    const std::vector<int> drives = wiring.addNodes(Role::Neuron, kGenerators, DriveLayer, "D");
    std::vector<std::vector<int>> rings;
    rings.reserve(kGenerators);
    for (int generator = 0; generator < kGenerators; ++generator)
        rings.push_back(wiring.addNodes(Role::Neuron, kRing, GeneratorLayer,
                                        std::string(1, static_cast<char>('a' + generator))));
    const std::vector<int> motorBias = wiring.addNodes(Role::Bias, 1, GeneratorLayer);
    const std::vector<int> motors = wiring.addNodes(Role::Motor, design.motors, MotorLayer, "M");

    wiring.connect(hidden, {inputBias, sensors});
    wiring.connect(drives, {hiddenBias, hidden});
    std::vector<int> taps;
    for (const std::vector<int>& ring : rings) {
        for (int to = 0; to < kRing; ++to) {
            for (int from = 0; from < kRing; ++from)
                wiring.addSynapse(ring[from], ring[to], kLinkPerGene, design.motif.weight(from, to));
            for (const std::vector<int>& other : rings)
                if (to == 0 && &other != &ring)
                    wiring.addSynapse(other[0], ring[0], kLinkPerGene);
        }
        taps.insert(taps.end(), ring.begin(), ring.begin() + kTaps);
    }
    wiring.connect(motors, {motorBias, taps});
    for (int generator = 0; generator < kGenerators; ++generator)
        for (const int neuron : rings[generator])
            wiring.synapses.push_back(
                {.from = drives[generator], .to = neuron, .base = static_cast<float>(design.motif.gain)});
    return wiring;
}

} // namespace

HybridNetwork::HybridNetwork(const Design& design, int lanes)
    : m_design(design),
      m_wiring(wireHybrid(design)),
      m_weights(LaneArray::Zero(m_wiring.geneCount(), lanes)),
      m_hidden(LaneArray::Zero(kHidden, lanes)),
      m_drives(LaneArray::Zero(kGenerators, lanes)),
      m_states(LaneArray::Zero(kGenerators * kRing, lanes)),
      m_outputs(m_states),
      m_taps(kGenerators * kTaps, lanes)
{
}

Wiring HybridNetwork::wiring() const
{
    return m_wiring;
}

void HybridNetwork::load(int lane, std::span<const float> genome)
{
    for (const Wiring::Synapse& synapse : m_wiring.synapses)
        if (synapse.gene >= 0)
            m_weights(synapse.gene, lane) = synapse.weightIn(genome);
    for (int neuron = 0; neuron < m_states.rows(); ++neuron)
        m_states(neuron, lane) = Motif::kFirstState[neuron % kRing];
    m_outputs = m_states;
    squash(m_outputs);
    m_lesions.heal(lane);
}

void HybridNetwork::think(const LaneArray& inputs, LaneArray& commands)
{
    int gene = sumLayer(m_weights, 0, m_hidden, inputs);
    squash(m_hidden);
    m_lesions.apply(m_hidden);
    gene = sumLayer(m_weights, gene, m_drives, m_hidden);
    squash(m_drives);
    m_lesions.apply(m_drives, kHidden);
    m_lesions.apply(m_outputs, kHidden + kGenerators);
    gene = advanceGenerators(gene);
    m_lesions.apply(m_outputs, kHidden + kGenerators);
    for (int generator = 0; generator < kGenerators; ++generator)
        m_taps.middleRows<kTaps>(generator * kTaps) = m_outputs.middleRows<kTaps>(generator * kRing);
    sumLayer(m_weights, gene, commands, m_taps);
    squash(commands);
}

/// One Euler step of every generator, with the weights that begin at `gene`. Returns the gene after them.
int HybridNetwork::advanceGenerators(int gene)
{
    const Motif& motif = m_design.motif;
    const auto rate = static_cast<float>(m_design.step / motif.timeConstant);
    int next = gene;
    inRunsOfLanes(m_states.cols(), [&]<int Width>(int lane) {
        const auto weighted = [&](int neuron) {
            return m_weights.block<1, Width>(next++, lane) * m_outputs.block<1, Width>(neuron, lane);
        };
        next = gene;
        for (int neuron = 0; neuron < kGenerators * kRing; ++neuron) {
            const int generator = neuron / kRing;
            Eigen::Array<float, 1, Width> sum =
                m_drives.block<1, Width>(generator, lane) * static_cast<float>(motif.gain) +
                static_cast<float>(motif.bias);
            for (int from = 0; from < kRing; ++from)
                sum += weighted(generator * kRing + from);
            for (int other = 0; other < kGenerators && neuron % kRing == 0; ++other)
                if (other != generator)
                    sum += weighted(other * kRing);
            auto state = m_states.block<1, Width>(neuron, lane);
            state += (sum - state) * rate;
        }
    });
    m_outputs = m_states;
    squash(m_outputs);
    return next;
}

LaneArray HybridNetwork::neurons() const
{
    LaneArray all(kHidden + kGenerators + m_outputs.rows(), m_outputs.cols());
    all << m_hidden, m_drives, m_outputs;
    return all;
}

/// Links between and within generators begin at the motif's. Each leg begins mostly under its own generator.
std::vector<float> HybridNetwork::firstDeviations() const
{
    std::vector<float> deviations(geneCount());
    for (const Wiring::Synapse& synapse : m_wiring.synapses) {
        const Wiring::Node& from = m_wiring.nodes[synapse.from];
        const Wiring::Node& to = m_wiring.nodes[synapse.to];
        if (to.layer == GeneratorLayer)
            continue;
        const int generator = (from.index - kHidden - kGenerators) / kRing;
        const bool ownLeg = to.layer == MotorLayer && generator == to.index * 4 / m_design.motors;
        deviations[synapse.gene] = from.role == Wiring::Role::Bias ? 0.3F
                                   : to.layer != MotorLayer        ? 1
                                   : ownLeg                        ? 1.5F
                                                                   : 0.3F;
    }
    return deviations;
}

} // namespace zoo
