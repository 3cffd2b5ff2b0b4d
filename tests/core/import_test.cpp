#include "core/body/body_file.h"
#include "core/body/import/mesh.h"
#include "core/body/urdf.h"
#include "core/store/body_export.h"
#include "core/store/controller.h"
#include "core/store/documents.h"
#include "core/support/units.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStringEncoder>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class ImportTest : public QObject {
    Q_OBJECT

    static constexpr const char* kPlanar = R"(<mujoco model="planar">
  <compiler settotalmass="9"/>
  <default>
    <joint damping="2" axis="0 1 0" range="-30 60"/><geom type="capsule" size="0.04 0.3"/>
    <motor ctrlrange="-0.5 0.5"/>
    <default class="thin"><geom size="0.02"/><joint stiffness="7"/></default>
  </default>
  <worldbody>
    <geom type="plane" size="1 1 1"/>
    <body name="torso" pos="0 0 1">
      <joint name="x" type="slide" axis="1 0 0"/><joint name="z" type="slide" axis="0 0 1"/><joint name="pitch"/>
      <geom name="torso" fromto="-0.4 0 0 0.4 0 0"/>
      <body name="leg" pos="0.4 0 0" euler="0 0 90" childclass="thin">
        <joint name="a"/><joint name="b" axis="1 0 0"/><joint name="c" axis="0 0 1" pos="0 0 -0.1"/>
        <geom name="leg" pos="0 0 -0.3"/>
      </body>
    </body>
  </worldbody>
  <actuator><motor joint="a" gear="100"/><motor joint="b" gear="40"/></actuator>
</mujoco>)";

    Scratch m_scratch;

    static QString caseText(const QString& name) { return readAll(SOURCE_DIR "/tests/cases/" + name); }
    static std::shared_ptr<const Body> loadCase(const std::string& name)
    {
        return loadBody(SOURCE_DIR "/tests/cases/" + name);
    }
    std::shared_ptr<const Body> load(const QString& name, const QString& text) const
    {
        return loadBody(m_scratch.write(name, text.toUtf8()).toStdString());
    }
    static QString notesOf(const Body& body)
    {
        QString all;
        for (const std::string& note : body.notes)
            all += QString::fromStdString(note) + "\n";
        return all;
    }
    std::shared_ptr<const Body> withMesh(const QString& name, const QByteArray& mesh) const
    {
        m_scratch.write(name, mesh);
        return load("meshed.urdf", caseText("mesh-toe.urdf").replace("toe.stl", name));
    }

    /// A box of 10 × 20 × 40 cm.
    static QByteArray boxObj()
    {
        QByteArray text;
        for (int corner = 0; corner < 8; ++corner)
            text += QString("v %1 %2 %3\n")
                        .arg(0.1 * (corner & 1))
                        .arg(0.1 * (corner & 2))
                        .arg(0.1 * (corner & 4))
                        .toUtf8();
        return text + "f 1 2 4 3\nf 5 6 8 7\nf 1 2 6 5\nf 3 4 8 7\n";
    }

