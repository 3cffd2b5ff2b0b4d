// One number for each robot. This is all that the stepper uses of Highway. Every operation is rounded as IEEE
// 754 prescribes, with no estimates and no sums across lanes, so the width of a register cannot show in a
// result.

#if defined(ZOO_BATCH_PACK_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_PACK_INL_H
#undef ZOO_BATCH_PACK_INL_H
#else
#define ZOO_BATCH_PACK_INL_H
#endif

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::ScalableTag<float>;

constexpr int kLanes = HWY_LANES(float);

struct alignas(kLanes * sizeof(float)) Real {
    hn::Vec<Floats> lanes;

    Real() = default;
    HWY_INLINE Real(hn::Vec<Floats> values) : lanes(values) {}
    HWY_INLINE Real(float value) : lanes(hn::Set(Floats(), value)) {}
};

/// A yes or no for each robot.
struct alignas(sizeof(hn::Mask<Floats>)) Mask {
    hn::Mask<Floats> lanes;
};

// clang-format off
HWY_INLINE Real load(const float* from) { return hn::LoadU(Floats(), from); }
HWY_INLINE void store(Real a, float* to) { hn::StoreU(a.lanes, Floats(), to); }

HWY_INLINE Real operator+(Real a, Real b) { return hn::Add(a.lanes, b.lanes); }
HWY_INLINE Real operator-(Real a, Real b) { return hn::Sub(a.lanes, b.lanes); }
HWY_INLINE Real operator*(Real a, Real b) { return hn::Mul(a.lanes, b.lanes); }
HWY_INLINE Real operator/(Real a, Real b) { return hn::Div(a.lanes, b.lanes); }
HWY_INLINE Real operator-(Real a) { return hn::Neg(a.lanes); }
/// sum + a b and sum − a b, rounded once where the processor can.
HWY_INLINE Real plusProduct(Real sum, Real a, Real b) { return hn::MulAdd(a.lanes, b.lanes, sum.lanes); }
HWY_INLINE Real minusProduct(Real sum, Real a, Real b) { return hn::NegMulAdd(a.lanes, b.lanes, sum.lanes); }
HWY_INLINE Real sqrt(Real a) { return hn::Sqrt(a.lanes); }
HWY_INLINE Real abs(Real a) { return hn::Abs(a.lanes); }
HWY_INLINE Real round(Real a) { return hn::Round(a.lanes); }

// Comparisons with NaN are false.
HWY_INLINE Mask operator<(Real a, Real b) { return {hn::Lt(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator<=(Real a, Real b) { return {hn::Le(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator&(Mask a, Mask b) { return {hn::And(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator|(Mask a, Mask b) { return {hn::Or(a.lanes, b.lanes)}; }
HWY_INLINE Mask operator^(Mask a, Mask b) { return {hn::Xor(a.lanes, b.lanes)}; }
HWY_INLINE Mask except(Mask a, Mask b) { return {hn::AndNot(b.lanes, a.lanes)}; }
HWY_INLINE bool any(Mask a) { return !hn::AllFalse(Floats(), a.lanes); }
HWY_INLINE Real choose(Mask which, Real yes, Real no) { return hn::IfThenElse(which.lanes, yes.lanes, no.lanes); }
/// Zero in the other lanes.
HWY_INLINE Real only(Mask which, Real a) { return hn::IfThenElseZero(which.lanes, a.lanes); }

// These give b if either is NaN, or both are zeros, as x86's instructions do and other processors' do not.
#if HWY_TARGET <= HWY_SSE4
HWY_INLINE Real min(Real a, Real b) { return hn::Min(a.lanes, b.lanes); }
HWY_INLINE Real max(Real a, Real b) { return hn::Max(a.lanes, b.lanes); }
#else
HWY_INLINE Real min(Real a, Real b) { return choose(a < b, a, b); }
HWY_INLINE Real max(Real a, Real b) { return choose(b < a, a, b); }
#endif
// clang-format on

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
