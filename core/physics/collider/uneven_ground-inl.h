// Where the four shapes touch rough ground and steps. Both engines compile this.

#if defined(ZOO_BATCH_UNEVEN_GROUND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_UNEVEN_GROUND_INL_H
#undef ZOO_BATCH_UNEVEN_GROUND_INL_H
#else
#define ZOO_BATCH_UNEVEN_GROUND_INL_H
#endif

#include "core/physics/collider/ground-inl.h"
#include "core/physics/collider/heightfield-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

struct TiltedContact : GroundContact {
    Vec3 normal; ///< Out of the ground.
};

/// The two directions of friction, and then the normal: the world's axes, after the least turn that takes Z
/// to the normal.
HWY_INLINE Mat3 contactAxes(const Vec3& normal)
{
    const Real scale = 1 / (1 + normal[kZ]);
    const Real skew = -(normal[kX] * normal[kY] * scale);
    return {{{minusProduct(1, normal[kX] * scale, normal[kX]), skew, -normal[kX]},
             {skew, minusProduct(1, normal[kY] * scale, normal[kY]), -normal[kY]},
             normal}};
}

/// It is used as Ground is. Each shape is a set of balls, some of which have no radius.
class UnevenGround {
public:
    explicit UnevenGround(const Geoms& geoms)
        : m_geoms(geoms),
          m_field(geoms.relief),
          m_reach(std::max(geoms.margin, geoms.skin)),
          m_ceiling(static_cast<float>(geoms.relief.height / 2) + m_reach)
    {
        m_contacts.reserve(m_geoms.contactCount);
    }

    /// Gives a lane its terrain. Its frames are then measured from `origin`.
    void lay(int lane, const Terrain& terrain, const Eigen::Vector2d& origin)
    {
        m_field.lay(lane, terrain, origin);
    }

    std::span<const TiltedContact> contacts() const { return m_contacts; }
    void clear() { m_contacts.clear(); }

    Mask collide(const Geom& part, const Frame& frame)
    {
        const Real height = frame.position[kZ] + dot(frame.rotation[kZ], inEveryLane(part.centre));
        const Mask lanes = except(height <= reachDown(part, frame) + m_ceiling, frame.lost);
        if (!any(lanes))
            return noLane();

        m_position = frame.position;
        m_link = part.link;
        m_nextSlot = part.firstContact;
        m_touching = noLane();
        const Vec3 centre = frame.rotation * inEveryLane(part.centre);
        if (part.shape == Shape::Sphere) {
            ball(centre, part.radius, lanes);
            return m_touching;
        }
        if (part.shape == Shape::Box) {
            corners(part, frame, centre, lanes);
        } else {
            for (const float end : {-1.0F, 1.0F}) {
                const Vec3 place = plusProduct(centre, halfEdge(part, frame, kZ), end);
                if (part.shape == Shape::Capsule)
                    ball(place, part.radius, lanes);
                else
                    rim(part, frame, place, lanes);
            }
        }
        shaft(part.shaft, centre, frame.rotation * inEveryLane(part.shaft.halfPiece), lanes);
        return m_touching;
    }

private:
    // Below, places are from the centre of the link.

    void corners(const Geom& part, const Frame& frame, const Vec3& centre, Mask lanes)
    {
        const Mat3 edges = {halfEdge(part, frame, kX), halfEdge(part, frame, kY), halfEdge(part, frame, kZ)};
        for (int number = 0; number < 8; ++number) {
            Vec3 corner = centre;
            for (int edge = 0; edge < 3; ++edge)
                corner = plusProduct(corner, edges[edge], (number >> edge) % 2 ? 1.0F : -1.0F);
            ball(corner, 0, lanes);
        }
    }

    /// The point that is nearest to the ground beneath. As the rim comes to lie flat that point races round
    /// it, so four that are fixed in it take over.
    void rim(const Geom& part, const Frame& frame, const Vec3& centre, Mask lanes)
    {
        constexpr float kNearlyFlat = 1e-3F; // Squared sines of its tilt.
        constexpr float kSteep = 0.25F;
        lanes = lanes & mayReach(centre, part.radius);
        const int lastSlot = m_nextSlot + Geom::kPointsOnARim * m_geoms.contactsPerBall();
        if (any(lanes)) {
            const Vec3 axis = frame.rotation * inEveryLane(part.axis);
            const Vec3 downhill = cross(axis, cross(axis, surfaceUnder(centre).normal));
            const Real tilt = dot(downhill, downhill);
            ball(plusProduct(centre, downhill, part.radius / sqrt(max(tilt, kNearlyFlat))), 0,
                 lanes & (kNearlyFlat < tilt));
            Vec3 spoke = frame.rotation * inEveryLane(part.spoke);
            for (int point = 1; point < Geom::kPointsOnARim; ++point) {
                ball(centre + spoke, 0, lanes & (tilt < kSteep));
                spoke = cross(axis, spoke);
            }
        }
        m_nextSlot = lastSlot;
    }

