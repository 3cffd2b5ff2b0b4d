// The expected values are SciPy 1.10.1's: mannwhitneyu, wilcoxon (with correction=True), spearmanr and
// t.interval.

#include "core/analysis/inference.h"
#include "tests/support/testing.h"

#include <numeric>
#include <random>

using namespace zoo;

class InferenceTest : public QObject {
    Q_OBJECT

    const std::vector<double> m_first = {1.83, 0.50, 1.62, 2.48, 1.68, 1.88, 1.55, 3.06, 1.30};
    const std::vector<double> m_second = {0.878, 0.647, 0.598, 2.05, 1.06, 1.29, 1.07, 3.14, 1.28};
    const std::vector<double> m_firstTied = {3, 1, 4, 1, 5, 9, 2, 6, 5, 3};
    const std::vector<double> m_secondTied = {5, 8, 9, 7, 9, 3, 2, 6, 8, 9};

    static std::vector<double> less(std::vector<double> first, const std::vector<double>& second)
    {
        std::ranges::transform(first, second, first.begin(), std::minus());
        return first;
    }

    static void verifyResult(const TestResult& result, double statistic, double p)
    {
        VERIFY_NEAR(result.statistic, statistic, 1e-12);
        VERIFY_NEAR(result.p / p, 1, 1e-10);
    }

private slots:
    void mannWhitneyMatchesSciPy()
    {
        verifyResult(mannWhitney(m_first, m_second), 58, 0.13591114767585355);
        verifyResult(mannWhitney(std::span(m_first).first(4), m_second), 22, 0.6041958041958042);
        verifyResult(mannWhitney(m_firstTied, m_secondTied), 22.5, 0.03958043694471103);

        std::vector<double> all(60);
        std::iota(all.begin(), all.end(), 0);
        const TestResult apart = mannWhitney(std::span(all).last(30), std::span(all).first(30));
        verifyResult(apart, 900, 1.691123389214474e-17);
        QCOMPARE(apart.effect, 1.0);
    }

    void wilcoxonMatchesSciPy()
    {
        verifyResult(wilcoxon(less(m_first, m_second)), 40, 0.0390625);
        verifyResult(wilcoxon(less(m_firstTied, m_secondTied)), 6,
                     0.10560348531662073); // With ties and zeros.
    }

    void spearmanMatchesSciPy()
    {
        verifyResult(spearman(m_first, m_second), 0.6666666666666667, 0.04986723056888511);
        verifyResult(spearman(m_firstTied, m_secondTied), -0.024845199749997663, 0.9456846618112004);
    }

    void aPerfectCorrelationCountsTheOrdersThatGiveOne()
    {
        using Values = std::vector<double>;
        VERIFY_NEAR(spearman(Values{1, 1, 1, 2, 2, 2}, Values{0, 0, 0, 1, 1, 1}).p, 0.1, 1e-12);
        VERIFY_NEAR(spearman(Values{1, 1, 1, 2}, Values{5, 5, 5, 0}).p, 0.25, 1e-12);
        VERIFY_NEAR(spearman(Values{1, 2, 3, 4}, Values{1, 2, 3, 4}).p, 2.0 / 24, 1e-12);
    }

    void aRateStaysBetweenNoneAndAll()
    {
        std::vector<double> flags(10);
        QVERIFY(estimateRate(flags).low == 0 && estimateRate(flags).high > 0.27);
        flags[0] = 1;
        VERIFY_NEAR(estimateRate(flags).low, 0.01788, 1e-5); // From Wilson's formula.
        VERIFY_NEAR(estimateRate(flags).high, 0.40415, 1e-5);
    }

    void intervalsMatchSciPy()
    {
        VERIFY_NEAR(estimateMean(m_first).low, 1.2166123036588612, 1e-9);
        VERIFY_NEAR(estimateMean(m_first).high, 2.316721029674472, 1e-9);
        VERIFY_NEAR(estimateDifference(m_first, m_secondTied).low, -6.691933503486188, 1e-8);
        VERIFY_NEAR(estimateDifference(m_first, m_secondTied).high, -2.9747331631804776, 1e-8);
    }

    void holmScalesEachByThoseLeftAndKeepsTheirOrder()
    {
        const std::vector<double> adjusted = holm(std::vector{0.04, 0.01, 0.035, 0.9, 0.6});
        const std::vector<double> expected = {0.14, 0.05, 0.14, 1, 1};
        for (size_t index = 0; index < expected.size(); ++index)
            QCOMPARE(adjusted[index], expected[index]);
    }

    void samplesThatAreAllAlikeShowNothing()
    {
        const std::vector<double> same(5, 2.0);
        QCOMPARE(mannWhitney(same, same).p, 1.0);
        QCOMPARE(wilcoxon(less(same, same)).p, 1.0);
        QCOMPARE(spearman(same, std::span(m_first).first(5)).p, 1.0);
        QCOMPARE(estimateDifference(same, same).high, 0.0);
    }

    void chanceIsCalledSignificantAboutOneTimeInTwenty()
    {
        constexpr int kRepeats = 1000;
        std::mt19937 random(1);
        std::array<int, 3> alarms{};
        std::vector<double> first(12);
        std::vector<double> second(12);
        for (int repeat = 0; repeat < kRepeats; ++repeat) {
            for (std::vector<double>* sample : {&first, &second})
                std::ranges::generate(*sample, [&] { return repeat % 2 ? random() % 6 : random(); });
            alarms[0] += mannWhitney(first, second).p < 0.05;
            alarms[1] += wilcoxon(less(first, second)).p < 0.05;
            alarms[2] += spearman(first, second).p < 0.05;
        }
        for (const int count : alarms)
            VERIFY_NEAR(count, 45, 25); // Over three standard errors. Discrete tests are a little cautious.
    }
};

ZOO_TEST(InferenceTest)
#include "inference_test.moc"
