// Substeps, speculative contacts, the skin and tangles, in both engines. No brain is involved: each motor
// follows a wave.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/physics/collider/tangle_pairs.h"
#include "core/physics/engines.h"
#include "core/physics/ode/ode_runtime.h"
#include "core/physics/ode/ode_world.h"
#include "tests/core/lockstep.h"
#include "tests/core/sixteen_lanes.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <fmt/format.h>

#include <numeric>

using namespace zoo;
using namespace zoo::testing;

class ContactsTest : public QObject {
    Q_OBJECT

    using SharedBody = std::shared_ptr<const Body>;

    static WorldSettings worldFor(const Body& body, int substeps)
    {
        const bool pushes = body.pd.has_value();
        return {.step = pushes ? 0.01 : 0.02,
                .gravity = 9.81,
                .friction = pushes ? 10.0 : 1.0,
                .motorTorque = 40,
                .motorGain = 4,
                .block = pushes,
                .readsTorques = true,
                .substeps = substeps,
                .contactMargin = 2.5,
                .touchSkin = 0.002,
                .watchesTangles = true};
    }

    static SharedBody bodyNamed(const QString& name)
    {
        return name.startsWith("random") ? parseBody(randomBodyText(name.mid(7).toInt()), "random")
                                         : loadBody(name.toStdString());
    }

    /// A column for each gait. The waves are clipped, as a brain's outputs mostly are.
    static LaneArray waves(const Body& body, std::span<const int> gaits, int step)
    {
        LaneArray targets(std::ssize(body.motors), std::ssize(gaits));
        for (int motor = 0; motor < targets.rows(); ++motor) {
            const JointAxis& axis = body.axes[body.motors[motor]];
            for (int lane = 0; lane < targets.cols(); ++lane) {
                const double wave =
                    2 * std::sin(step * (0.1 + 0.01 * gaits[lane]) + motor * (1.3 + gaits[lane]));
                targets(motor, lane) =
                    static_cast<float>(axis.middle() + axis.halfRange() * std::clamp(wave, -1.0, 1.0));
            }
        }
        return targets;
    }

    /// A robot with a block lands on its edge.
    static Start startOf(const WorldSettings& world, int gait)
    {
        return {.x = Block::kHome - 0.6,
                .y = Block::kHome,
                .heading = 0.7 * gait,
                .height = world.block ? 1.1 : 0.001 + 0.1 * (gait % 3)};
    }

    static std::vector<LinkState> linksOf(const Physics& physics, const Body& body,
                                          const WorldSettings& world, int lane = 0)
    {
        std::vector<LinkState> states(body.links.size() + (world.block ? 1 : 0));
        for (int link = 0; link < std::ssize(states); ++link)
            states[link] = physics.linkState(link, lane);
        return states;
    }

    /// For each gait, where it ends and a sum of all that it read on the way.
    static std::vector<Eigen::Vector4d> endsOf(Physics& physics, const Body& body, const WorldSettings& world,
                                               std::vector<int> gaits)
    {
        const size_t count = gaits.size();
        gaits.resize(physics.lanes(), gaits.back());
        std::vector<Start> starts(gaits.size());
        std::ranges::transform(gaits, starts.begin(), [&](int gait) { return startOf(world, gait); });
        physics.reset(starts);
        std::vector<Eigen::Vector4d> ends(count, Eigen::Vector4d::Zero());
        for (int step = 0; step < 80; ++step) {
            physics.step(waves(body, gaits, step));
            const Readings& readings = physics.readings();
            for (int lane = 0; lane < std::ssize(ends); ++lane)
                ends[lane] << physics.linkState(0, lane).position,
                    ends[lane].w() + readings.touching.col(lane).sum() + readings.torques(0, lane) +
                        readings.tangled[lane];
        }
        return ends;
    }

    static SharedBody solid(const char* shape)
    {
        return parseBody(
            fmt::format("format = 1\nname = 'solid'\npart = [{{ name = 'a', mass = 1, {} }}]", shape),
            "solid");
    }

    static void addShapes()
    {
        QTest::addColumn<QString>("shape");
        QTest::newRow("sphere") << "shape = 'sphere', radius = 0.2";
        QTest::newRow("capsule") << "shape = 'capsule', radius = 0.1, length = 0.4, direction = [5, 0, 1]";
        QTest::newRow("cylinder") << "shape = 'cylinder', radius = 0.1, length = 0.4, direction = [5, 0, 1]";
        QTest::newRow("cylinder on end")
            << "shape = 'cylinder', radius = 0.3, length = 0.2, direction = 'up'";
        QTest::newRow("box") << "shape = 'box', size = [0.4, 0.3, 0.2], roll = 10";
    }

