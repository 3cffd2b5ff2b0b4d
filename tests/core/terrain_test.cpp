// Rough ground, steps and slopes, in both engines. The agreement that it prints is that in docs/ground.md.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/physics/batch/batch_world.h"
#include "core/physics/engines.h"
#include "core/physics/terrain.h"
#include "core/store/run_reader.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"
#include "tests/core/lockstep.h"
#include "tests/core/sixteen_lanes.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

using namespace zoo;
using namespace zoo::testing;

class TerrainTest : public QObject {
    Q_OBJECT

    static constexpr int kAgents = 10;
    static constexpr int kBodies = 16; // The rest are random.

    static std::shared_ptr<const Body> bodyNumbered(int index)
    {
        return index < kAgents ? loadBody(fmt::format("agent-{}", index + 1))
                               : parseBody(randomBodyText(index), "random");
    }

    /// A start that takes any brain out of its clearing.
    static Start thrown(const Experiment& experiment, int seed)
    {
        Start start = experiment.freshStart(seed);
        start.height = 0.4;
        start.velocity = start.placement().linear().col(0) * 5;
        return start;
    }

    static Experiment onTerrain(std::shared_ptr<const Body> body)
    {
        QFETCH_GLOBAL(QString, terrain);
        return {std::move(body), resolveSettings({{"terrain", terrain.toStdString()}, {"falls", "allow"}})};
    }

    static std::shared_ptr<const Body> onePart(const std::string& shape)
    {
        return parseBody("format = 1\nname = \"thing\"\npart = [{ name = \"it\", mass = 1, " + shape + " }]",
                         "thing");
    }

    /// m. The least distance from a point to the ground, found by trying places all round it.
    static double distanceToGround(const Terrain& terrain, const Eigen::Vector3d& point, double within)
    {
        constexpr int kSamples = 40;
        double least = INFINITY;
        for (int i = -kSamples; i <= kSamples; ++i) {
            for (int j = -kSamples; j <= kSamples; ++j) {
                const Eigen::Vector2d offset = Eigen::Vector2d(i, j) * within / kSamples;
                const double above =
                    point.z() - terrain.heightAt(point.x() + offset.x(), point.y() + offset.y());
                least = std::min(least, std::hypot(offset.norm(), std::max(0.0, above)));
            }
        }
        return least;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("terrain");
        QTest::newRow("rough") << "rough";
        QTest::newRow("steps") << "steps";
    }

    void eachTrialHasItsOwnPatchOfTheHeightAskedFor()
    {
        const Experiment experiment = onTerrain(loadBody("agent-3"));
        const Relief relief = experiment.world().relief;
        const Start start = experiment.freshStart(1);
        Start other = start;
        ++other.noiseSeed;
        const Terrain one(relief, start), same(relief, start), another(relief, other);
        std::vector<double> heights;
        double likeness = 0, ofNeighbours = 0, power = 0;
        for (int sample = 0; sample < 4000; ++sample) {
            const Eigen::Vector3d at = start.placement() * Eigen::Vector3d(3 + 0.113 * sample, sample % 7, 0);
            const Eigen::Vector3d next = at + start.placement().linear().col(0) * 2 * relief.width;
            const double height = heights.emplace_back(one.heightAt(at.x(), at.y()));
            QCOMPARE(same.heightAt(at.x(), at.y()), height);
            likeness += height * another.heightAt(at.x(), at.y());
            ofNeighbours += height * one.heightAt(next.x(), next.y());
            power += height * height;
        }
        QVERIFY(std::abs(likeness) < 0.15 * power && std::abs(ofNeighbours) < 0.15 * power);
        for (const double extreme : {-quantile(heights, 0), quantile(heights, 1)})
            QVERIFY(extreme > 0.45 * relief.height && extreme < 0.5001 * relief.height);
    }

    void aBodyBeginsOnLevelGround()
    {
        const Experiment experiment = onTerrain(loadBody("agent-6"));
        for (int seed = 1; seed <= 50; ++seed) {
            const Start start = experiment.freshStart(seed);
            const Terrain terrain(experiment.world().relief, start);
            for (int corner = 0; corner < 4; ++corner) {
                const Eigen::Vector3d at = start.placement() * experiment.body->bounds().corner(
                                                                   Eigen::AlignedBox3d::CornerType(corner));
                QCOMPARE(terrain.heightAt(at.x(), at.y()), 0);
            }
        }
    }