private slots:
    void aPrimitiveIsFittedToItsOwnOutline()
    {
        const Eigen::Isometry3d pose(Eigen::Translation3d(1, 2, 3) *
                                     Eigen::AngleAxisd(0.6, Eigen::Vector3d::UnitY()));
        for (const Shape shape : {Shape::Cylinder, Shape::Capsule}) {
            Eigen::Matrix3Xd points(3, 24 * 14);
            for (int index = 0; index < points.cols(); ++index) {
                const int ring = index / 24;
                const double around = toRadians(15 * (index % 24));
                const double up = shape == Shape::Capsule ? toRadians(15 * (ring % 7)) : 0;
                points.col(index) = pose * Eigen::Vector3d(0.1 * std::cos(up) * std::cos(around),
                                                           0.1 * std::cos(up) * std::sin(around),
                                                           (ring < 7 ? 1 : -1) * (0.25 + 0.1 * std::sin(up)));
            }
            const Robot::Geom fitted = fitPrimitive(points);
            QCOMPARE(fitted.solid.shape, shape);
            VERIFY_NEAR(fitted.solid.radius, 0.1, 0.002);
            VERIFY_NEAR(fitted.solid.length, 0.5, 0.004);
            VERIFY_NEAR((fitted.pose.translation() - pose.translation()).norm(), 0, 1e-6);
        }
    }

    void meshesAreFoundScaledAndFitted()
    {
        VERIFY_CONTAINS(notesOf(*loadCase("mesh-toe.urdf")), "collision mesh: leg");
        QVERIFY(QDir(m_scratch.path("")).mkpath("checkout/meshes") &&
                QDir(m_scratch.path("")).mkpath("checkout/urdf"));
        m_scratch.write("checkout/meshes/leg.OBJ", boxObj());
        const auto body =
            load("checkout/urdf/r.urdf",
                 caseText("mesh-toe.urdf")
                     .replace("toe.stl\"", "package://r_description/meshes/leg.OBJ\" scale=\"1 -1 0.5\""));
        QVERIFY(body->parts[1].solid.size.isApprox(Eigen::Vector3d(0.1, 0.2, 0.2), 1e-6));
        VERIFY_NEAR(body->parts[1].pose.translation().y(), -0.1, 1e-6);
        VERIFY_NEAR(body->mass(), 3, 1e-9);
    }

    void aColladaMeshKeepsItsUnitAndItsAxes()
    {
        const auto body = withMesh("box.dae", caseText("box.dae").toUtf8());
        QVERIFY(body->parts[1].solid.size.isApprox(Eigen::Vector3d(0.1, 0.2, 0.4), 1e-6));
    }

    void aMissingMeshBecomesTheBoxWithItsInertia()
    {
        const auto body = load("lost.urdf", caseText("mesh-toe.urdf").replace("toe.stl", "lost.stl"));
        VERIFY_CONTAINS(notesOf(*body), "fitted a box to its link's inertia: leg");
        VERIFY_NEAR(body->parts[1].solid.size.x(), std::sqrt(6 * 0.01), 1e-6);
    }

    void hugeAndBrokenMeshesAreRefusedWithTheirLine()
    {
        const auto refusal = [&](const char* name, const QByteArray& mesh) {
            return inputErrorOf([&] { withMesh(name, mesh); });
        };
        VERIFY_CONTAINS(refusal("a.stl", ""), "meshed.urdf:8: <mesh>: the mesh");
        VERIFY_CONTAINS(refusal("a.stl", QByteArray(200, '\xff')), "is broken");
        VERIFY_CONTAINS(refusal("a.stl", QByteArray(50'000'001, ' ')), "limit of 50 MB");
        VERIFY_CONTAINS(refusal("a.obj", boxObj().replace("v 0 0 0\n", "v nan 0 0\n")), "not a number");
        VERIFY_CONTAINS(refusal("a.obj", boxObj().replace("0.4", "400")), "millimetres");
        VERIFY_CONTAINS(
            refusal("a.dae", R"(<COLLADA><node id="n"><instance_node url="#n"/></node></COLLADA>)"),
            "contain themselves");
        VERIFY_CONTAINS(refusal("a.dae", caseText("box.dae").replace("count=\"24", "count=\"9").toUtf8()),
                        "past the end");
        VERIFY_CONTAINS(refusal("a.fbx", "x"), "STL, OBJ or DAE");
    }

    void nothingIsMisreadInSilence()
    {
        const auto upright = loadCase("y-up.urdf");
        QVERIFY(upright->parts[1].pose.translation().z() < upright->links[0].centre.z() - 0.1);
        VERIFY_CONTAINS(notesOf(*loadCase("effort-minus-one.urdf")), "no usable effort: hip");
        VERIFY_CONTAINS(notesOf(*loadCase("contact-friction.urdf")), "lateral_friction");
        const auto placeholder = loadCase("placeholder-inertia.urdf");
        VERIFY_CONTAINS(notesOf(*placeholder), "far too large");
        VERIFY_NEAR(placeholder->links[0].inertia(2, 2), 2 * (0.16 + 0.04) / 12, 1e-8);
        VERIFY_CONTAINS(
            notesOf(*load("flat.urdf", caseText("no-bounds.urdf").replace("izz=\"0.01", "izz=\"0.03"))),
            "impossible: leg, trunk");
    }

    void filesAsPeopleWriteThemLoad()
    {
        QCOMPARE(loadCase("no-bounds.urdf")->motors.size(), 1U);
        VERIFY_NEAR(loadCase("mass-only.urdf")->mass(), 3, 1e-9);
        const auto ball = loadCase("ball-joint.urdf");
        QCOMPARE(ball->motors.size(), 3U);
        VERIFY_NEAR(ball->mass(), 3, 1e-9);

        const QString plain = caseText("half-way.urdf");
        const std::string source = loadCase("half-way.urdf")->source;
        QCOMPARE(load("spaced.urdf", QString(plain).replace("\"0.2 0 0\"", "\" 0.2\t0\r\n  0 \""))->source,
                 source);
        for (const auto encoding : {QStringEncoder::Utf16LE, QStringEncoder::Utf16BE}) {
            const QByteArray wide = QStringEncoder(encoding, QStringEncoder::Flag::WriteBom)(plain);
            QCOMPARE(loadBody(m_scratch.write("wide.urdf", wide).toStdString())->source, source);
        }
        VERIFY_CONTAINS(inputErrorOf([&] { load("empty.urdf", ""); }), "empty.urdf:1: is empty");
    }

    void aQuadrupedStandsCrouchedOnItsFourFeet()
    {
        const Experiment experiment = ExperimentRequest{loadCase("dog.urdf"), {{"seconds", "2"}}}.resolve();
        const Body& body = *experiment.body;
        VERIFY_NEAR(toDegrees(body.axes[1].sourceOffset), -88, 2);
        const auto held = recordTrial(experiment, experiment.randomGenome(1), {.drive = Drive::Hold});
        const int last = held->frameCount() - 1;
        QVERIFY(last * held->step() > 1.9 && held->linkPose(last, 0)(2, 2) > 0.999);
        VERIFY_NEAR(held->trackedPosition(last).z(), held->trackedPosition(0).z(), 0.01);
        for (const Sensor& sensor : body.sensors)
            QVERIFY(sensor.kind != SensorKind::Touch || held->touching(last, sensor.part));
    }

    void theUserCanSetTheStanceAndTheAxes()
    {
        m_scratch.write("dog.urdf", caseText("dog.urdf").toUtf8());
        const QString head = "format = 1\nimport = \"dog.urdf\"\n";
        const auto body =
            load("tall.toml", head + "[stance]\nfl_knee = -50\n\"*_knee\" = -60\n\"*hip\" = 30");
        VERIFY_NEAR(body->axes[1].sourceOffset, toRadians(-50), 1e-9);
        VERIFY_NEAR(body->axes[3].sourceOffset, toRadians(-60), 1e-9);
        VERIFY_NEAR(body->links[2].anchor.x() - body->links[1].anchor.x(), -0.2 * std::sin(toRadians(30)),
                    1e-7);
        VERIFY_NEAR(load("turned.toml", head + "forward = \"-x\"")->links[1].anchor.x(), -0.18, 1e-7);
        VERIFY_CONTAINS(inputErrorOf([&] { load("bad.toml", head + "stance.fl_kne = 1"); }), "fl_knee");
        VERIFY_CONTAINS(inputErrorOf([&] { load("bad.toml", head + "stance.fl_knee = 0"); }), "bad.toml:3");
    }

    void theControllerSpeaksInTheImportedFilesTerms()
    {
        const Experiment experiment =
            ExperimentRequest{parseBody(loadCase("half-way.urdf")->source, "stored")}.resolve();
        std::ostringstream text;
        writeController(text, experiment, experiment.randomGenome(1));
        const QJsonObject knee =
            QJsonDocument::fromJson(text.str().c_str())["motors"].toArray()[1].toObject();
        QCOMPARE(knee["source_joint"].toString(), "knee");
        VERIFY_NEAR(knee["low"].toDouble() + knee["offset"].toDouble(), -2, 1e-8);
        VERIFY_NEAR(knee["high"].toDouble() + knee["offset"].toDouble(), -1, 1e-8);
    }

    void mjcfHasClassesDegreesAndSeveralJointsOnABody()
    {
        const auto body = load("planar.xml", kPlanar);
        VERIFY_CONTAINS(notesOf(*body), "planar or other joints: pitch, x, z");
        VERIFY_NEAR(body->mass(), 9, 1e-7);
        QVERIFY(body->axes.size() == 3 && body->motors.size() == 2 && body->links[1].axisCount == 2);
        VERIFY_NEAR(body->parts[0].solid.length, 0.8, 1e-9);
        QVERIFY(body->parts.back().solid.radius == 0.02 && body->parts.back().solid.length == 0.6);
        const JointAxis& first = body->axes[0];
        QVERIFY(first.direction.isApprox(-Eigen::Vector3d::UnitX()) && first.stiffness == 7 &&
                first.damping == 2);
        VERIFY_NEAR(first.high, toRadians(60), 1e-9);
        QCOMPARE(first.torque.value_or(0), 50.0);
        VERIFY_NEAR(body->links[1].anchor.z() - body->links[2].anchor.z(), 0.1, 1e-7);
        QCOMPARE(loadCase("two-parts.xml")->motors.size(), 1U);

        const auto keyed = load(
            "keyed.xml", QString(kPlanar).replace(
                             "<actuator>", R"(<keyframe><key qpos="0 0 0 0.5 0 0"/></keyframe><actuator>)"));
        VERIFY_NEAR(keyed->axes[0].sourceOffset, 0.5, 1e-9);
        VERIFY_CONTAINS(
            inputErrorOf([&] { load("loop.xml", R"(<mujoco><include file="loop.xml"/></mujoco>)"); }),
            "a second time");
    }

    void ourOwnMjcfComesBackAsTheSameBody()
    {
        std::vector<std::string> names = namedBodies();
        names.emplace_back(SOURCE_DIR "/tests/cases/dog.urdf");
        for (const std::string& name : names) {
            const auto body = loadBody(name);
            saveBody(body, m_scratch.file("own.xml"), Overwrite::Yes);
            const auto back = loadBody(m_scratch.file("own.xml"));
            QVERIFY2(back->motors == body->motors && back->sensors.size() == body->sensors.size(),
                     name.c_str());
            QCOMPARE(back->pd.has_value(), body->pd.has_value());
            for (size_t index = 0; index < body->sensors.size(); ++index)
                QCOMPARE(back->sensors[index].description, body->sensors[index].description);
            for (size_t index = 0; index < body->links.size(); ++index)
                QVERIFY(back->links[index].inertia.isApprox(body->links[index].inertia, 1e-5) &&
                        (back->links[index].centre - body->links[index].centre).norm() < 1e-6);
            for (size_t index = 0; index < body->axes.size(); ++index)
                VERIFY_NEAR(back->axes[index].halfRange(), body->axes[index].halfRange(), 1e-8);
        }
    }

    void everyMovingLinkOfExportedUrdfHasMass()
    {
        std::ostringstream text;
        writeUrdf(text, *loadBody("quadruped"), 40, 4);
        const QString urdf = QString::fromStdString(text.str());
        QVERIFY(urdf.contains("(cross)"));
        QCOMPARE(urdf.count("<mass "), urdf.count("<link "));
    }

    void damagedFilesLoadOrAreRefusedByName()
    {
        int refused = 0;
        for (int seed = 0; seed < 300; ++seed) {
            const std::string text =
                damagedText(seed % 2 ? kPlanar : caseText("dog.urdf").toStdString(), seed);
            const QString error = inputErrorOf([&] { load("damaged.xml", text.c_str()); });
            refused += error.contains("damaged.xml:");
            QVERIFY2(error.contains("damaged.xml:") || error.contains("no InputError"), qPrintable(error));
        }
        QVERIFY(refused > 50 && refused < 300);
    }
};

ZOO_TEST(ImportTest)
#include "import_test.moc"
