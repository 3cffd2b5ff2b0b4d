// The shape of each lane's Terrain. Both engines compile this.

#if defined(ZOO_BATCH_HEIGHTFIELD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_HEIGHTFIELD_INL_H
#undef ZOO_BATCH_HEIGHTFIELD_INL_H
#else
#define ZOO_BATCH_HEIGHTFIELD_INL_H
#endif

#include "core/physics/simd/algebra-inl.h"
#include "core/physics/terrain.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

struct Surface {
    Real height; ///< m
    Vec3 normal;
};

/// Where two treads meet.
struct Riser {
    Real foot; ///< m, the lower tread's height,
    Real top;  ///< and the upper's.
    Vec3 normal;
    Real distance; ///< m, along the normal, to the point that was asked about.
};

/// Heights are hashed from the lattice's coordinates, so no lane needs a table. The hash keeps to whole
/// numbers that a float holds exactly, and so gives the same ground in single and double precision.
class Heightfield {
public:
    explicit Heightfield(const Relief& relief)
        : m_stepped(relief.kind == Relief::Kind::Steps),
          m_heightPerUnit(static_cast<float>(relief.height / (Terrain::kPeriod - 1))),
          m_width(static_cast<float>(relief.width))
    {
    }

    bool isStepped() const { return m_stepped; }

    /// Gives a lane its terrain. Its X and Y are then measured from `origin`.
    void lay(int lane, const Terrain& terrain, const Eigen::Vector2d& origin)
    {
        const Eigen::Vector2d coordinates = terrain.toLattice(origin);
        for (const int axis : {kX, kY}) {
            setLane(m_whole[axis], lane, std::floor(coordinates[axis]));
            setLane(m_fraction[axis], lane, coordinates[axis] - std::floor(coordinates[axis]));
            setLane(m_gradient[axis], lane, terrain.gradient()[axis]);
            setLane(m_clearFrom[axis], lane, terrain.clearing().min()[axis]);
            setLane(m_clearTo[axis], lane, terrain.clearing().max()[axis]);
        }
    }

    Surface surfaceAt(Real x, Real y) const
    {
        const Real ahead = coordinateAhead(x, y);
        const Real row = round(ahead - 0.5F);
        if (m_stepped)
            return {treadHeight(row), {0, 0, 1}};

        const Real aside = minusProduct(plusProduct(m_fraction[kY], m_gradient[kX], y), m_gradient[kY], x);
        const Real column = round(aside - 0.5F);
        const Line near = line(kX, row);
        const Line far = line(kX, row + 1);
        const Line right = line(kY, column);
        const Line left = line(kY, column + 1);
        const Real corner = heightAt(near, right);
        const Real riseAhead = heightAt(far, right) - corner;
        const Real riseAside = heightAt(near, left) - corner;
        const Real twist = heightAt(far, left) - corner - riseAhead - riseAside;

        const Ease along = ease(ahead - row);
        const Ease across = ease(aside - column);
        const Real riseHere = plusProduct(riseAhead, twist, across.share);
        const Real slopeAhead = riseHere * along.slope;
        const Real slopeAside = plusProduct(riseAside, twist, along.share) * across.slope;
        const Vec3 up = {minusProduct(slopeAside * m_gradient[kY], slopeAhead, m_gradient[kX]),
                         -plusProduct(slopeAside * m_gradient[kX], slopeAhead, m_gradient[kY]), 1};
        return {plusProduct(plusProduct(corner, riseAside, across.share), riseHere, along.share),
                up * (1 / sqrt(dot(up, up)))};
    }

    /// Of steps.
    Riser nearestRiser(Real x, Real y) const
    {
        const Real ahead = coordinateAhead(x, y);
        const Real row = round(ahead);
        const Real before = treadHeight(row - 1);
        const Real beyond = treadHeight(row);
        const Real facing = choose(before < beyond, -m_width, m_width);
        return {min(before, beyond),
                max(before, beyond),
                {m_gradient[kX] * facing, m_gradient[kY] * facing, 0},
                (ahead - row) * facing};
    }

private:
    /// A row or column of the lattice.
    struct Line {
        Real key;
        Mask inClearing;
    };

    /// Smoothstep, and its derivative.
    struct Ease {
        Real share;
        Real slope;
    };

    HWY_INLINE static Ease ease(Real at)
    {
        return {at * at * minusProduct(3, at, 2), at * minusProduct(6, at, 6)};
    }

    /// The remainder that is nearest to 0.
    HWY_INLINE static Real wrapped(Real whole)
    {
        constexpr float kPeriod = Terrain::kPeriod;
        return minusProduct(whole, round(whole * (1 / kPeriod)), kPeriod);
    }

    /// Cubes shuffle the remainders of a prime that is 2 more than a multiple of 3.
    HWY_INLINE static Real shuffled(Real whole) { return wrapped(wrapped(whole * whole) * whole); }

    HWY_INLINE Real coordinateAhead(Real x, Real y) const
    {
        return plusProduct(plusProduct(m_fraction[kX], m_gradient[kX], x), m_gradient[kY], y);
    }

    HWY_INLINE Line line(int axis, Real fromOrigin) const
    {
        const Real index = m_whole[axis] + fromOrigin;
        const Mask begun = m_clearFrom[axis] <= index;
        const Mask inClearing = begun & (index <= m_clearTo[axis]);
        return {axis == kX ? shuffled(wrapped(index)) : wrapped(index), inClearing};
    }

    HWY_INLINE Real heightAt(const Line& row, const Line& column) const
    {
        return choose(row.inClearing & column.inClearing, 0,
                      shuffled(row.key + column.key) * m_heightPerUnit);
    }

    HWY_INLINE Real treadHeight(Real row) const
    {
        return heightAt(line(kX, row), {wrapped(m_clearFrom[kY]), everyLane()});
    }

    bool m_stepped;
    float m_heightPerUnit; ///< m, for each unit of the hash.
    float m_width;         ///< m

    // For each of the lattice's two coordinates.
    std::array<Real, 2> m_whole{};    ///< The origin's, rounded down,
    std::array<Real, 2> m_fraction{}; ///< and the rest.
    std::array<Real, 2> m_clearFrom{};
    std::array<Real, 2> m_clearTo{};
    std::array<Real, 2> m_gradient{}; ///< As the terrain has it.
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
