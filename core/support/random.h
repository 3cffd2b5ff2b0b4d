#pragma once

#include <random>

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

} // namespace zoo