    /// Two wide, flat legs hang 1 cm apart. A positive angle swings either one backwards.
    static SharedBody shears()
    {
        return parseBody(R"(format = 1
            name = "shears"
            template.leg = { shape = "box", size = [0.3, 0.2, 0.05], mass = 1, direction = "down", attach = "centre", joint = { axis = "left", range = [-57, 57] } }
            part = [{ name = "trunk", shape = "box", size = [0.3, 0.2, 0.1], mass = 2 },
                    { name = "front", like = "leg", parent = "trunk", offset = [0.03, 0, 0] },
                    { name = "back", like = "leg", parent = "trunk", offset = [-0.03, 0, 0] }])",
                         "shears");
    }

    /// Whether, of two parts that are apart at rest and not jointed, one holds a point of a grid inside the
    /// other.
    static bool strangersOverlap(const Body& body, const Physics& physics)
    {
        const auto overlap = [](const Solid& a, const Solid& b, const Eigen::Isometry3d& intoB) {
            for (int index = 0; index < 21 * 21 * 21; ++index) {
                const Eigen::Vector3i cell(index % 21 - 10, index / 21 % 21 - 10, index / 441 - 10);
                const Eigen::Vector3d point = cell.cast<double>() * a.boundingRadius() / 10;
                if (a.distanceTo(point) == 0 && b.distanceTo(intoB * point) == 0)
                    return true;
            }
            return false;
        };
        const auto poseOf = [&](int part) {
            return body.partPose(part, physics.linkState(body.parts[part].link, 0).pose());
        };
        for (int i = 0; i < std::ssize(body.parts); ++i) {
            for (int j = 0; j < std::ssize(body.parts); ++j) {
                const Part& a = body.parts[i];
                const Part& b = body.parts[j];
                const Eigen::Isometry3d intoB = poseOf(j).inverse() * poseOf(i);
                if (a.link != b.link && body.links[a.link].parent != b.link &&
                    body.links[b.link].parent != a.link &&
                    intoB.translation().norm() < a.solid.boundingRadius() + b.solid.boundingRadius() &&
                    overlap(a.solid, b.solid, intoB) && !overlap(a.solid, b.solid, b.pose.inverse() * a.pose))
                    return true;
            }
        }
        return false;
    }

