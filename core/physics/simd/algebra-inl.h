// Vectors, matrices and rotations with a robot in each lane.

#if defined(ZOO_BATCH_ALGEBRA_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_ALGEBRA_INL_H
#undef ZOO_BATCH_ALGEBRA_INL_H
#else
#define ZOO_BATCH_ALGEBRA_INL_H
#endif

#include "core/physics/simd/pack-inl.h"

#include <Eigen/Geometry>

#include <array>
#include <numbers>

// Short loops are written as loops, and must be unrolled for their values to stay in registers.
#define ZOO_UNROLL _Pragma("GCC unroll 21")

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

HWY_INLINE Mask everyLane()
{
    return Real(0) < Real(1);
}

HWY_INLINE Mask noLane()
{
    return Real(1) < Real(0);
}

inline float laneOf(const Real& values, int lane)
{
    std::array<float, kLanes> each;
    store(values, each.data());
    return each[lane];
}

inline void setLane(Real& values, int lane, double value)
{
    std::array<float, kLanes> each;
    store(values, each.data());
    each[lane] = static_cast<float>(value);
    values = load(each.data());
}

inline Mask oneLane(int lane)
{
    Real marks = 0;
    setLane(marks, lane, 1);
    return 0 < marks;
}

HWY_INLINE Real clamped(Real value, Real low, Real high)
{
    return min(max(value, low), high);
}

/// rad. As std::atan2, by Abramowitz and Stegun's polynomial 4.4.49, which is good to 2e-8.
HWY_INLINE Real atan2(Real sine, Real cosine)
{
    constexpr float kPi = std::numbers::pi_v<float>;
    constexpr std::array kTerms = {-0.0161657367F, 0.0429096138F, -0.0752896400F, 0.1065626393F,
                                   -0.1420889944F, 0.1999355085F, -0.3333314528F, 1.0F};
    const Real tangent = min(abs(sine), abs(cosine)) / max(abs(sine), abs(cosine));
    Real series = 0.0028662257F;
    ZOO_UNROLL
    for (const float term : kTerms)
        series = plusProduct(term, series, tangent * tangent);
    Real angle = series * tangent;
    angle = choose(abs(cosine) < abs(sine), kPi / 2 - angle, angle);
    angle = choose(cosine < 0, kPi - angle, angle);
    return choose(sine < 0, -angle, angle);
}

constexpr int kX = 0;
constexpr int kY = 1;
constexpr int kZ = 2;

/// The next of X, Y and Z, in a circle.
constexpr int after(int axis, int turns = 1)
{
    return (axis + turns) % 3;
}

using Vec3 = std::array<Real, 3>;
using Mat3 = std::array<Vec3, 3>; ///< Rows.