    /// A ball in each piece: at its middle on rough ground, and where it passes nearest to a step's edge.
    void shaft(const Geom::Shaft& core, const Vec3& centre, const Vec3& halfPiece, Mask lanes)
    {
        for (int piece = 0; piece < core.pieces; ++piece) {
            const Vec3 middle =
                plusProduct(centre, halfPiece, static_cast<float>(2 * piece + 1 - core.pieces));
            if (!m_field.isStepped()) {
                ball(middle, core.radius, lanes);
                continue;
            }
            Riser riser = riserNear(middle);
            const Real outwards = dot(halfPiece, riser.normal);
            const Real above = m_position[kZ] + middle[kZ] - riser.top;
            const Real share =
                -plusProduct(riser.distance * outwards, above, halfPiece[kZ]) /
                plusProduct(plusProduct(kTiny, outwards, outwards), halfPiece[kZ], halfPiece[kZ]);
            const Real within = clamped(share, -1, 1);
            riser.distance = plusProduct(riser.distance, outwards, within);
            const Vec3 place = plusProduct(middle, halfPiece, within);
            edge(m_nextSlot++, place, core.radius, riser, lanes & isBeside(place, riser));
        }
    }

    void ball(const Vec3& centre, float radius, Mask lanes)
    {
        const int slot = m_nextSlot;
        m_nextSlot += m_geoms.contactsPerBall();
        lanes = lanes & mayReach(centre, radius);
        if (!any(lanes))
            return;
        if (m_field.isStepped())
            ballOnSteps(slot, centre, radius, lanes);
        else
            ballOnRough(slot, centre, radius, lanes);
    }

    /// The ground is taken for its tangent plane, beneath the point that the plane under the centre would
    /// touch.
    HWY_INLINE void ballOnRough(int slot, const Vec3& centre, float radius, Mask lanes)
    {
        const Vec3 guess = radius > 0 ? minusProduct(centre, surfaceUnder(centre).normal, radius) : centre;
        const auto [height, normal] = surfaceUnder(guess);
        const Vec3 fromGround = {centre[kX] - guess[kX], centre[kY] - guess[kY],
                                 m_position[kZ] + centre[kZ] - height};
        add(slot, centre, radius, normal, dot(normal, fromGround), lanes);
    }

    /// It can touch its tread, and the nearest riser or its edge.
    HWY_INLINE void ballOnSteps(int slot, const Vec3& centre, float radius, Mask lanes)
    {
        const Riser riser = riserNear(centre);
        const Mask beside = isBeside(centre, riser);
        add(slot, centre, radius, {0, 0, 1},
            m_position[kZ] + centre[kZ] - choose(beside, riser.foot, riser.top), lanes);
        edge(slot + 1, centre, radius, riser, lanes & beside);
    }

    /// Whether a place is over the lower tread, or else in the step and nearer to its riser than to its top.
    HWY_INLINE Mask isBeside(const Vec3& place, const Riser& riser) const
    {
        return (riser.foot < riser.top) & (min(m_position[kZ] + place[kZ] - riser.top, 0) < riser.distance);
    }

    HWY_INLINE void edge(int slot, const Vec3& centre, float radius, const Riser& riser, Mask lanes)
    {
        const Real above = m_position[kZ] + centre[kZ] - riser.top;
        const Real toEdge =
            sqrt(plusProduct(plusProduct(kTiny, above, above), riser.distance, riser.distance));
        const Vec3 fromEdge = {riser.normal[kX] * riser.distance, riser.normal[kY] * riser.distance, above};
        add(slot, centre, radius, choose(0 < above, fromEdge * (1 / toEdge), riser.normal),
            choose(0 < above, toEdge, riser.distance), lanes);
    }

    /// The distance is from the ground to the ball's centre.
    HWY_INLINE void add(int slot, const Vec3& centre, float radius, const Vec3& normal, Real distance,
                        Mask lanes)
    {
        const Real depth = radius - distance;
        if (const Mask near = lanes & (-m_geoms.margin <= depth); any(near))
            m_contacts.push_back({{minusProduct(centre, normal, radius), depth, near, m_link, slot}, normal});
        m_touching = m_touching | (lanes & (-m_geoms.skin <= depth));
    }

    HWY_INLINE Mask mayReach(const Vec3& centre, float radius) const
    {
        return m_position[kZ] + centre[kZ] <= m_ceiling + radius;
    }

    HWY_INLINE Surface surfaceUnder(const Vec3& place) const
    {
        return m_field.surfaceAt(m_position[kX] + place[kX], m_position[kY] + place[kY]);
    }

    HWY_INLINE Riser riserNear(const Vec3& place) const
    {
        return m_field.nearestRiser(m_position[kX] + place[kX], m_position[kY] + place[kY]);
    }

    static constexpr float kTiny = 1e-20F; ///< m². It keeps a quotient finite.

    const Geoms& m_geoms;
    Heightfield m_field;
    float m_reach;   ///< m. No gap wider than this matters.
    float m_ceiling; ///< m. Nothing higher is within that of the ground.
    std::vector<TiltedContact> m_contacts;

    // Of the part that is being collided.
    Vec3 m_position{}; ///< Its link's centre.
    Mask m_touching = noLane();
    int m_link = 0;
    int m_nextSlot = 0;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
