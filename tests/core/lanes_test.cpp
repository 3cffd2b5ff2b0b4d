// A robot's result is its own. Every comparison here is exact.

#include "core/body/body_file.h"
#include "core/trial/evaluator.h"
#include "tests/core/lockstep.h"
#include "tests/core/sixteen_lanes.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <fmt/ranges.h>

using namespace zoo;
using namespace zoo::testing;

class LanesTest : public QObject {
    Q_OBJECT

    static constexpr int kSteps = 120;
    static constexpr int kTrials = 21; // No width of register divides it.

    /// Unrelated genomes, dropped from various heights.
    struct Field {
        Experiment experiment;
        std::vector<Genome> genomes;
        std::vector<Trial> trials;

        explicit Field(const QString& source)
            : experiment(plainWalk(parseBody(source.toStdString(), "body"))), genomes(kTrials)
        {
            for (int i = 0; i < kTrials; ++i)
                trials.push_back({genomes[i] = seededGenome(experiment, i),
                                  {.heading = 0.3 * i, .height = 0.001 + 0.1 * (i % 4)}});
        }

        std::vector<double> scores(std::span<const Trial> chosen, const Evaluator::MakePhysics& makePhysics,
                                   int threads = 1) const
        {
            return Evaluator(experiment, makePhysics, threads).score(chosen, kSteps);
        }

        Evaluator::MakePhysics on(const std::string& instructionSet) const
        {
            return [this, instructionSet] {
                return makeBatchWorld(*experiment.body, experiment.world(), instructionSet);
            };
        }
    };

    static void addBodies()
    {
        QTest::addColumn<QString>("source");
        for (const char* name : {"agent-3", "agent-5", "agent-10"})
            QTest::newRow(name) << QString::fromStdString(loadBody(name)->source);
        for (int seed = 0; seed < 3; ++seed)
            QTest::addRow("random %d", seed) << QString::fromStdString(randomBodyText(seed, 10));
    }

private slots:
    void initTestCase_data() { addBothPhysics(); }
    void initTestCase()
    {
        qInfo("%s", fmt::format("Running {}", fmt::join(instructionSets(), ", ")).c_str());
    }

    void lanesNeighboursAndThreadsChangeNothing_data() { addBodies(); }
    void lanesNeighboursAndThreadsChangeNothing()
    {
        QFETCH(QString, source);
        const Field field(source);
        for (const std::string& set : instructionSets()) {
            const std::vector<double> scores = field.scores(field.trials, field.on(set));
            QVERIFY(scores[0] != scores[1] && std::ranges::count(scores, kDivergedScore) == 0);
            QVERIFY(field.scores(field.trials, field.on(set), 4) == scores);

            const std::vector<Trial> reversed(field.trials.rbegin(), field.trials.rend());
            QVERIFY(field.scores(reversed, field.on(set)) == std::vector(scores.rbegin(), scores.rend()));
            QVERIFY(field.scores(std::span(field.trials).subspan(5, 1), field.on(set)).front() == scores[5]);
        }
    }

    void explodingNeighboursChangeNothing_data() { addBodies(); }
    void explodingNeighboursChangeNothing()
    {
        QFETCH(QString, source);
        const Field field(source);
        std::vector<Trial> trials = field.trials;
        trials[0].start.velocity.z() = -1e30;
        trials[2].start.velocity.x() = NAN;
        trials[5].start.height = -1e4;
        trials[9].start.velocity.y() = INFINITY;
        trials[10].start.velocity.x() = 2 * kDivergedSpeed;
        for (const std::string& set : instructionSets()) {
            std::vector<double> expected = field.scores(field.trials, field.on(set));
            for (const int exploding : {0, 2, 5, 9, 10})
                expected[exploding] = kDivergedScore;
            QVERIFY(field.scores(trials, field.on(set)) == expected);
        }
    }

    void theWidthOfARegisterChangesNothing_data() { addBodies(); }
    void theWidthOfARegisterChangesNothing()
    {
        QFETCH(QString, source);
        const Field field(source);
        const std::span<const Trial> trials = std::span(field.trials).first(16);
        const std::vector<double> inSixteen = field.scores(
            trials, [&] { return makeSixteenLaneWorld(*field.experiment.body, field.experiment.world()); });
        int compared = 0;
        for (const std::string& set : instructionSets()) {
            if (set == "SSE4" ||
                set == "baseline") // They may lack fused multiply-adds, and so round differently.
                continue;
            QVERIFY2(field.scores(trials, field.on(set)) == inSixteen, set.c_str());
            ++compared;
        }
        if (compared == 0)
            QSKIP("This processor has no fused multiply-add.");
    }
};

ZOO_TEST(LanesTest)
#include "lanes_test.moc"
