#include "core/body/body_file.h"
#include "core/brain/hybrid_network.h"
#include "core/evolve/motif_evolution.h"
#include "core/search/tournament_ga.h"
#include "core/support/units.h"
#include "core/tasks/block/block_environment.h"
#include "core/tasks/field/field_task.h"
#include "core/tasks/field/leg_symmetry.h"
#include "core/trial/recording.h"
#include "tests/support/testing.h"

using namespace zoo;

class BlockBrainTest : public QObject {
    Q_OBJECT

    const Experiment m_experiment{loadBody("quadruped"), Settings::coarse("block")};

private slots:
    void theShuntingFieldMatchesACaseWorkedByHand()
    {
        // A source of 8 at one end of a row of three cells, and a trap of -15 beside the middle one.
        Landscape saliency = Landscape::Zero(3, 2);
        saliency(0, 0) = 8;
        saliency(1, 1) = -15;
        Landscape expected(3, 2);
        expected << 8, 1, 1, -14, 0, 0;
        QVERIFY((shunt(saliency, 2) == expected).all());
        // The trap gives nothing: 8 + (1 + 1) / 8, (8 + 1) / 8, -15 + (8 + 1 + 1) / 8, and 1 / 8.
        expected << 8.25, 1.125, 1.125, -13.75, 0.125, 0.125;
        QVERIFY((shunt(saliency, 3) == expected).all());
        QCOMPARE(shunt(Landscape::Constant(3, 3, 15))(1, 1), 15.F);
    }

    void theLandscapeRisesToTheBlockFromEverywhere()
    {
        const Landscape& landscape = blockLandscape({20, 20});
        QCOMPARE(sampleLandscape(landscape, 20, 20), 15.F);
        VERIFY_NEAR(sampleLandscape(landscape, 20.25, 20), 0.75 * 15 + 0.25 * landscape(21, 20), 1e-5);
        std::mt19937 random(1);
        std::uniform_real_distribution<float> anywhere(-10, 50);
        for (int attempt = 0; attempt < 500; ++attempt) {
            const Eigen::Vector2f here(anywhere(random), anywhere(random));
            const Eigen::Vector2f nearer = here + 0.1F * (Eigen::Vector2f(20, 20) - here);
            QVERIFY(sampleLandscape(landscape, nearer.x(), nearer.y()) >
                    sampleLandscape(landscape, here.x(), here.y()));
        }
    }

    void theShippedMotifIsWhatEvolutionGives()
    {
        SKIP_UNLESS_REFERENCE_SYSTEM();
        const Motif evolved = evolveMotif(1, m_experiment.settings.step);
        const auto values = [](const Motif& motif) {
            return std::tuple(motif.timeConstant, motif.self, motif.next, motif.previous, motif.bias,
                              motif.gain);
        };
        QVERIFY(values(evolved) == values(motifOf(m_experiment.settings)));
    }

    /// Timed by its peaks in a whole brain, and so apart from the Fourier objective that bred it.
    void theMotifRunsAtOneHertzWhenDrivenAndIsSilentWhenNot()
    {
        const Wiring wiring = m_experiment.wiring();
        for (const float drive : {20.F, -20.F}) {
            Genome genome(wiring.geneCount());
            for (const Wiring::Synapse& synapse : wiring.synapses)
                if (wiring.nodes[synapse.from].role == Wiring::Role::Bias &&
                    wiring.nodes[synapse.to].name.starts_with('D'))
                    genome[synapse.gene] = drive;
            const std::unique_ptr<Brain> brain = m_experiment.task().makeBrain(m_experiment, 1);
            brain->load(0, genome);
            LaneArray commands(12, 1);
            Eigen::ArrayXf output(2400);
            for (float& sample : output) {
                brain->think(LaneArray::Zero(4, 1), commands);
                sample = brain->neurons()(23, 0);
            }
            const Eigen::ArrayXf settled = output.tail(2000);
            const float swing = settled.maxCoeff() - settled.minCoeff();
            const auto rises =
                ((settled.head(1999) < settled.mean()) && (settled.tail(1999) >= settled.mean())).count();
            QVERIFY(drive > 0 ? swing > 1 && rises == 20 : swing < 1e-3);
        }
    }

