#include "core/dissect/recorded_gait.h"
#include "tests/support/testing.h"

#include <numbers>
#include <random>

using namespace zoo;

class GaitTest : public QObject {
    Q_OBJECT

    /// Eight seconds in which each foot lands at its phase, and one joint swings with the stride.
    static GaitSamples synthetic(double period, double duty, const std::vector<double>& phases)
    {
        constexpr int kCount = 401;
        GaitSamples samples{.step = 0.02,
                            .weight = 100,
                            .contacts = Eigen::ArrayXXf(kCount, phases.size()),
                            .angles = Eigen::ArrayXXf(kCount, 1),
                            .torques = Eigen::ArrayXXf::Constant(kCount, 1, 3),
                            .distance = 4};
        for (int row = 0; row < kCount; ++row) {
            const double strides = (row + 0.5) * samples.step / period;
            samples.angles(row, 0) = 0.5 * std::sin(2 * std::numbers::pi * row * samples.step / period);
            for (int foot = 0; foot < std::ssize(phases); ++foot)
                samples.contacts(row, foot) = std::fmod(strides + 1 - phases[foot], 1) < duty ? 1 : 0;
        }
        return samples;
    }

private slots:
    void knownGaitsAreMeasured_data()
    {
        QTest::addColumn<double>("period");
        QTest::addColumn<double>("duty");
        QTest::addColumn<std::vector<double>>("phases");
        QTest::addColumn<double>("air");
        QTest::newRow("walk") << 1.6 << 0.75 << std::vector{0.0, 0.5, 0.75, 0.25} << 0.0;
        QTest::newRow("flying trot") << 0.8 << 0.4 << std::vector{0.0, 0.5, 0.5, 0.0} << 0.2;
        QTest::newRow("pronk") << 0.4 << 0.3 << std::vector{0.0, 0.0, 0.0, 0.0} << 0.7;
        QTest::newRow("between samples") << 0.73 << 0.6 << std::vector{0.0, 0.33, 0.66} << 0.0;
    }

    void knownGaitsAreMeasured()
    {
        QFETCH(double, period);
        QFETCH(double, duty);
        QFETCH(std::vector<double>, phases);
        QFETCH(double, air);
        const Gait gait = measureGait(synthetic(period, duty, phases));
        VERIFY_NEAR(gait.speed, 0.5, 1e-12);
        VERIFY_NEAR(gait.stridePeriod.value_or(0), period, 0.004); // A fifth of a sample.
        QVERIFY(gait.rhythmicity > 0.95);
        VERIFY_NEAR(gait.airShare, air, 0.01);
        VERIFY_NEAR(std::remainder(gait.strideStart, period), 0, 0.02);
        // The joint turns through 2 rad in each stride, against 3 N·m.
        VERIFY_NEAR(gait.costOfTransport.value_or(0), 8 / period * 2 * 3 / (100 * 4), 0.002);
        for (size_t foot = 0; foot < phases.size(); ++foot) {
            VERIFY_NEAR(gait.feet[foot].dutyFactor, duty, 0.01 / period); // Half a sample in each stride.
            VERIFY_NEAR(std::remainder(gait.feet[foot].phase.value_or(NAN) - phases[foot], 1), 0, 0.02);
        }
    }

    void anyStrideIsFoundAndNotAMultipleOfIt()
    {
        std::mt19937 random(1);
        std::uniform_real_distribution<double> unit;
        for (int attempt = 0; attempt < 100; ++attempt) {
            const double period = 0.2 + 2.5 * unit(random);
            const Gait gait =
                measureGait(synthetic(period, 0.2 + 0.6 * unit(random), {0, unit(random), unit(random)}));
            VERIFY_NEAR(gait.stridePeriod.value_or(0), period, 0.015);
        }
    }

    /// The joint and the landings repeat only every few strides, and the feet bounce.
    void unequalAndNoisyStepsAreStillStrides()
    {
        std::mt19937 random(2);
        std::uniform_real_distribution<double> unit;
        for (int attempt = 0; attempt < 60; ++attempt) {
            const double period = 0.4 + 0.3 * unit(random);
            const int repeat = 2 + attempt % 4;
            const std::vector<double> phases = {0, unit(random), unit(random), unit(random)};
            GaitSamples samples = synthetic(period, 0.5, phases);
            for (int row = 0; row < samples.contacts.rows(); ++row) {
                const double strides = row * samples.step / period;
                const double slow = std::sin(2 * std::numbers::pi * strides / repeat);
                samples.angles(row, 0) += 0.45 * slow + 0.1 * (unit(random) - 0.5);
                for (int foot = 0; foot < std::ssize(phases); ++foot)
                    samples.contacts(row, foot) =
                        std::fmod(strides + 2 - phases[foot] + 0.06 * slow, 1) < 0.5 && unit(random) > 0.04;
            }
            VERIFY_NEAR(measureGait(samples).stridePeriod.value_or(0), period, 0.1 * period);
        }
    }

    void aFootThatLandsTwiceInAStrideDoesNotHalveIt()
    {
        GaitSamples samples = synthetic(1, 0.5, {0, 0.5, 0.25, 0});
        samples.contacts.col(3) = synthetic(0.5, 0.5, {0}).contacts;
        VERIFY_NEAR(measureGait(samples).stridePeriod.value_or(0), 1, 0.01);
    }

    void aDraggedTailHasADutyFactorButNoPhase()
    {
        GaitSamples samples = synthetic(1, 0.5, {0, 0.2, 0.7});
        samples.contacts.col(0) = 1;
        const Gait gait = measureGait(samples);
        QCOMPARE(gait.feet[0].dutyFactor, 1.0);
        QVERIFY(!gait.feet[0].phase);
        QCOMPARE(gait.feet[1].phase.value_or(-1), 0.0);
        VERIFY_NEAR(gait.feet[2].phase.value_or(-1), 0.5, 0.02);
    }

    void noiseAndStandingStillHaveNoStride()
    {
        GaitSamples samples = synthetic(1, 0.5, {0, 0, 0, 0});
        std::mt19937 random(1);
        for (float& contact : samples.contacts.reshaped())
            contact = random() % 2;
        for (float& angle : samples.angles.reshaped())
            angle = std::uniform_real_distribution<float>(-1, 1)(random);
        QVERIFY(!measureGait(samples).stridePeriod);
        QVERIFY(measureGait(samples).rhythmicity < 0.3);

        samples.contacts = 1;
        samples.angles = 0.2F;
        samples.distance = 0;
        const Gait still = measureGait(samples);
        QVERIFY(!still.stridePeriod && !still.costOfTransport && still.rhythmicity == 0);
    }
};

ZOO_TEST(GaitTest)
#include "gait_test.moc"