    /// Against the ground as it is drawn, and not as the collider sees it.
    void aRollingBallKeepsToTheGroundAndGainsNoEnergy()
    {
        constexpr double kRadius = 0.2;
        const Experiment experiment = onTerrain(onePart("shape = \"sphere\", radius = 0.2"));
        for (const std::string& engine : engineNames()) {
            for (int seed = 1; seed <= 3; ++seed) {
                const Start start{.x = 300, .heading = 0.3, .velocity = {2.4, 0.7, 0}, .noiseSeed = seed};
                const Terrain terrain(experiment.world().relief, start);
                const auto physics = makePhysics(engine, experiment.body, experiment.world());
                physics->reset(std::vector(physics->lanes(), start));
                double leastEnergy = INFINITY, furthestFromLevel = 0;
                for (int step = 0; step < 100; ++step) {
                    physics->step(LaneArray(0, physics->lanes()));
                    const LinkState ball = physics->linkState(0, 0);
                    const double energy = 9.81 * ball.position.z() + ball.velocity.squaredNorm() / 2 +
                                          0.2 * kRadius * kRadius * ball.spin.squaredNorm();
                    QVERIFY2(energy < leastEnergy + 0.02, qPrintable(QString::number(energy - leastEnergy)));
                    leastEnergy = std::min(leastEnergy, energy);
                    furthestFromLevel = std::max(furthestFromLevel, std::abs(ball.position.z() - kRadius));
                    if (step % 5 > 0)
                        continue;
                    const double gap = distanceToGround(terrain, ball.position, kRadius) - kRadius;
                    QVERIFY2(gap > -0.004, qPrintable(QString::number(gap)));
                    QVERIFY(gap < 0.008 || physics->readings().touching(0, 0) == 0);
                }
                QVERIFY(furthestFromLevel > 0.005);
            }
        }
    }

    /// Thrown out of the clearing, each comes to lie on the ground, with its middle out of it.
    void everyShapeComesToRestOnTheGround()
    {
        for (const char* shape :
             {"shape = \"box\", size = [0.9, 0.2, 0.2]", "shape = \"capsule\", radius = 0.1, length = 1",
              "shape = \"cylinder\", radius = 0.1, length = 1",
              "shape = \"cylinder\", radius = 0.2, length = 0.2, direction = \"up\""}) {
            const Experiment experiment = onTerrain(onePart(shape));
            for (int seed = 1; seed <= 4; ++seed) {
                const Start start{.height = 0.5, .velocity = {6, 0, 0}, .noiseSeed = seed};
                const auto physics = makePhysics("batch", experiment.body, experiment.world());
                physics->reset(std::vector(physics->lanes(), start));
                for (int step = 0; step < 200; ++step)
                    physics->step(LaneArray(0, physics->lanes()));
                const Eigen::Vector3d centre = physics->linkState(0, 0).position;
                const double gap = distanceToGround(Terrain(experiment.world().relief, start), centre, 0.2);
                QVERIFY2(centre.x() > 1.5 && gap > 0.08 && gap < 0.25,
                         qPrintable(QString("%1: %2").arg(shape).arg(gap)));
            }
        }
    }

    void singleStepsAgree()
    {
        double worst = 0;
        for (int index = 0; index < kBodies; ++index) {
            const Experiment experiment = onTerrain(bodyNumbered(index));
            const Genome genome = index < kAgents
                                      ? loadRun("example:" + experiment.body->name).champion({}, "").genome
                                      : seededGenome(experiment, index);
            std::vector<double> errors;
            for (const ComparedStep& step :
                 runInLockstep(experiment, {genome, thrown(experiment, index + 1)}, 300, {}))
                errors.push_back(step.error);
            QCOMPARE(errors.size(), 300);
            worst = std::max(worst, quantile(errors, 0.99));
        }
        qInfo("worst 99th percentile %.1e", worst);
        QVERIFY(worst < 1e-3); // m/s and rad/s, as on level ground.
    }

