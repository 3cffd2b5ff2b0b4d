// What a seed gives must never change, on any system. The digests are of what GCC 12's own distributions
// give, with which the first runs were made.

#include "core/support/random.h"
#include "tests/support/testing.h"

#include <bit>
#include <numeric>

using namespace zoo;
using namespace zoo::testing;

class RandomTest : public QObject {
    Q_OBJECT

    static Random stream() { return randomStream(Stream::Breeding, 1, 2); }

    /// Of the bits of `draw(random, index)`, for 10,000 draws.
    template <class Draw>
    static uint64_t digestOf(Draw draw)
    {
        Random random = stream();
        uint64_t sum = 0;
        for (int index = 0; index < 10'000; ++index)
            sum = 31 * sum + std::bit_cast<uint64_t>(static_cast<double>(draw(random, index)));
        return sum;
    }

private slots:
    void uniformDrawsAreTheSameEverywhere()
    {
        QCOMPARE(digestOf([](Random& random, int) { return randomReal(random, -0.3, 7.0); }),
                 0x1751a297ba7a6e3fU);
        QCOMPARE(digestOf([](Random& random, int) { return randomReal(random, -1.F, 1.F); }),
                 0xd63d22d480000000U);
        QCOMPARE(digestOf([](Random& random, int) { return randomChance(random, 0.3); }),
                 0x8390000000000000U);
        QCOMPARE(digestOf([](Random& random, int high) { return randomWhole(random, -3, high); }),
                 0x565eac0000000000U);
        // A quarter of these are drawn again.
        QCOMPARE(digestOf([](Random& random, int) { return randomIndex(random, size_t{3} << 62); }),
                 0x8928ab8e3f6c86eaU);
        const std::array<double, 5> weights = {4, 2, 1, 2, 1};
        QCOMPARE(digestOf([&](Random& random, int) { return randomWeighted(random, weights); }),
                 0x3c08000000000000U);
    }

    void shufflesAreTheSameEverywhere()
    {
        const auto shuffledDigits = [](Random& random, int index) {
            std::vector<int> digits(index % 12);
            std::iota(digits.begin(), digits.end(), 0);
            shuffleRandomly(random, digits);
            return std::accumulate(digits.begin(), digits.end(), 0.0,
                                   [](double number, int digit) { return 12 * number + digit; });
        };
        QCOMPARE(digestOf(shuffledDigits), 0xa93ceeef822c8000U);
    }

    void normalDeviatesDifferOnlyAsLogarithmsDo()
    {
        Random first = stream();
        Gaussian<double> standard;
        for (const double expected : {-1.9017588187447, -0.741257842194563}) {
            const double drawn = standard(first);
            VERIFY_NEAR(drawn, expected, 1e-14);
        }
        if (!isReferenceSystem())
            return;
        Gaussian narrow(0.3);
        QCOMPARE(digestOf([&](Random& random, int) { return narrow(random); }), 0xa4b0472b3912d9a5U);
        Gaussian<float> noise;
        std::minstd_rand small(5);
        QCOMPARE(digestOf([&](Random&, int) { return noise(small); }), 0x3e64aea340000000U);
    }
};

ZOO_TEST(RandomTest)
#include "random_test.moc"