// clang-format off
HWY_INLINE Vec3 inEveryLane(const Eigen::Vector3f& a) { return {a.x(), a.y(), a.z()}; }
HWY_INLINE Vec3 operator+(const Vec3& a, const Vec3& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
HWY_INLINE Vec3 operator-(const Vec3& a, const Vec3& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
HWY_INLINE Vec3 operator*(const Vec3& a, Real b) { return {a[0] * b, a[1] * b, a[2] * b}; }
// clang-format on

inline Eigen::Vector3d laneOf(const Vec3& values, int lane)
{
    return {laneOf(values[kX], lane), laneOf(values[kY], lane), laneOf(values[kZ], lane)};
}

HWY_INLINE Vec3 choose(Mask which, const Vec3& yes, const Vec3& no)
{
    return {choose(which, yes[0], no[0]), choose(which, yes[1], no[1]), choose(which, yes[2], no[2])};
}

HWY_INLINE Vec3 plusProduct(const Vec3& sum, const Vec3& a, Real b)
{
    return {plusProduct(sum[0], a[0], b), plusProduct(sum[1], a[1], b), plusProduct(sum[2], a[2], b)};
}

HWY_INLINE Vec3 minusProduct(const Vec3& sum, const Vec3& a, Real b)
{
    return {minusProduct(sum[0], a[0], b), minusProduct(sum[1], a[1], b), minusProduct(sum[2], a[2], b)};
}

HWY_INLINE Real dot(const Vec3& a, const Vec3& b)
{
    return plusProduct(plusProduct(a[0] * b[0], a[1], b[1]), a[2], b[2]);
}

/// sum + one component of a × b.
HWY_INLINE Real plusCross(Real sum, const Vec3& a, const Vec3& b, int axis)
{
    return minusProduct(plusProduct(sum, a[after(axis)], b[after(axis, 2)]), a[after(axis, 2)],
                        b[after(axis)]);
}

HWY_INLINE Vec3 plusCross(const Vec3& sum, const Vec3& a, const Vec3& b)
{
    return {plusCross(sum[kX], a, b, kX), plusCross(sum[kY], a, b, kY), plusCross(sum[kZ], a, b, kZ)};
}

HWY_INLINE Vec3 cross(const Vec3& a, const Vec3& b)
{
    return {minusProduct(a[1] * b[2], a[2], b[1]), minusProduct(a[2] * b[0], a[0], b[2]),
            minusProduct(a[0] * b[1], a[1], b[0])};
}

HWY_INLINE Vec3 operator*(const Mat3& m, const Vec3& a)
{
    return {dot(m[0], a), dot(m[1], a), dot(m[2], a)};
}

HWY_INLINE Mat3 transposed(const Mat3& m)
{
    return {{{m[0][0], m[1][0], m[2][0]}, {m[0][1], m[1][1], m[2][1]}, {m[0][2], m[1][2], m[2][2]}}};
}

/// The x for which m x = b, by Cramer's rule.
HWY_INLINE Vec3 solve(const Mat3& m, const Vec3& b)
{
    const Vec3 first = cross(m[1], m[2]);
    const Vec3 sum = plusProduct(plusProduct(first * b[0], cross(m[2], m[0]), b[1]), cross(m[0], m[1]), b[2]);
    return sum * (1 / dot(first, m[0]));
}

/// Where a link is.
struct Frame {
    Vec3 position; ///< Of its centre. Z is its height above the ground.
    Mat3 rotation;
    Mask lost; ///< The lanes in which it has come off.
};

/// It stores one triangle.
template <int Size>
struct Symmetric {
    std::array<Real, Size*(Size + 1) / 2> entries;

    static constexpr int index(int i, int j) { return i < j ? j * (j + 1) / 2 + i : i * (i + 1) / 2 + j; }
    HWY_INLINE Real& operator()(int i, int j) { return entries[index(i, j)]; }
    HWY_INLINE Real operator()(int i, int j) const { return entries[index(i, j)]; }
    /// Three neighbours in a row.
    HWY_INLINE Vec3 row(int i, int from = 0) const
    {
        return {entries[index(i, from)], entries[index(i, from + 1)], entries[index(i, from + 2)]};
    }
};

HWY_INLINE Vec3 operator*(const Symmetric<3>& m, const Vec3& a)
{
    return {dot(m.row(0), a), dot(m.row(1), a), dot(m.row(2), a)};
}

/// Adds a bᵀ, where b is a multiple of a.
template <int Size, class Vector>
HWY_INLINE void addOuter(Symmetric<Size>& sum, const Vector& a, const Vector& b)
{
    ZOO_UNROLL
    for (int i = 0; i < Size; ++i) {
        ZOO_UNROLL
        for (int j = 0; j <= i; ++j)
            sum(i, j) = plusProduct(sum(i, j), a[i], b[j]);
    }
}

/// rotation × tensor × rotationᵀ
HWY_INLINE Symmetric<3> rotated(const Eigen::Matrix3f& tensor, const Mat3& rotation)
{
    const Mat3 own = {inEveryLane(tensor.col(0)), inEveryLane(tensor.col(1)), inEveryLane(tensor.col(2))};
    Symmetric<3> result;
    ZOO_UNROLL
    for (int i = 0; i < 3; ++i) {
        const Vec3 half = own * rotation[i];
        ZOO_UNROLL
        for (int j = 0; j <= i; ++j)
            result(i, j) = dot(half, rotation[j]);
    }
    return result;
}

struct Quaternion {
    Real w;
    Vec3 v;
};

inline Eigen::Quaterniond laneOf(const Quaternion& q, int lane)
{
    return {laneOf(q.w, lane), laneOf(q.v[kX], lane), laneOf(q.v[kY], lane), laneOf(q.v[kZ], lane)};
}

/// a⁻¹ b, for unit quaternions.
HWY_INLINE Quaternion between(const Quaternion& a, const Quaternion& b)
{
    return {plusProduct(dot(a.v, b.v), a.w, b.w), plusCross(minusProduct(b.v * a.w, a.v, b.w), b.v, a.v)};
}

/// ODE's first-order turn, by a rotation vector of twice `half` in world axes.
HWY_INLINE Quaternion turned(const Quaternion& q, const Vec3& half)
{
    const Real w = q.w - dot(half, q.v);
    const Vec3 v = plusCross(plusProduct(q.v, half, q.w), half, q.v);
    const Real scale = 1 / sqrt(plusProduct(dot(v, v), w, w));
    return {w * scale, v * scale};
}

HWY_INLINE Mat3 rotationOf(const Quaternion& q)
{
    const Vec3 twice = q.v + q.v;
    Mat3 m;
    ZOO_UNROLL
    for (int i = 0; i < 3; ++i) {
        const int j = after(i);
        const int k = after(j);
        m[i][i] = minusProduct(minusProduct(1, twice[j], q.v[j]), twice[k], q.v[k]);
        m[j][k] = minusProduct(twice[j] * q.v[k], twice[i], q.w);
        m[k][j] = plusProduct(twice[j] * q.v[k], twice[i], q.w);
    }
    return m;
}

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
