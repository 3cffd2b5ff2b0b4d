#include "core/body/body_file.h"
#include "core/support/units.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <ode/ode.h>

#include <set>

using namespace zoo;
using namespace zoo::testing;

class BodyTest : public QObject {
    Q_OBJECT

    static constexpr const char* kPlain = R"(format = 1
name = "plain"
[[part]]
name = "hub"
shape = "sphere"
radius = 0.2
mass = 1
[[part]]
name = "leg"
parent = "hub"
shape = "capsule"
radius = 0.1
length = 0.5
mass = 2
direction = "forward left"
joint = { plane = "limb" }
mirror = "left-right"
[sensors]
touch = ["leg"]
)";

    static const Part& part(const Body& body, const std::string& name)
    {
        return body.parts.at(std::ranges::find(body.parts, name, &Part::name) - body.parts.begin());
    }

    /// How many joints turn in each plane: transverse, sagittal, frontal, and a diagonal limb's own.
    static std::array<int, 4> planes(const Body& body)
    {
        std::array<int, 4> counts{};
        for (const JointAxis& axis : body.axes) {
            int along = 0;
            ++counts[axis.direction.cwiseAbs().maxCoeff(&along) > 0.999 ? along : 3];
        }
        return counts;
    }

private slots:
    void theTenAreBuiltFromThePapersParts()
    {
        const std::vector<std::array<int, 4>> stated = {
            {4, 0, 4, 0}, {4, 0, 4, 0}, {0, 0, 0, 8}, {4, 0, 4, 0}, {0, 8, 0, 0},
            {0, 8, 0, 0}, {0, 8, 0, 0}, {0, 4, 0, 4}, {0, 4, 0, 4}, {2, 6, 0, 0}};
        std::set<std::vector<double>> outlines;
        for (int number = 1; number <= 10; ++number) {
            const auto body = loadBody("agent-" + std::to_string(number));
            QCOMPARE(body->sensorCount(SensorKind::Touch), 4);
            QCOMPARE(body->sensorCount(SensorKind::Angle), 4);
            QCOMPARE(body->motors.size(), 8);
            QCOMPARE(body->links.size(), 9);
            QVERIFY(planes(*body) == stated[number - 1]);
            for (const JointAxis& axis : body->axes)
                QVERIFY(axis.low == toRadians(-45) && axis.high == toRadians(45));
            bool drums = false;
            for (const Part& piece : body->parts) {
                const std::tuple size{piece.solid.shape, piece.solid.radius, piece.solid.length};
                const bool drum = size == std::tuple{Shape::Cylinder, 0.2, 0.4};
                QVERIFY(drum || size == std::tuple(Shape::Cylinder, 0.1, 0.5) ||
                        size == std::tuple(Shape::Sphere, 0.2, 0.0));
                QCOMPARE(piece.mass, 1.0);
                drums |= drum;
            }
            QCOMPARE(drums, number == 5 || number == 7 || number == 10);
            QCOMPARE(body->mass() >= 25, number == 5 || number == 7);
            const Eigen::Vector3d size = body->bounds().sizes();
            outlines.insert({size.x(), size.y(), size.z(), body->mass()});
        }
        QCOMPARE(outlines.size(), 10);
    }

    void mirroredCopiesAreReflectionsWithMirroredJoints()
    {
        const auto body = loadBody("agent-3");
        const Eigen::Vector3d foot = part(*body, "front left foot").pose.translation();
        QVERIFY(foot.isApprox(Eigen::Vector3d(0.7 / std::sqrt(2), 0.7 / std::sqrt(2), 0.2)));
        QVERIFY(part(*body, "back right foot")
                    .pose.translation()
                    .isApprox(foot.cwiseProduct(Eigen::Vector3d(-1, -1, 1))));
        // The same angle at every hip moves every knee the same way: down.
        for (const JointAxis& hip : body->axes)
            if (hip.name.ends_with("thigh"))
                QVERIFY(hip.direction.cross(body->links[hip.link].centre - body->links[hip.link].anchor).z() <
                        -0.5);
    }

    void lengtheningAPartMovesAllThatHangsFromIt()
    {
        const QString longer = QString::fromStdString(loadBody("agent-2")->source)
                                   .replace("name = \"thigh\"", "name = \"thigh\"\nlength = 0.9");
        VERIFY_NEAR(part(*parseBody(longer.toStdString(), "x"), "front left foot").pose.translation().y(),
                    1.1, 1e-12);
    }

    void inertiasAgreeWithOdesOwn()
    {
        for (int seed = 0; seed < 20; ++seed) {
            const auto body = parseBody(randomBodyText(seed), "random");
            std::vector<dMass> links(body->links.size());
            for (const Part& piece : body->parts) {
                const Solid& solid = piece.solid;
                QVERIFY(piece.pose.linear().isUnitary() && piece.pose.linear().determinant() > 0);
                dMass mass;
                if (solid.shape == Shape::Box)
                    mass.setBoxTotal(piece.mass, solid.size.x(), solid.size.y(), solid.size.z());
                else if (solid.shape == Shape::Sphere)
                    mass.setSphereTotal(piece.mass, solid.radius);
                else
                    (solid.shape == Shape::Capsule ? dMassSetCapsuleTotal : dMassSetCylinderTotal)(
                        &mass, piece.mass, 3, solid.radius, solid.length);
                const Eigen::Matrix<double, 3, 4, Eigen::RowMajor> turn = piece.pose.affine();
                const Eigen::Vector3d arm = piece.pose.translation() - body->links[piece.link].centre;
                mass.rotate(turn.data());
                mass.translate(arm.x(), arm.y(), arm.z());
                links[piece.link].add(&mass);
            }
            for (size_t link = 0; link < links.size(); ++link) {
                QVERIFY(Eigen::Vector3d(links[link].c).norm() < 1e-12);
                QVERIFY((Eigen::Matrix<double, 3, 4, Eigen::RowMajor>(links[link].I)
                             .leftCols<3>()
                             .isApprox(body->links[link].inertia)));
            }
            VERIFY_NEAR(body->bounds().min().z(), 0, 1e-12);
        }
    }

    void aFileReadsTheSameHoweverItWasSaved()
    {
        const auto clean = parseBody(kPlain, "x");
        for (const QByteArray& text :
             {QByteArray(kPlain).replace("\n", "\r\n"), "\xEF\xBB\xBF" + QByteArray(kPlain),
              QByteArray(kPlain).toUpper(), QByteArray(kPlain).replace(" = ", "\t=\t"),
              QByteArray(kPlain).trimmed()}) {
            const auto body = parseBody(text.toStdString(), "x");
            QCOMPARE(body->mass(), 5.0);
            QCOMPARE(body->sensors.size(), 2);
            QVERIFY(body->links[2].inertia == clean->links[2].inertia);
        }
    }

    void aMistakeIsNamedWithItsLineAndFix_data()
    {
        QTest::addColumn<QString>("before");
        QTest::addColumn<QString>("after");
        QTest::addColumn<QString>("place");
        QTest::addColumn<QString>("fix");
        const auto row = [](const char* name, const char* before, const char* after, const char* place,
                            const char* fix) { QTest::newRow(name) << before << after << place << fix; };
        row("misspelt key", "length", "lenght", "b.toml:13: lenght", "Did you mean \"length\"?");
        row("zero mass", "mass = 2", "mass = 0", "b.toml:14: part \"leg\": mass is 0", "Give a number from");
        row("not a number", "radius = 0.1", "radius = nan", "b.toml:12: part \"leg\": radius is nan",
            "Give a number");
        row("infinite", "length = 0.5", "length = inf", "b.toml:13", "Give a number");
        row("with a unit", "mass = 2", "mass = \"2 kg\"", "b.toml:14", "without quotes or unit");
        row("decimal comma", "0.5", "0,5", "b.toml:13", "a point in numbers");
        row("own parent", "parent = \"hub\"", "parent = \"leg\"",
            "b.toml:10: part \"leg\": parent leads round a loop", "A body is a tree");
        row("loop through the root", "radius = 0.2", "parent = \"leg\"\nradius = 0.2",
            "b.toml:6: part \"hub\": parent would close a loop", "Remove");
        row("unknown parent", "parent = \"hub\"", "parent = \"hib\"", "b.toml:10", "Did you mean \"hub\"?");
        row("no parent", "parent = \"hub\"", "", "b.toml:8", "parent = \"hub\"");
        row("no shape", "shape = \"capsule\"", "", "b.toml:8: part \"leg\": shape is missing", "Add it");
        row("newer format", "format = 1", "format = 2", "b.toml:1", "Install a newer version");
        row("unknown word", "forward left", "forward lft", "b.toml:15", "Did you mean \"left\"?");
        row("on the mirror", "forward left", "forward", "b.toml:8", "to one side");
        row("skew axes", "{ plane = \"limb\" }", "[{ plane = \"limb\" }, { plane = \"sagittal\" }]",
            "b.toml:16", "right angles");
        row("stops past the rest pose", "\"limb\"", "\"limb\", range = [10, 40]", "b.toml:16",
            "from -150 to 0 degrees");
        row("angle of a weld", "touch = [\"leg\"]", "angle = [\"hub\"]", "b.toml:19",
            "the part that the joint turns");
        row("twice the same name", "name = \"hub\"", "name = \"hub\"\nNAME = \"x\"",
            "b.toml:", "given twice");
        row("too many links", "mass = 2", "mass = 2\nrepeat = 24", "b.toml:8", "limit of 48 moving links");
        row("too many parts", "mass = 2", "mass = 2\nrepeat = 600", "b.toml:8", "limit of 1024 parts");
    }

    void aMistakeIsNamedWithItsLineAndFix()
    {
        QFETCH(QString, before);
        QFETCH(QString, after);
        QFETCH(QString, place);
        QFETCH(QString, fix);
        const QString message =
            inputErrorOf([&] { parseBody(QString(kPlain).replace(before, after).toStdString(), "b.toml"); });
        VERIFY_CONTAINS(message, place);
        VERIFY_CONTAINS(message, fix);
    }

    void aDamagedFileGivesABodyOrAnError()
    {
        std::mt19937 random(1);
        int refused = 0;
        for (int attempt = 0; attempt < 1500; ++attempt) {
            std::string text = loadBody("agent-" + std::to_string(1 + attempt % 10))->source;
            const size_t place = random() % text.size();
            if (attempt % 3 == 0)
                text.resize(place);
            else
                text[place] = "0-\"[]\n#x.="[random() % 10];
            refused += inputErrorOf([&] { parseBody(text, "b.toml"); }).startsWith("b.toml:") ? 1 : 0;
        }
        QVERIFY(refused > 500); // Anything but an InputError would have failed the test.
    }
};

ZOO_TEST(BodyTest)
#include "body_test.moc"
