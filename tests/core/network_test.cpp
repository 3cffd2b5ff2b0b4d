#include "core/brain/recurrent_network.h"
#include "core/search/generational_ga.h"
#include "tests/support/testing.h"

using namespace zoo;

class NetworkTest : public QObject {
    Q_OBJECT

private slots:
    void itHasThePapersNumberOfWeights()
    {
        QCOMPARE(RecurrentNetwork({8, 3, 8}, 1).geneCount(), 68);
        QCOMPARE(RecurrentNetwork({8, 5, 8}, 1).geneCount(), 118);
    }

    /// The paper's equation, worked in double along the wiring that the diagram draws.
    void itComputesWhatItsWiringSays()
    {
        using Role = Wiring::Role;
        for (const RecurrentNetwork::Size size : {RecurrentNetwork::Size{8, 3, 8}, {0, 1, 1}, {5, 17, 2}}) {
            Random random(size.hidden);
            RecurrentNetwork network(size, 1);
            const Genome genome = randomGenome(network.geneCount(), random);
            const Wiring wiring = network.wiring();
            network.load(0, genome);
            std::vector<double> values(wiring.nodes.size());
            const auto activate = [&](Role role) {
                std::vector<double> sums(values.size());
                for (const Wiring::Synapse& synapse : wiring.synapses)
                    sums[synapse.to] +=
                        genome[synapse.gene] *
                        (wiring.nodes[synapse.from].role == Role::Bias ? 1 : values[synapse.from]);
                for (size_t node = 0; node < values.size(); ++node)
                    if (wiring.nodes[node].role == role)
                        values[node] = 2 / (1 + std::exp(-sums[node])) - 1;
            };
            LaneArray commands(size.motors, 1);
            for (int step = 0; step < 20; ++step) {
                const Genome sensed = randomGenome(size.sensors, random);
                network.think(Eigen::Map<const LaneArray>(sensed.data(), size.sensors, 1), commands);
                std::ranges::copy(sensed, values.begin());
                activate(Role::Neuron);
                activate(Role::Motor);
                for (int motor = 0; motor < size.motors; ++motor)
                    VERIFY_NEAR(commands(motor, 0), values[values.size() - size.motors + motor], 1e-5);
            }
        }
    }

    void aLaneThinksExactlyAsItWouldAlone()
    {
        constexpr int kLanes = 16;
        Random random(1);
        RecurrentNetwork batch({8, 5, 8}, kLanes);
        std::vector<Genome> genomes;
        for (int lane = 0; lane < kLanes; ++lane)
            batch.load(lane, genomes.emplace_back(randomGenome(batch.geneCount(), random)));
        const Genome sensed = randomGenome(8 * kLanes, random);
        const LaneArray inputs = Eigen::Map<const LaneArray>(sensed.data(), 8, kLanes);
        LaneArray together(8, kLanes);
        for (int step = 0; step < 5; ++step)
            batch.think(inputs, together);

        RecurrentNetwork single({8, 5, 8}, 1);
        LaneArray alone(8, 1);
        for (int lane = 0; lane < kLanes; ++lane) {
            single.load(0, genomes[lane]);
            for (int step = 0; step < 5; ++step)
                single.think(inputs.col(lane), alone);
            QVERIFY((alone.col(0) == together.col(lane)).all());
        }
    }
};

ZOO_TEST(NetworkTest)
#include "network_test.moc"
