// Six-dimensional velocities, impulses and inertias. All are in world axes, about some link's anchor.

#if defined(ZOO_BATCH_SPATIAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_SPATIAL_INL_H
#undef ZOO_BATCH_SPATIAL_INL_H
#else
#define ZOO_BATCH_SPATIAL_INL_H
#endif

#include "core/physics/simd/algebra-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

constexpr int kLinear = 3; ///< Where the linear components begin.

struct Spatial {
    Vec3 angular;
    Vec3 linear;

    HWY_INLINE Real& operator[](int i) { return i < kLinear ? angular[i] : linear[i - kLinear]; }
    HWY_INLINE Real operator[](int i) const { return i < kLinear ? angular[i] : linear[i - kLinear]; }
};

using Twist = Spatial;  ///< A spin, and the velocity of the point that it is about.
using Wrench = Spatial; ///< An angular and a linear impulse, or momentum.

HWY_INLINE Spatial operator+(const Spatial& a, const Spatial& b)
{
    return {a.angular + b.angular, a.linear + b.linear};
}

HWY_INLINE Spatial operator-(const Spatial& a, const Spatial& b)
{
    return {a.angular - b.angular, a.linear - b.linear};
}

HWY_INLINE Spatial operator*(const Spatial& a, Real b)
{
    return {a.angular * b, a.linear * b};
}

HWY_INLINE Spatial plusProduct(const Spatial& sum, const Spatial& a, Real b)
{
    return {plusProduct(sum.angular, a.angular, b), plusProduct(sum.linear, a.linear, b)};
}

HWY_INLINE Spatial minusProduct(const Spatial& sum, const Spatial& a, Real b)
{
    return {minusProduct(sum.angular, a.angular, b), minusProduct(sum.linear, a.linear, b)};
}

HWY_INLINE Real dot(const Spatial& a, const Spatial& b)
{
    return dot(a.angular, b.angular) + dot(a.linear, b.linear);
}

HWY_INLINE Vec3 velocityAt(const Twist& twist, const Vec3& point)
{
    return plusCross(twist.linear, twist.angular, point);
}

HWY_INLINE Real speedAt(const Twist& twist, const Vec3& point, int axis)
{
    return plusCross(twist.linear[axis], twist.angular, point, axis);
}

/// A wrench that is given about `point`, about the origin.
HWY_INLINE Wrench actingAt(const Wrench& wrench, const Vec3& point)
{
    return {plusCross(wrench.angular, point, wrench.linear), wrench.linear};
}

/// Adds an impulse at a point, along one of the world's axes.
HWY_INLINE void addImpulseAt(Wrench& wrench, const Vec3& point, int axis, Real impulse)
{
    const int j = after(axis);
    const int k = after(j);
    wrench.linear[axis] = wrench.linear[axis] + impulse;
    wrench.angular[j] = plusProduct(wrench.angular[j], point[k], impulse);
    wrench.angular[k] = minusProduct(wrench.angular[k], point[j], impulse);
}

/// Maps a twist to a wrench. Unlike a rigid body's, it may be heavier in one direction than in another.
using Inertia = Symmetric<6>;

/// Adds a mass at a point that resists motion along one of the world's axes only.
HWY_INLINE void addMassAt(Inertia& inertia, const Vec3& point, int axis, Real mass)
{
    const int j = after(axis);
    const int k = after(j);
    const int along = kLinear + axis;
    const Real momentJ = mass * point[j];
    const Real momentK = mass * point[k];
    inertia(along, along) = inertia(along, along) + mass;
    inertia(along, j) = inertia(along, j) + momentK;
    inertia(along, k) = inertia(along, k) - momentJ;
    inertia(j, j) = plusProduct(inertia(j, j), momentK, point[k]);
    inertia(k, k) = plusProduct(inertia(k, k), momentJ, point[j]);
    inertia(j, k) = minusProduct(inertia(j, k), momentJ, point[k]);
}

/// Adds a mass at a point that may resist motion in each direction differently.
HWY_INLINE void addMassAt(Inertia& HWY_RESTRICT inertia, const Vec3& point, const Symmetric<3>& mass)
{
    const Mat3 moments =
        transposed({cross(point, mass.row(kX)), cross(point, mass.row(kY)), cross(point, mass.row(kZ))});
    ZOO_UNROLL
    for (int i = 0; i < 3; ++i) {
        const Vec3& across = moments[i];
        ZOO_UNROLL
        for (int j = 0; j < 3; ++j)
            inertia(i, kLinear + j) = inertia(i, kLinear + j) + across[j];
        ZOO_UNROLL
        for (int j = 0; j <= i; ++j) {
            inertia(i, j) = plusCross(inertia(i, j), point, across, j);
            inertia(kLinear + i, kLinear + j) = inertia(kLinear + i, kLinear + j) + mass(i, j);
        }
    }
}

