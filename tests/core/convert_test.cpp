// That MuJoCo itself loads these files is checked by tests/bench, which alone may use it.

#include "core/body/body_file.h"
#include "core/body/mjcf.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QXmlStreamReader>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class ConvertTest : public QObject {
    Q_OBJECT

    using Elements = QMap<QString, QList<QXmlStreamAttributes>>;

    /// By name, in the order of the file. Empty if it is not well formed.
    static Elements mjcfOf(const Body& body)
    {
        std::ostringstream text;
        writeMjcf(text, body,
                  {.step = 0.02,
                   .gravity = 9.81,
                   .friction = 1,
                   .motorTorque = 20,
                   .motorGain = 4,
                   .touchSkin = 0.002});
        QXmlStreamReader reader(QByteArray::fromStdString(text.str()));
        Elements elements;
        while (!reader.atEnd())
            if (reader.readNext() == QXmlStreamReader::StartElement)
                elements[reader.name().toString()].append(reader.attributes());
        return reader.hasError() ? Elements() : elements;
    }

private slots:
    void mjcfHoldsEveryMassStopMotorAndSensor()
    {
        for (const auto& body : {loadBody("agent-7"), parseBody(randomBodyText(2, 16), "random")}) {
            const Elements elements = mjcfOf(*body);
            QCOMPARE(elements["body"].size(), std::ssize(body->links));
            QCOMPARE(elements["position"].size(), std::ssize(body->motors));
            QCOMPARE(elements["contact"].size(), body->sensorCount(SensorKind::Touch));
            QCOMPARE(elements["jointpos"].size(), body->sensorCount(SensorKind::Angle));
            QCOMPARE(elements["position"][0].value("forcerange").toString(), "-20 20");
            QCOMPARE(elements["option"][0].value("timestep").toDouble() * 40, 0.02);
            QCOMPARE(elements["geom"][1].value("gap").toDouble(), 0.002); // The floor, after the defaults.
            double mass = 0;
            for (const QXmlStreamAttributes& geom : elements["geom"])
                mass += geom.value("mass").toDouble();
            VERIFY_NEAR(mass, body->mass(), 1e-9);
            QCOMPARE(elements["joint"].size(), std::ssize(body->axes));
            for (int axis = 0; axis < std::ssize(body->axes); ++axis) {
                const QStringList range = elements["joint"][axis].value("range").toString().split(' ');
                VERIFY_NEAR(range[0].toDouble(), body->axes[axis].low, 1e-9);
                VERIFY_NEAR(range[1].toDouble(), body->axes[axis].high, 1e-9);
            }
        }
    }

    void namesCannotBreakTheXml()
    {
        Body body = *loadBody("agent-3");
        body.name = "<é> & \"co\"";
        QCOMPARE(mjcfOf(body)["mujoco"].value(0).value("model").toString(),
                 QString::fromStdString(body.name));
    }
};

ZOO_TEST(ConvertTest)
#include "convert_test.moc"