    void wholeTrialsAgree()
    {
        constexpr int kTrials = 7;
        for (int index = 0; index < kAgents; ++index) {
            Experiment experiment = onTerrain(bodyNumbered(index));
            experiment.settings.sensorNoise = 0;
            std::vector<Genome> genomes(kTrials);
            std::vector<Trial> trials;
            trials.reserve(kTrials);
            for (int seed = 0; seed < kTrials; ++seed)
                trials.push_back(
                    {genomes[seed] = seededGenome(experiment, seed), thrown(experiment, seed + 1)});
            const std::vector<double> inOde = Evaluator(experiment, "ode", 1).score(trials, 125);
            QVERIFY(quantile(inOde, 0.5) > 1);
            const auto medianGap = [&](const char* engine) {
                std::vector<double> gaps = Evaluator(experiment, engine, 1).score(trials, 125);
                for (int trial = 0; trial < kTrials; ++trial)
                    gaps[trial] = std::abs(gaps[trial] - inOde[trial]);
                qInfo("agent-%d, %s: median gap %.1e m", index + 1, engine, quantile(gaps, 0.5));
                return quantile(gaps, 0.5);
            };
            const double gap = medianGap("batch");
            if (gap < 1e-3)
                continue;
            // As on level ground, an unstable tumble is held to how ODE differs from itself, started 0.1 µm
            // higher.
            for (Trial& trial : trials)
                trial.start.height += 1e-7;
            QVERIFY(gap < 10 * medianGap("ode"));
        }
    }

    void lanesAndNeighboursChangeNothing()
    {
        for (const auto& body : {loadBody("agent-3"), parseBody(randomBodyText(1, 10), "random")}) {
            const Experiment experiment = onTerrain(body);
            const Genome genome = seededGenome(experiment, 1);
            std::vector<Trial> trials;
            for (int seed = 1; seed <= 19; ++seed)
                trials.push_back({genome, thrown(experiment, seed)});
            const std::vector<double> together = Evaluator(experiment, "batch", 2).score(trials, 50);
            for (size_t index = 0; index < trials.size(); ++index)
                QVERIFY(Evaluator(experiment, "batch", 1).score({&trials[index], 1}, 50).front() ==
                        together[index]);
            if (instructionSets().front().starts_with("AVX")) { // Which fuse as the plain lanes do.
                const auto plain = [&] { return makeSixteenLaneWorld(*body, experiment.world()); };
                QVERIFY(Evaluator(experiment, plain, 1).score(std::span(trials).first(3), 50).back() ==
                        together[2]);
            }
        }
    }

    void aSlopeClimbsItsHeightInEachMetre()
    {
        Experiment experiment{loadBody("agent-3"),
                              resolveSettings({{"terrain", "slope"}, {"terrain_height", "0.2"}})};
        VERIFY_NEAR(std::tan(experiment.world().slope), 0.2, 1e-12);
        QVERIFY(experiment.world().relief.isLevel() && std::abs(experiment.freshStart(1).heading) < 0.04);
        experiment.settings.set("slope", "-45");
        VERIFY_NEAR(std::tan(experiment.world().slope), -1, 1e-12);
        QVERIFY(experiment.whyIgnored("terrain_height"));
    }

    void groundThatIsTooSteepOrUnusedIsRefused()
    {
        const auto refusal = [](const std::vector<Assignment>& assignments) {
            const Experiment experiment{loadBody("agent-3"), resolveSettings(assignments)};
            return inputErrorOf([&] {
                experiment.validate("test");
                experiment.requireEffect(assignments);
            });
        };
        VERIFY_CONTAINS(refusal({{"terrain", "rough"}, {"terrain_height", "2"}}), "too steep");
        VERIFY_CONTAINS(refusal({{"terrain", "slope"}, {"terrain_height", "2"}}), "too steep");
        VERIFY_CONTAINS(refusal({{"terrain_height", "0.3"}}), "the terrain is flat");
        VERIFY_CONTAINS(refusal({{"terrain", "slope"}, {"terrain_width", "2"}}),
                        "only rough ground and steps");
    }
};

ZOO_TEST(TerrainTest)
#include "terrain_test.moc"