private slots:
    void cleanup() { QCOMPARE(odeWarningCount(), 0); }

    void singleStepsAndReadingsAgree_data()
    {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("substeps");
        for (const int substeps : {1, 4}) {
            for (int agent = 1; agent <= 10; ++agent)
                QTest::addRow("agent-%d, %d", agent, substeps) << QString("agent-%1").arg(agent) << substeps;
            for (int seed = 0; seed < 6; ++seed)
                QTest::addRow("random %d, %d", seed, substeps) << QString("random %1").arg(seed) << substeps;
            QTest::addRow("with the block, %d", substeps) << "quadruped" << substeps;
        }
    }

    void singleStepsAndReadingsAgree()
    {
        QFETCH(QString, name);
        QFETCH(int, substeps);
        const SharedBody body = bodyNamed(name);
        const WorldSettings world = worldFor(*body, substeps);
        OdeWorld ode(body, world);
        const auto batch = makeBatchWorld(*body, world);
        std::vector<double> errors;
        std::vector<double> torqueErrors;
        int misread = 0;
        int touches = 0;
        for (int gait = 0; gait < 3; ++gait) {
            ode.reset(std::array{startOf(world, gait)});
            batch->reset(std::vector(batch->lanes(), startOf(world, gait)));
            for (int step = 0; step < 100; ++step) {
                batch->setLinkStates(0, linksOf(ode, *body, world));
                for (Physics* physics : std::array<Physics*, 2>{&ode, batch.get()}) {
                    if (step % 40 == 20)
                        physics->shove(0, 1, {0, 0.1, 0}, {0.02, 0.1, 0});
                    physics->step(waves(*body, std::vector(physics->lanes(), gait), step));
                }
                const Readings& wanted = ode.readings();
                const Readings& found = batch->readings();
                QVERIFY(!wanted.diverged[0] && !found.diverged[0]);
                errors.push_back(
                    std::max<double>(speedGap(linksOf(ode, *body, world), linksOf(*batch, *body, world)),
                                     std::abs(found.uprightness(0) - wanted.uprightness(0))));
                torqueErrors.push_back((found.torques.col(0) - wanted.torques).abs().maxCoeff());
                misread +=
                    (found.touching.col(0) != wanted.touching).any() || found.tangled[0] != wanted.tangled[0];
                touches += world.block ? ode.touchesBlock() : wanted.touching.any();
            }
        }
        qInfo("median %.1e, 99th percentile %.1e", quantile(errors, 0.5), quantile(errors, 0.99));
        QVERIFY(touches > 50);
        QVERIFY(quantile(errors, 0.99) < (world.block ? 1e-2 : 1e-3)); // m/s and rad/s, as with no margin.
        QVERIFY(quantile(torqueErrors, 0.99) < 0.2);                   // N·m, of up to 40.
        QVERIFY(misread <= 1); // A gap may round to either side of the skin.
        QCOMPARE(batch->work().unconverged, 0);
    }

    void lanesNeighboursAndWidthsChangeNothing()
    {
        for (const char* name : {"agent-6", "agent-7", "random 1", "quadruped"}) {
            const SharedBody body = bodyNamed(name);
            const WorldSettings world = worldFor(*body, 2);
            const auto inSixteen = endsOf(*makeSixteenLaneWorld(*body, world), *body, world, {0, 1, 2, 3});
            for (const std::string& set : instructionSets()) {
                const auto physics = makeBatchWorld(*body, world, set);
                const int lanes = std::min(physics->lanes(), 4);
                std::vector<int> gaits = {0, 1, 2, 3};
                gaits.resize(lanes);
                const auto ends = endsOf(*physics, *body, world, gaits);
                QVERIFY(!physics->readings().diverged.any());
                QVERIFY(endsOf(*physics, *body, world, {gaits.rbegin(), gaits.rend()}) ==
                        std::vector(ends.rbegin(), ends.rend()));
                QVERIFY(endsOf(*physics, *body, world, {lanes - 1}).front() == ends.back());
                if (set != "SSE4" && set != "baseline") // They may lack fused multiply-adds.
                    QVERIFY2(ends == inSixteen, name);
            }
        }
    }

    void aDroppedBodyDoesNotSinkIn_data() { addShapes(); }
    void aDroppedBodyDoesNotSinkIn()
    {
        QFETCH(QString, shape);
        const SharedBody body = solid(qPrintable(shape));
        for (const std::string& engine : engineNames()) {
            const auto deepest = [&](double margin) {
                WorldSettings world = worldFor(*body, 1);
                world.contactMargin = margin;
                const auto physics = makePhysics(engine, body, world);
                physics->reset(std::vector(physics->lanes(), Start{.height = 0.15}));
                double depth = -1;
                for (int step = 0; step < 50; ++step) {
                    physics->step(LaneArray(0, physics->lanes()));
                    const Eigen::Isometry3d pose = body->partPose(0, physics->linkState(0, 0).pose());
                    depth = std::max(depth, body->parts[0].solid.reach(pose.linear().row(2)) -
                                                pose.translation().z());
                }
                return depth;
            };
            QVERIFY(deepest(0) > 0.02); // m
            QVERIFY(deepest(2.5) > 0 && deepest(2.5) < 1e-3);
        }
    }

    void aPartReadsAsTouchingWithinTheSkin_data() { addShapes(); }
    void aPartReadsAsTouchingWithinTheSkin()
    {
        QFETCH(QString, shape);
        const SharedBody body = solid(qPrintable(shape));
        for (const std::string& engine : engineNames()) {
            for (const auto& [margin, skin] : {std::pair{2.5, 0.002}, {0, 0.002}, {2.5, 0}, {0.1, 0.02}}) {
                WorldSettings world = worldFor(*body, 1);
                world.contactMargin = margin;
                world.touchSkin = skin;
                const auto physics = makePhysics(engine, body, world);
                for (const double beyond : {-1e-5, 1e-5}) {
                    physics->reset(std::vector(physics->lanes(), Start{.height = skin + beyond}));
                    QCOMPARE(physics->readings().touching(0, 0), beyond < 0 ? 1.0F : 0.0F);
                }
            }
        }
    }

    void torquesAreTheMeanOverTheSubsteps()
    {
        // Far from its target, and in the air, a weak motor is at its ceiling in every substep.
        const SharedBody body = shears();
        WorldSettings world = worldFor(*body, 4);
        world.motorTorque = 0.1;
        for (const std::string& engine : engineNames()) {
            const auto physics = makePhysics(engine, body, world);
            physics->reset(std::vector(physics->lanes(), Start{.height = 1}));
            for (int step = 0; step < 2; ++step)
                physics->step(LaneArray::Ones(2, physics->lanes()));
            VERIFY_NEAR(physics->readings().torques(0, 0), 0.1, 1e-5);
        }
    }

    void uprightnessIsTheHeightOfTheUpAxis()
    {
        const SharedBody body = solid("shape = 'sphere', radius = 0.2");
        for (const std::string& engine : engineNames()) {
            const auto physics = makePhysics(engine, body, worldFor(*body, 1));
            physics->reset(std::vector(physics->lanes(), Start{.heading = 1, .velocity = {1, 0.5, 0}}));
            QCOMPARE(physics->readings().uprightness(0), 1.0F);
            for (int step = 0; step < 35; ++step)
                physics->step(LaneArray(0, physics->lanes()));
            QVERIFY(physics->readings().uprightness(0) < -0.5); // It has rolled over.
            VERIFY_NEAR(physics->readings().uprightness(0), physics->linkState(0, 0).pose()(2, 2), 1e-6);
        }
    }

    void legsAreTangledOnlyWhileTheyCross()
    {
        const SharedBody body = shears();
        WorldSettings world = worldFor(*body, 1);
        world.gravity = 0;
        for (const std::string& engine : engineNames()) {
            for (const bool watches : {true, false}) {
                world.watchesTangles = watches;
                const auto physics = makePhysics(engine, body, world);
                physics->reset(std::vector(physics->lanes(), Start{.height = 1}));
                const auto swingTo = [&](float front, float back) {
                    int tangled = 0;
                    for (int step = 0; step < 100; ++step) {
                        physics->step(Eigen::Array2f(front, back).replicate(1, physics->lanes()));
                        tangled += physics->readings().tangled[0];
                    }
                    return tangled;
                };
                QCOMPARE(swingTo(0, 0) + swingTo(0.99F, 0.99F) + swingTo(-0.99F, -0.99F) +
                             swingTo(-0.5F, 0.5F),
                         0);
                QCOMPARE(swingTo(0.3F, -0.3F) > 50, watches);
                swingTo(0, 0);
                QVERIFY(!physics->readings().tangled[0]);
            }
        }
    }

    void leavingOutPartsThatTheStopsKeepApartMissesNoTangle()
    {
        size_t leftOut = 0;
        int tangles = 0;
        for (const char* name : {"agent-2", "agent-6", "agent-8", "octopod", "random 0", "random 1"}) {
            const SharedBody body = bodyNamed(name);
            Body loose = *body;
            for (JointAxis& axis : loose.axes)
                axis.low = -(axis.high = std::numbers::pi);
            leftOut +=
                batch::findTanglePairs(loose).links.size() - batch::findTanglePairs(*body).links.size();

            const WorldSettings world = worldFor(*body, 1);
            const auto moving = makeBatchWorld(*body, world);
            const auto watching = makeBatchWorld(loose, world);
            std::vector<int> gaits(moving->lanes());
            std::iota(gaits.begin(), gaits.end(), 0);
            moving->reset(std::vector<Start>(gaits.size()));
            watching->reset(std::vector<Start>(gaits.size()));
            for (int step = 0; step < 200; ++step) {
                moving->step(waves(*body, gaits, step / 3));
                for (const int lane : gaits)
                    watching->setLinkStates(lane, linksOf(*moving, *body, world, lane));
                QVERIFY2((moving->readings().tangled == watching->readings().tangled).all(), name);
                tangles += moving->readings().tangled.any();
            }
        }
        qInfo("%zu pairs of links left out; %d steps with tangles", leftOut, tangles);
        QVERIFY(leftOut > 10 && tangles > 100);
    }

    void whatIsCalledTangledOverlaps()
    {
        int tangles = 0;
        for (const char* name :
             {"agent-1", "agent-6", "agent-10", "octopod", "random 0", "random 1", "random 2"}) {
            const SharedBody body = bodyNamed(name);
            const WorldSettings world = worldFor(*body, 1);
            OdeWorld ode(body, world);
            ode.reset(std::array{Start{}});
            QVERIFY(!ode.readings().tangled[0]);
            for (int step = 0; step < 100; ++step) {
                ode.step(waves(*body, std::array{0}, step / 2));
                tangles += ode.readings().tangled[0];
                QVERIFY2(!ode.readings().tangled[0] || strangersOverlap(*body, ode), name);
            }
        }
        QVERIFY(tangles > 20);
    }
};

ZOO_TEST(ContactsTest)
#include "contacts_test.moc"
