#include "core/body/body_file.h"
#include "core/physics/ode/ode_runtime.h"
#include "core/physics/ode/ode_world.h"
#include "core/support/units.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class PhysicsTest : public QObject {
    Q_OBJECT

    static WorldSettings standardWorld() { return Experiment{}.world(); }

    static WorldSettings weightless()
    {
        WorldSettings world = standardWorld();
        world.gravity = 0;
        return world;
    }

    static void hold(OdeWorld& world, const Body& body, float target, int steps)
    {
        const LaneArray targets = LaneArray::Constant(std::ssize(body.motors), 1, target);
        for (int step = 0; step < steps; ++step)
            world.step(targets);
    }

    /// A light arm on a heavy base.
    static std::shared_ptr<const Body> crane(const std::string& joint)
    {
        return parseBody(R"(format = 1
            name = "crane"
            [[part]]
            name = "base"
            shape = "box"
            size = [4, 4, 3]
            mass = 1000
            [[part]]
            name = "arm"
            parent = "base"
            shape = "cylinder"
            radius = 0.05
            length = 1
            mass = 2
            joint = )" + joint,
                         "crane");
    }

    static Eigen::Vector3d momentum(const OdeWorld& world, const Body& body)
    {
        Eigen::Vector3d total = Eigen::Vector3d::Zero();
        for (int link = 0; link < std::ssize(body.links); ++link)
            total += body.links[link].mass * world.linkState(link).velocity;
        return total;
    }

    long m_expectedWarnings = 0;

