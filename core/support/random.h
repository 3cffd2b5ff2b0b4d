// Random numbers that are the same with every standard library. The standard fixes what its engines give, but
// leaves its distributions and std::shuffle to each library, so those are not to be used for anything that a
// run depends on. Any change to the arithmetic here changes what every seed gives.

#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <optional>
#include <random>
#include <span>
#include <utility>

namespace zoo {

using Random = std::mt19937_64;

/// Keeps the streams of different users of one seed apart.
enum class Stream {
    Breeding,
    Start,
    RandomBrain,
    Training,
    Validation,
    Evaluation,
    Test,
    Show,
    Variation,
    Retest,
    Damage,
    Terrain
};

/// A stream that depends on its arguments alone, so that no random state has to be shared or saved.
inline Random randomStream(Stream purpose, int seed, int index = 0)
{
    std::seed_seq sequence{static_cast<int>(purpose), seed, index};
    return Random(sequence);
}

/// Uniform, from `low` up to `high`.
template <class Real, class Engine>
Real randomReal(Engine& engine, Real low, Real high)
{
    constexpr Real kOutcomes = static_cast<Real>(Engine::max() - Engine::min()) + 1;
    constexpr Real kJustUnderOne = 1 - std::numeric_limits<Real>::epsilon() / 2;
    const Real share = static_cast<Real>(engine() - Engine::min()) / kOutcomes;
    return std::min(share, kJustUnderOne) * (high - low) + low;
}

/// True with that probability.
inline bool randomChance(Random& random, double probability)
{
    return randomReal(random, 0.0, 1.0) < probability;
}

/// Uniform, from 0 to one less than `count`.
size_t randomIndex(Random& random, size_t count);

/// Uniform, with both ends included.
inline int randomWhole(Random& random, int low, int high)
{
    return static_cast<int>(low + static_cast<int64_t>(randomIndex(random, int64_t{high} - low + 1)));
}

/// An index into `weights`, with a probability in proportion to its weight.
size_t randomWeighted(Random& random, std::span<const double> weights);

void shuffleRandomly(Random& random, std::span<int> items);

/// Normal deviates about 0, by Marsaglia's polar method. That makes two at a time, so one is kept for the
/// next call.
template <class Real>
class Gaussian {
public:
    explicit Gaussian(Real deviation = 1) : m_deviation(deviation) {}

    template <class Engine>
    Real operator()(Engine& engine)
    {
        if (const std::optional<Real> spare = std::exchange(m_spare, std::nullopt))
            return *spare * m_deviation;
        while (true) {
            const Real x = randomReal<Real>(engine, -1, 1);
            const Real y = randomReal<Real>(engine, -1, 1);
            if (const Real square = x * x + y * y; square > 0 && square <= 1) {
                const Real stretch = std::sqrt(-2 * std::log(square) / square);
                m_spare = x * stretch;
                return y * stretch * m_deviation;
            }
        }
    }

private:
    Real m_deviation;
    std::optional<Real> m_spare;
};

} // namespace zoo