    void theBrainComputesWhatItsWiringSays()
    {
        const Wiring wiring = m_experiment.wiring();
        QCOMPARE(wiring.geneCount(), 242);
        Genome genome(242);
        std::mt19937 random(1);
        std::ranges::generate(genome, [&] { return std::normal_distribution<float>()(random); });
        const std::unique_ptr<Brain> brain = m_experiment.task().makeBrain(m_experiment, 1);
        brain->load(0, genome);

        const Motif motif = motifOf(m_experiment.settings);
        const LaneArray inputs = Eigen::Array4f(0.3, -1, 0.9, -0.2);
        std::vector<double> states(wiring.nodes.size());
        std::vector<double> outputs(wiring.nodes.size(), 1);
        for (int node = 0; node < std::ssize(outputs); ++node) {
            const Wiring::Node& shown = wiring.nodes[node];
            if (shown.role == Wiring::Role::Sensor)
                outputs[node] = inputs(shown.index);
            else if (shown.role == Wiring::Role::Neuron && shown.layer == 3)
                outputs[node] = std::tanh(states[node] = Motif::kFirstState[shown.index % 3]);
        }
        LaneArray commands(12, 1);
        for (int step = 0; step < 50; ++step) {
            brain->think(inputs, commands);
            for (int layer = 1; layer <= 4; ++layer) {
                std::vector<double> sums(outputs.size());
                for (const Wiring::Synapse& synapse : wiring.synapses)
                    sums[synapse.to] += synapse.weightIn(genome) * outputs[synapse.from];
                for (size_t node = 0; node < outputs.size(); ++node) {
                    if (wiring.nodes[node].layer != layer || wiring.nodes[node].role == Wiring::Role::Bias)
                        continue;
                    states[node] += (sums[node] + motif.bias - states[node]) * 0.01 / motif.timeConstant;
                    outputs[node] = std::tanh(layer == 3 ? states[node] : sums[node]);
                }
            }
            for (int motor = 0; motor < 12; ++motor)
                VERIFY_NEAR(commands(motor), outputs[outputs.size() - 12 + motor], 1e-4);
        }
    }

    /// All its generators begin alike, so turning it a quarter only swaps which leg does what.
    void aTiedCreatureTakesTheSamePathWhicheverLegIsInFront()
    {
        const Genome genome = m_experiment.randomGenome(1);
        const auto place = [&](double heading) {
            return recordTrial(m_experiment, genome,
                               {.start = {.x = 15, .y = 18, .heading = toRadians(heading)}, .steps = 100})
                ->centreOfMass(100);
        };
        QVERIFY((place(10) - Eigen::Vector3d(15, 18, place(10).z())).norm() > 0.01);
        VERIFY_NEAR((place(10) - place(100)).norm(), 0, 1e-4);
        QVERIFY(!tieLegs(*loadBody("agent-6"), m_experiment.wiring()));
    }

    void aTournamentsLoserIsReplacedByTheWinnersChild()
    {
        // Every gene of the genome in place n is 100 n, so that each gene of a child names its parent.
        Population marked;
        for (int place = 0; place < 150; ++place) {
            marked.genomes.emplace_back(242, 100 * place);
            marked.fitness.push_back(0);
        }
        double mutations = 0;
        double squares = 0;
        constexpr int kRounds = 100;
        for (int round = 1; round <= kRounds; ++round) {
            TournamentGa search({.size = 150, .seed = 1, .shape = {std::vector<float>(242, 1)}}, marked);
            const std::vector<Genome> rivals = search.ask(round).genomes;
            QCOMPARE(rivals.size(), 48);
            std::vector<Result> scores;
            scores.reserve(rivals.size());
            for (size_t i = 0; i < rivals.size(); ++i)
                scores.push_back({i % 3 == 1 ? -1 : 1 + std::floor(i / 3.0)});
            search.tell(scores);

            // The best tournament's two winners and their child now lead the population.
            const std::span<const Genome> leaders = std::span(search.elites().genomes).first(3);
            QCOMPARE(search.elites().genomes.size(), 150);
            QCOMPARE(std::ranges::count(search.elites().genomes, rivals[46]), 0);
            const auto child = std::ranges::find_if(
                leaders, [&](const Genome& genome) { return genome != rivals[45] && genome != rivals[47]; });
            int switches = 0;
            for (int gene = 0; gene < 242; ++gene) {
                const float parent = 100 * std::round((*child)[gene] / 100);
                QVERIFY(parent == rivals[45][0] || parent == rivals[47][0]);
                switches += gene > 0 && std::abs((*child)[gene] - (*child)[gene - 1]) > 50;
                mutations += (*child)[gene] != parent;
                squares += std::pow((*child)[gene] - parent, 2);
            }
            QCOMPARE(switches, 1);
        }
        VERIFY_NEAR(mutations / kRounds, 1, 0.3);
        VERIFY_NEAR(squares / mutations, 1, 0.4);
    }

    void vibrationEarnsNothingByDefault()
    {
        Odometer honest(Odometer::Rule::WholeMoves, {20.45, 20});
        Odometer gullible(Odometer::Rule::CellChanges, {20.45, 20});
        for (int shake = 0; shake < 100; ++shake)
            for (Odometer* odometer : {&honest, &gullible})
                odometer->moveTo({shake % 2 == 0 ? 20.55 : 20.45, 20});
        QCOMPARE(honest.count(), 0);
        QCOMPARE(gullible.count(), 100);
        for (int step = 0; step <= 1030; ++step)
            honest.moveTo({20.45, 20 + 0.01 * step});
        QCOMPARE(honest.count(), 10);
    }
};

ZOO_TEST(BlockBrainTest)
#include "block_brain_test.moc"
