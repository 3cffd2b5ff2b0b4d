#include "core/body/body_file.h"
#include "core/support/units.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class JointKeysTest : public QObject {
    Q_OBJECT

    static JointAxis axisWith(const std::string& keys)
    {
        const std::string text = R"(format = 1
name = "pendulum"
template.ball = { shape = "sphere", radius = 0.1, mass = 1 }
part = [{ name = "hub", like = "ball" },
        { name = "arm", like = "ball", parent = "hub", joint = { plane = "sagittal", )" +
                                 keys + " } }]";
        return parseBody(text, "pendulum.toml")->axes[0];
    }

private slots:
    void aJointTakesASpringADamperAndASpeedLimit()
    {
        const JointAxis axis = axisWith("stiffness = 3, damping = 0.5, speed = 180");
        QCOMPARE(axis.stiffness, 3.0);
        QCOMPARE(axis.damping, 0.5);
        QCOMPARE(axis.speed.value_or(0), std::numbers::pi);
        VERIFY_CONTAINS(inputErrorOf([] { axisWith("stiffness = -1"); }), "N·m/rad");
        VERIFY_CONTAINS(inputErrorOf([] { axisWith("motor = false, speed = 9"); }), "has no motor");
    }

    void aSweepNarrowsTheBrainsRangeButNotTheStops()
    {
        const JointAxis axis = axisWith("range = [-90, 60], sweep = [-10, 30]");
        QCOMPARE(axis.low, toRadians(-90));
        QCOMPARE(axis.middle(), toRadians(10));
        QCOMPARE(axis.halfRange(), toRadians(20));
        VERIFY_CONTAINS(inputErrorOf([] { axisWith("sweep = [-10, 50]"); }), "past the joint's stops");
    }
};

ZOO_TEST(JointKeysTest)
#include "joint_keys_test.moc"