/// Takes an inertia that is given about `point` to the origin: the parallel-axis theorem.
HWY_INLINE void moveInertia(Inertia& HWY_RESTRICT moved, const Inertia& HWY_RESTRICT inertia,
                            const Vec3& point)
{
    ZOO_UNROLL
    for (int i = 0; i < 3; ++i) {
        Vec3 coupling; // An angular impulse about the origin for a linear velocity.
        ZOO_UNROLL
        for (int j = 0; j < 3; ++j)
            moved(i, kLinear + j) = coupling[j] =
                plusCross(inertia(i, kLinear + j), point, inertia.row(kLinear + j, kLinear), i);
        ZOO_UNROLL
        for (int j = 0; j <= i; ++j) {
            const Real half = plusCross(inertia(i, j), point, inertia.row(j, kLinear), i);
            moved(i, j) = plusCross(half, point, coupling, j);
            moved(kLinear + i, kLinear + j) = inertia(kLinear + i, kLinear + j);
        }
    }
}

/// The inertia of a rigid body, about an origin that need not be its centre.
struct RigidInertia {
    Symmetric<3> angular;
    Vec3 moment; ///< kg·m. The mass times the centre's position.
    Real mass;

    HWY_INLINE static RigidInertia of(Real mass, const Symmetric<3>& gyration, const Vec3& centre)
    {
        RigidInertia rigid;
        rigid.mass = mass;
        rigid.moment = centre * mass;
        ZOO_UNROLL
        for (int i = 0; i < 3; ++i) {
            const int j = after(i);
            const int k = after(j);
            rigid.angular(i, i) =
                mass * plusProduct(plusProduct(gyration(i, i), centre[j], centre[j]), centre[k], centre[k]);
            rigid.angular(j, k) = mass * minusProduct(gyration(j, k), centre[j], centre[k]);
        }
        return rigid;
    }

    /// What is left of `momentum` once it has given the body this twist.
    HWY_INLINE Wrench remainder(const Wrench& momentum, const Twist& twist) const
    {
        return {plusCross(momentum.angular - angular * twist.angular, twist.linear, moment),
                plusCross(minusProduct(momentum.linear, twist.linear, mass), moment, twist.angular)};
    }

    HWY_INLINE void addTo(Inertia& inertia) const
    {
        ZOO_UNROLL
        for (int i = 0; i < 3; ++i) {
            const int j = after(i);
            const int k = after(j);
            inertia(i, i) = inertia(i, i) + angular(i, i);
            inertia(j, k) = inertia(j, k) + angular(j, k);
            inertia(k, kLinear + j) = inertia(k, kLinear + j) + moment[i];
            inertia(j, kLinear + k) = inertia(j, kLinear + k) - moment[i];
            inertia(kLinear + i, kLinear + i) = inertia(kLinear + i, kLinear + i) + mass;
        }
    }
    HWY_INLINE void writeTo(Inertia& inertia) const
    {
        ZOO_UNROLL
        for (int i = 0; i < 3; ++i) {
            const int j = after(i);
            const int k = after(j);
            inertia(i, i) = angular(i, i);
            inertia(j, k) = angular(j, k);
            inertia(i, kLinear + i) = 0;
            inertia(k, kLinear + j) = moment[i];
            inertia(j, kLinear + k) = -moment[i];
            inertia(kLinear + i, kLinear + i) = mass;
            inertia(kLinear + j, kLinear + k) = 0;
        }
    }
};

/// Gaussian elimination in place, from the last row up. It leaves each pivot's inverse on the diagonal, and
/// beside it the shares of its row that were taken from the others. No true pivot is below `least`.
HWY_INLINE void factor(Inertia& m, Real least)
{
    ZOO_UNROLL
    for (int k = 5; k >= 0; --k) {
        const Real inverse = m(k, k) = 1 / max(m(k, k), least);
        ZOO_UNROLL
        for (int i = k - 1; i >= 0; --i) {
            const Real share = m(k, i) * inverse;
            ZOO_UNROLL
            for (int j = 0; j <= i; ++j)
                m(i, j) = minusProduct(m(i, j), share, m(k, j));
            m(k, i) = share;
        }
    }
}

/// Does to a wrench what `factor` did to the rows of the inertia.
HWY_INLINE Wrench eliminated(const Inertia& factored, Wrench wrench)
{
    ZOO_UNROLL
    for (int k = 5; k > 0; --k) {
        ZOO_UNROLL
        for (int i = 0; i < k; ++i)
            wrench[i] = minusProduct(wrench[i], wrench[k], factored(k, i));
    }
    return wrench;
}

/// The twist that a wrench gives a free body.
HWY_INLINE Twist solve(const Inertia& factored, const Wrench& wrench)
{
    Spatial x = eliminated(factored, wrench);
    ZOO_UNROLL
    for (int k = 0; k < 6; ++k) {
        x[k] = x[k] * factored(k, k);
        ZOO_UNROLL
        for (int i = 0; i < k; ++i)
            x[k] = minusProduct(x[k], factored(k, i), x[i]);
    }
    return x;
}

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
