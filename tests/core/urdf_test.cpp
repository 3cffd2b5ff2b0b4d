#include "core/body/body_file.h"
#include "core/body/import/import.h"
#include "core/body/urdf.h"
#include "core/store/documents.h"
#include "core/support/units.h"
#include "core/trial/evaluator.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class UrdfTest : public QObject {
    Q_OBJECT

    static constexpr const char* kRobot = R"(<?xml version="1.0"?>
<robot name="r">
  <link name="world"/>
  <joint name="bolt" type="fixed"><parent link="world"/><child link="base"/></joint>
  <link name="base">
    <visual><geometry><mesh filename="nowhere.stl"/></geometry></visual>
    <collision><geometry><box size="0.3 0.2 0.1"/></geometry></collision>
    <inertial><origin xyz="0.05 0 0" rpy="0 0 1.5707963267949"/><mass value="2"/>
      <inertia ixx="0.01" iyy="0.02" izz="0.025" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>
  <link name="imu"/>
  <joint name="mount" type="fixed"><parent link="base"/><child link="imu"/></joint>
  <link name="shin">
    <collision><origin xyz="0 0 -0.1"/><geometry><cylinder radius="0.02" length="0.2"/></geometry></collision>
    <inertial><origin xyz="0 0 -0.1"/><mass value="0.2"/><inertia ixx="0" iyy="0" izz="0" ixy="0" ixz="0" iyz="0"/></inertial>
  </link>
  <joint name="knee" type="revolute"><parent link="base"/><child link="shin"/><origin xyz="0.1 0 0"/>
    <axis xyz="0 1 0"/><limit lower="0.5" upper="1.5" effort="3" velocity="2"/></joint>
  <link name="wheel"><collision><geometry><sphere radius="0.05"/></geometry></collision></link>
  <joint name="axle" type="continuous"><parent link="base"/><child link="wheel"/><axis xyz="0 1 0"/></joint>
  <gazebo/>
</robot>)";

    static std::shared_ptr<const Body> imported(const QString& old = "", const QString& replacement = "")
    {
        return importRobot(QString(kRobot).replace(old, replacement).toStdString(), "r.urdf");
    }

    static void verifyRoundTrip(const Body& body)
    {
        std::ostringstream urdf;
        writeUrdf(urdf, body, 40, 4);
        const std::shared_ptr<const Body> back = importRobot(urdf.str(), "out.urdf");
        QVERIFY(back->parts.size() == body.parts.size() && back->links.size() == body.links.size());
        QCOMPARE(back->motors, body.motors);
        for (size_t index = 0; index < body.parts.size(); ++index) {
            const Part& part = body.parts[index];
            QVERIFY(back->parts[index].name == part.name &&
                    back->parts[index].solid.shape == part.solid.shape);
            VERIFY_NEAR(back->parts[index].mass / part.mass, 1, 1e-8);
            VERIFY_NEAR((back->parts[index].pose.translation() - part.pose.translation()).norm(), 0, 1e-6);
        }
        for (size_t index = 0; index < body.links.size(); ++index)
            QVERIFY(back->links[index].inertia.isApprox(body.links[index].inertia, 1e-5) &&
                    back->links[index].axisCount == body.links[index].axisCount &&
                    (index == 0 || (back->links[index].anchor - body.links[index].anchor).norm() < 1e-6));
        for (size_t index = 0; index < body.axes.size(); ++index)
            VERIFY_NEAR(std::abs(back->axes[index].low - body.axes[index].low) +
                            std::abs(back->axes[index].high - body.axes[index].high) +
                            (back->axes[index].direction - body.axes[index].direction).norm(),
                        0, 1e-6);
    }

private slots:
    void aRobotKeepsWhatItGivesAndListsWhatIsDroppedOrAssumed()
    {
        const std::shared_ptr<const Body> body = imported();
        QVERIFY(body->parts.size() == 3 && body->motors.size() == 2);
        VERIFY_NEAR(body->bounds().min().z(), 0, 1e-12);
        VERIFY_NEAR(body->links[0].centre.x(), 0.05, 1e-9);
        QVERIFY(body->links[0].inertia.isApprox(
            Eigen::Vector3d(0.02, 0.01, 0.025).asDiagonal().toDenseMatrix(), 1e-8));
        VERIFY_NEAR(body->links[1].centre.x(), 0.1 - 0.1 * std::sin(1),
                    1e-7); // At rest, half way between its limits.
        VERIFY_NEAR(body->axes[0].high, 0.5, 1e-9);
        VERIFY_NEAR(body->axes[1].high, toRadians(150), 1e-9);
        const Settings settings = ExperimentRequest{body}.resolve().settings;
        QVERIFY(settings.motorTorque == 3);
        VERIFY_NEAR(body->axes[0].speed.value_or(0), 2, 1e-8);

        QString notes;
        for (const std::string& note : body->notes)
            notes += note.c_str();
        for (const char* part :
             {"freely: world", "looks: base", "shape: imu", "impossible: shin", "knee at 57.3°",
              "endlessly: axle", "robot's: wheel", "effort: axle", "<gazebo>"})
            VERIFY_CONTAINS(notes, part);
        QCOMPARE(imported("cylinder", "capsule")->parts[1].solid.shape, Shape::Capsule);
        QCOMPARE(imported("\n", "\r\n")->source, body->source);
        QCOMPARE(imported("<?xml", QString(QChar(0xfeff)) + "<?xml")->source, body->source);
    }

    void whatCannotBeSimulatedIsNamedWithItsFix()
    {
        const auto refusal = [](const char* old, const char* replacement) {
            return inputErrorOf([&] { imported(old, replacement); });
        };
        VERIFY_CONTAINS(refusal("revolute", "prismatic"), "r.urdf:17: joint \"knee\": slides");
        VERIFY_CONTAINS(refusal("0.3 0.2", "${length} 0.2"), "r.urdf:7: <box>: this is xacro");
        VERIFY_CONTAINS(refusal("<gazebo/>", "<xacro:leg/>"), "xacro FILE");
        VERIFY_CONTAINS(refusal("value=\"0.2\"", "value=\"0,2\""), "r.urdf:15: <mass>: has value");
        VERIFY_CONTAINS(refusal("</robot>", ""), "not valid XML");
        VERIFY_CONTAINS(
            refusal("<gazebo/>",
                    R"(<joint name="j" type="fixed"><parent link="shin"/><child link="wheel"/></joint>)"),
            "two joints");
    }

    void namedBodiesSurviveARoundTrip()
    {
        for (const std::string& name : namedBodies())
            verifyRoundTrip(*loadBody(name));
        verifyRoundTrip(*imported());
    }

    void randomBodiesSurviveARoundTripAndSimulate()
    {
        for (int seed = 1; seed <= 25; ++seed) {
            const std::shared_ptr<const Body> body = parseBody(randomBodyText(seed, 2 + seed % 9), "random");
            verifyRoundTrip(*body);
            std::ostringstream urdf;
            writeUrdf(urdf, *body, 40, 4);
            const Experiment experiment = ExperimentRequest{
                parseBody(importRobot(urdf.str(), "out.urdf")->source, "saved"),
                {{"falls", "allow"}}}.resolve();
            const Genome genome = experiment.randomGenome(seed);
            const Trial trial{genome};
            for (const char* engine : {"batch", "ode"})
                QCOMPARE(Evaluator(experiment, engine, 1).evaluate({&trial, 1}, 40).front().steps, 40);
        }
    }
};

ZOO_TEST(UrdfTest)
#include "urdf_test.moc"
