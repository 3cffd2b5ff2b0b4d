// The collider's source over one lane of plain doubles, as zoo::batch::scalar. This is how ODE shares it with
// the batch stepper. A file that includes Highway must not include this.

#pragma once

#include <cmath>

// What follows stands in for pack-inl.h.
#define ZOO_BATCH_PACK_INL_H
#define HWY_NAMESPACE scalar
#define HWY_INLINE inline
#define HWY_BEFORE_NAMESPACE() static_assert(true)
#define HWY_AFTER_NAMESPACE() static_assert(true)

namespace zoo::batch::scalar {

constexpr int kLanes = 1;

using Real = double;
using Mask = bool;
using std::abs;
using std::sqrt;

// clang-format off
inline Real load(const float* from) { return *from; }
inline void store(Real a, float* to) { *to = static_cast<float>(a); }
inline Real plusProduct(Real sum, Real a, Real b) { return sum + a * b; }
inline Real minusProduct(Real sum, Real a, Real b) { return sum - a * b; }
inline Real round(Real a) { return std::nearbyint(a); }
inline Real min(Real a, Real b) { return a < b ? a : b; }
inline Real max(Real a, Real b) { return b < a ? a : b; }
inline Mask except(Mask a, Mask b) { return a && !b; }
inline bool any(Mask a) { return a; }
inline Real choose(Mask which, Real yes, Real no) { return which ? yes : no; }
inline Real only(Mask which, Real a) { return which ? a : 0; }
// clang-format on

} // namespace zoo::batch::scalar

#include "core/physics/collider/tangles-inl.h"
#include "core/physics/collider/uneven_ground-inl.h"
