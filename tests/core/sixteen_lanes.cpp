#include "tests/core/sixteen_lanes.h"

#include <hwy/highway.h>

#include <bitset>
#include <cmath>

// What follows stands in for pack-inl.h, in a namespace of its own.
#define ZOO_BATCH_PACK_INL_H
#undef HWY_NAMESPACE
#define HWY_NAMESPACE sixteen
#undef HWY_INLINE
#define HWY_INLINE inline

namespace zoo::batch::sixteen {

constexpr int kLanes = 16;

struct Real {
    std::array<float, kLanes> lanes;

    Real() = default;
    Real(float value) { lanes.fill(value); }
};

using Mask = std::bitset<kLanes>;
using In = const Real&;

template <class Result, class Operation>
[[gnu::noinline]] Result each(Operation inLane)
{
    Result result;
    for (int i = 0; i < kLanes; ++i) {
        if constexpr (std::is_same_v<Result, Mask>)
            result[i] = inLane(i);
        else
            result.lanes[i] = inLane(i);
    }
    return result;
}

#ifdef __MINGW32__
[[gnu::target("fma")]] // Or it would call MinGW's own, which rounds twice.
#endif
float fused(float a, float b, float sum)
{
    return __builtin_fmaf(a, b, sum);
}

// clang-format off
Real load(const float* from) { return each<Real>([&](int i) { return from[i]; }); }
void store(In a, float* to) { std::ranges::copy(a.lanes, to); }
Real operator+(In a, In b) { return each<Real>([&](int i) { return a.lanes[i] + b.lanes[i]; }); }
Real operator-(In a, In b) { return each<Real>([&](int i) { return a.lanes[i] - b.lanes[i]; }); }
Real operator*(In a, In b) { return each<Real>([&](int i) { return a.lanes[i] * b.lanes[i]; }); }
Real operator/(In a, In b) { return each<Real>([&](int i) { return a.lanes[i] / b.lanes[i]; }); }
Real operator-(In a) { return each<Real>([&](int i) { return -a.lanes[i]; }); }
Real plusProduct(In sum, In a, In b) { return each<Real>([&](int i) { return fused(a.lanes[i], b.lanes[i], sum.lanes[i]); }); }
Real minusProduct(In sum, In a, In b) { return plusProduct(sum, -a, b); }
Real sqrt(In a) { return each<Real>([&](int i) { return std::sqrt(a.lanes[i]); }); }
Real abs(In a) { return each<Real>([&](int i) { return std::abs(a.lanes[i]); }); }
Real round(In a) { return each<Real>([&](int i) { return std::nearbyint(a.lanes[i]); }); }
Mask operator<(In a, In b) { return each<Mask>([&](int i) { return a.lanes[i] < b.lanes[i]; }); }
Mask operator<=(In a, In b) { return each<Mask>([&](int i) { return a.lanes[i] <= b.lanes[i]; }); }
Mask except(Mask a, Mask b) { return a & ~b; }
bool any(Mask a) { return a.any(); }
Real choose(Mask which, In yes, In no) { return each<Real>([&](int i) { return (which[i] ? yes : no).lanes[i]; }); }
Real only(Mask which, In a) { return choose(which, a, 0); }
Real min(In a, In b) { return choose(a < b, a, b); }
Real max(In a, In b) { return choose(b < a, a, b); }
// clang-format on

} // namespace zoo::batch::sixteen

#include "core/physics/batch/stepper-inl.h"

std::unique_ptr<zoo::BatchWorld> zoo::testing::makeSixteenLaneWorld(const Body& body,
                                                                    const WorldSettings& settings)
{
    return batch::sixteen::makeStepper(body, settings);
}