private slots:
    void cleanup() { QCOMPARE(odeWarningCount(), m_expectedWarnings); }

    void everyShippedBodyComesToRestOnItsStatedPoints()
    {
        for (const std::string& name : shippedBodyNames()) {
            const auto body = loadBody(name);
            WorldSettings stiff = Experiment{body, Settings(taskFor(*body))}.world();
            stiff.motorTorque = 1000;
            OdeWorld world(body, stiff);
            world.reset(std::array{Start{}});
            hold(world, *body, 0, 400);
            QCOMPARE(static_cast<int>(world.readings().touching.sum()), body->pointsOfContact);
            QVERIFY(world.penetration() > 0 && world.penetration() < 1e-3); // m. Contacts are slightly soft.
            for (int link = 0; link < std::ssize(body->links); ++link)
                QVERIFY2(world.linkState(link).velocity.norm() < 1e-3, name.c_str());
        }
    }

    void odesSolverNeverGivesUpOnTheShippedBodies()
    {
        for (const std::string& name : shippedBodyNames()) {
            const Experiment experiment{loadBody(name), Settings(taskFor(*loadBody(name)))};
            for (int seed = 0; seed < 10; ++seed)
                QVERIFY(!scoreTrial(experiment, seededGenome(experiment, seed), {.steps = 100}).diverged);
        }
        QCOMPARE(odeWarningCount(), m_expectedWarnings);
    }

    void aBodyFallsAtGravity()
    {
        const auto body = loadBody("agent-3");
        OdeWorld world(body, standardWorld());
        world.reset(std::array{Start{.height = 100}});
        hold(world, *body, 0, 50);
        VERIFY_NEAR(world.linkState(0).velocity.z(), -9.81, 1e-9);
    }

    void motorsReachTheirTargetsRightHanded()
    {
        const auto body = crane(R"([{ plane = "frontal" }, { plane = "sagittal" }])");
        OdeWorld world(body, weightless());
        world.reset(std::array{Start{.height = 10}});
        const LaneArray targets = Eigen::Array2f(0.5, -0.3);
        for (int step = 0; step < 200; ++step)
            world.step(targets);
        QVERIFY(world.readings().angles.isApprox(targets, 1e-4));
        const Eigen::Quaterniond wanted = Eigen::AngleAxisd(0.5, Eigen::Vector3d::UnitZ()) *
                                          Eigen::AngleAxisd(-0.3, Eigen::Vector3d::UnitY());
        VERIFY_NEAR((world.linkState(0).attitude * wanted).angularDistance(world.linkState(1).attitude), 0,
                    1e-4);
    }

    void stopsHoldAgainstTheMotors_data()
    {
        QTest::addColumn<QString>("joint");
        QTest::newRow("hinge") << R"({ plane = "sagittal", range = [-20, 30] })";
        QTest::newRow("two axes")
            << R"([{ plane = "frontal", range = [-20, 30] }, { plane = "limb", range = [-20, 30] }])";
    }

    void stopsHoldAgainstTheMotors()
    {
        QFETCH(QString, joint);
        const auto body = crane(joint.toStdString());
        OdeWorld world(body, weightless());
        world.reset(std::array{Start{.height = 10}});
        for (const double stop : {30, -20}) {
            hold(world, *body, stop > 0 ? 2 : -2, 100);
            for (const float angle : world.readings().angles.reshaped())
                VERIFY_NEAR(toDegrees(angle), stop, 0.05); // 40 N·m against the stop's CFM gives 0.01°.
        }
    }

    void aMotorHoldsALoadOnlyUpToItsCeiling()
    {
        const auto body = crane(R"({ plane = "sagittal" })");
        const double load = 2 * 9.81 * 0.5; // N·m
        for (const double ceiling : {1.05 * load, 0.95 * load}) {
            WorldSettings settings = standardWorld();
            settings.motorTorque = ceiling;
            OdeWorld world(body, settings, {.measureTorques = true});
            world.reset(std::array{Start{}});
            hold(world, *body, 0, ceiling > load ? 100 : 20); // Until it settles, or while it sinks.
            VERIFY_NEAR(world.motorTorque(0), -std::min(load, ceiling), 0.01);
            QCOMPARE(world.readings().angles(0) > 0.02, ceiling < load);
        }
    }

    void noTorquePassesTheCeiling()
    {
        for (int seed = 0; seed < 10; ++seed) {
            Experiment experiment{parseBody(randomBodyText(seed), "random"), Settings::coarse("walk")};
            experiment.settings.substeps = 1 + seed % 2;
            const auto trial = recordTrial(experiment, seededGenome(experiment, seed), {.steps = 100});
            QVERIFY(!trial->outcome()->diverged);
            QVERIFY(trial->torques().abs().maxCoeff() > 0.1);
            QVERIFY(trial->torques().abs().maxCoeff() < experiment.settings.motorTorque + 1e-3);
        }
    }

    void motorsAloneCannotChangeMomentum()
    {
        const auto body = loadBody("agent-8");
        OdeWorld world(body, weightless());
        world.reset(std::array{Start{.height = 10, .velocity = {1, 0, 0}}});
        hold(world, *body, 0.7F, 30);
        QVERIFY(world.readings().angles.minCoeff() > 0.3); // The limbs really moved.
        VERIFY_NEAR((momentum(world, *body) - Eigen::Vector3d(17, 0, 0)).norm(), 0, 1e-9);
    }

    void aShoveAddsItsImpulse()
    {
        const auto body = loadBody("agent-3");
        for (const int substeps : {1, 4}) {
            WorldSettings settings = weightless();
            settings.substeps = substeps;
            OdeWorld world(body, settings);
            world.reset(std::array{Start{.height = 10}});
            world.shove(0, 2, {0, 0, 0.1}, {0, 5, 0});
            hold(world, *body, 0, 5);
            VERIFY_NEAR((momentum(world, *body) - Eigen::Vector3d(0, 5, 0)).norm(), 0, 1e-9);
        }
    }

    void substepsKeepContactsAsStiff()
    {
        const auto body = loadBody("agent-7");
        std::vector<double> depths;
        for (const int substeps : {1, 4}) {
            WorldSettings settings = standardWorld();
            settings.substeps = substeps;
            OdeWorld world(body, settings);
            world.reset(std::array{Start{}});
            hold(world, *body, 0, 50);
            depths.push_back(world.penetration());
        }
        VERIFY_NEAR(depths[1] / depths[0], 1, 0.01);
    }

    void aTrialLeavesNothingBehind()
    {
        const Experiment experiment = smallExperiment();
        OdeWorld world(experiment.body, experiment.world());
        TrialRunner runner(experiment, world);
        const auto score = [&](int seed) {
            const Genome genome = seededGenome(experiment, seed);
            return runner.run(std::array{Trial{genome}}, 100, [](int) { return true; }).front().fitness;
        };
        const double first = score(1);
        QVERIFY(score(2) != first);
        QVERIFY(score(1) == first);
    }

    void aFailedAssertionInOdeIsADivergedTrial()
    {
        const auto body = loadBody("agent-3");
        OdeWorld world(body, standardWorld());
        const auto walk = [&] {
            world.reset(std::array{Start{}});
            hold(world, *body, 0.3F, 20);
            return world.linkState(0).position;
        };
        const Eigen::Vector3d before = walk();
        world.shove(0, 0, {0, 0, 1}, {NAN, 0, 0});
        hold(world, *body, 0, 2);
        QVERIFY(world.readings().diverged[0]);
        QVERIFY(walk() == before);
        QVERIFY(!world.readings().diverged[0]);
        m_expectedWarnings = odeWarningCount();
    }
};

ZOO_TEST(PhysicsTest)
#include "physics_test.moc"
