// Joints' passive springs and dampers, and motors' speed limits, in both engines.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/physics/engines.h"
#include "tests/core/lockstep.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class SpringsTest : public QObject {
    Q_OBJECT

    static constexpr double kArmInertia = 0.4 * 2 * 0.3 * 0.3; // kg·m²

    /// Two like balls in free fall, which turn about the line through their centres.
    static Body twoBalls()
    {
        return *parseBody(R"(format = 1
            name = "dumbbell"
            part = [{ name = "one", shape = "sphere", radius = 0.3, mass = 2 },
                    { name = "other", parent = "one", shape = "sphere", radius = 0.3, mass = 2, direction = "forward", joint = { axis = "forward", range = [-150, 150] } }])",
                          "dumbbell");
    }

    /// The joint's angle after each millisecond, with its motor aimed at `target`, and limp from `limpAt`.
    static std::vector<double> swing(const Body& body, float target, int limpAt, int steps,
                                     double torque = 40)
    {
        QFETCH_GLOBAL(QString, engine);
        const WorldSettings world{.step = 1e-3, .motorTorque = torque, .motorGain = 20};
        const auto physics = makePhysics(engine.toStdString(), std::make_shared<const Body>(body), world);
        physics->reset(std::vector(physics->lanes(), Start{.height = 1}));
        std::vector<double> angles;
        for (int step = 0; step < steps; ++step) {
            if (step == limpAt)
                physics->injure(0, Slacken{0});
            physics->step(LaneArray::Constant(1, physics->lanes(), target));
            angles.push_back(physics->readings().angles(0, 0));
        }
        return angles;
    }

private slots:
    void initTestCase_data()
    {
        QTest::addColumn<QString>("engine");
        QTest::newRow("ode") << "ode";
        QTest::newRow("batch") << "batch";
    }

    void aSpringAndDamperRingAsTheTextbookSays()
    {
        Body body = twoBalls();
        const double stiffness = body.axes[0].stiffness = 1;
        const double damping = body.axes[0].damping = 0.04;
        const double inertia = kArmInertia / 2; // Both balls turn.
        const double decay = damping / (2 * inertia);
        const double rate = std::sqrt(stiffness / inertia - decay * decay);
        const std::vector<double> angles = swing(body, 1, 1000, 3000);
        for (int step = 1000; step < 3000; step += 50) {
            const double time = (step - 999) * 1e-3;
            const double expected =
                std::exp(-decay * time) * (std::cos(rate * time) + decay / rate * std::sin(rate * time));
            VERIFY_NEAR(angles[step], expected, 0.015); // An implicit step damps a little itself.
        }
    }

    void aSpringHoldsAWeakMotorBack()
    {
        Body body = twoBalls();
        body.axes[0].stiffness = 8;
        body.axes[0].damping = 1;
        VERIFY_NEAR(swing(body, 2, -1, 1500, /*torque=*/4).back(), 0.5, 1e-3);
    }

    void aVeryStiffSpringIsStable()
    {
        Body body = twoBalls();
        body.axes[0].stiffness = 1e7;
        VERIFY_NEAR(swing(body, 2, -1, 200).back(), 0, 1e-4);
    }

    void aMotorKeepsToItsSpeedLimit()
    {
        for (const std::optional<PdMotors> pd : {std::optional<PdMotors>(), {{20, 1}}}) {
            Body body = twoBalls();
            body.pd = pd;
            const auto fastest = [&] {
                const std::vector<double> angles = swing(body, 2, -1, 400);
                double most = 0;
                for (size_t step = 1; step < angles.size(); ++step)
                    most = std::max(most, (angles[step] - angles[step - 1]) / 1e-3);
                return most;
            };
            QVERIFY(fastest() > 10);
            body.axes[0].speed = 3;
            VERIFY_NEAR(fastest(), 3, 0.01);
        }
    }

    void theEnginesAgree()
    {
        QFETCH_GLOBAL(QString, engine);
        std::vector<double> errors;
        for (int seed = 0; seed < 6; ++seed) {
            Body body = *parseBody(randomBodyText(seed + (engine == "ode" ? 0 : 6)), "random");
            for (int index = 0; JointAxis& axis : body.axes) {
                axis.stiffness = std::array{0, 5, 2000}[++index % 3];
                axis.damping = index % 2 == 0 ? 0 : 0.5;
                axis.speed = 1 + index % 4;
            }
            Experiment experiment{std::make_shared<const Body>(body), Settings()};
            experiment.settings.set("falls", "allow");
            const Genome genome = seededGenome(experiment, seed);
            for (const ComparedStep& step : runInLockstep(experiment, {genome}, 80, {}))
                errors.push_back(step.error);
        }
        qInfo("median %.1e, 99th percentile %.1e", quantile(errors, 0.5), quantile(errors, 0.99));
        QCOMPARE(errors.size(), 480);
        QVERIFY(quantile(errors, 0.99) < 1e-3); // m/s and rad/s
    }
};

ZOO_TEST(SpringsTest)
#include "springs_test.moc"
