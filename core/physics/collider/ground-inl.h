// Where the four shapes touch level ground: at the same points as in ODE's colliders. Both engines compile
// this.

#if defined(ZOO_BATCH_GROUND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_GROUND_INL_H
#undef ZOO_BATCH_GROUND_INL_H
#else
#define ZOO_BATCH_GROUND_INL_H
#endif

#include "core/physics/collider/geoms.h"
#include "core/physics/simd/algebra-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// A point at which a link is on the ground, or within the margin of it, in some lane.
struct GroundContact {
    Vec3 point; ///< From the link's centre.
    Real depth; ///< m. Below zero, the contact is speculative: it lets the point close that gap and no more.
    Mask lanes;
    int link;
    int slot; ///< Which of the body's contacts it is. It stays the same from step to step.
};

/// m. No point of the part is further below its centre.
HWY_INLINE Real reachDown(const Geom& part, const Frame& frame)
{
    Real reach = part.radius;
    const int firstEdge = part.shape == Shape::Box ? 0 : part.shape == Shape::Sphere ? 3 : 2;
    for (int edge = firstEdge; edge < 3; ++edge)
        reach = reach + abs(dot(frame.rotation[kZ], inEveryLane(part.halfEdges.col(edge))));
    return reach;
}

HWY_INLINE Vec3 halfEdge(const Geom& part, const Frame& frame, int edge)
{
    return frame.rotation * inEveryLane(part.halfEdges.col(edge));
}

/// Level ground. For each pose: `clear`, and `collide` each part.
class Ground {
public:
    explicit Ground(const Geoms& geoms) : m_geoms(geoms) { m_contacts.reserve(m_geoms.contactCount); }

    std::span<const GroundContact> contacts() const { return m_contacts; }
    void clear() { m_contacts.clear(); }

    /// Adds a part's contacts, given its link's frame. Returns the lanes in which it reads as touching.
    HWY_INLINE Mask collide(const Geom& part, const Frame& frame)
    {
        // Most parts are clear of the ground in every lane, which their heights alone show.
        constexpr float kRounding = 1e-4F; // m. Far more than it can be.
        const Real height = frame.position[kZ] + dot(frame.rotation[kZ], inEveryLane(part.centre));
        if (!any(height <= reachDown(part, frame) + (std::max(m_geoms.margin, m_geoms.skin) + kRounding)))
            return noLane();

        m_height = choose(frame.lost, kOutOfReach, frame.position[kZ]);
        const Vec3 centre = frame.rotation * inEveryLane(part.centre);
        switch (part.shape) {
        case Shape::Sphere:
            return ball(part, 0, centre);
        case Shape::Capsule:
            return capsule(part, centre, halfEdge(part, frame, kZ));
        case Shape::Cylinder:
            return cylinder(part, centre, halfEdge(part, frame, kZ), frame.rotation * inEveryLane(part.axis));
        case Shape::Box:
            break;
        }
        return box(part, centre,
                   {halfEdge(part, frame, kX), halfEdge(part, frame, kY), halfEdge(part, frame, kZ)});
    }

private:
    static constexpr float kOutOfReach = 1e9F; ///< m

    HWY_INLINE Mask ball(const Geom& part, int number, const Vec3& centre)
    {
        return probe(part, number, {centre[kX], centre[kY], centre[kZ] - part.radius});
    }

    Mask capsule(const Geom& part, const Vec3& centre, const Vec3& toEnd)
    {
        const Mask first = ball(part, 0, centre - toEnd);
        return first | ball(part, 1, centre + toEnd);
    }

    /// The lowest point of each rim; or, standing on end, four points round the lower one.
    HWY_INLINE Mask cylinder(const Geom& part, const Vec3& centre, const Vec3& toEnd, const Vec3& axis)
    {
        constexpr float kUpright = 2e-7F; // The squared sine of the tilt, where ODE has 1 − cosine < 1e-7.
        const Real tilt = plusProduct(axis[kX] * axis[kX], axis[kY], axis[kY]);
        const Vec3 downhill = {axis[kX] * axis[kZ], axis[kY] * axis[kZ], -tilt};
        const Vec3 rim = plusProduct(centre, downhill, part.radius / sqrt(max(tilt, kUpright)));
        std::array<Vec3, 2> ends = {rim - toEnd, rim + toEnd};

        Mask touching = noLane();
        if (const Mask upright = tilt < kUpright; any(upright)) {
            const Vec3 base = plusProduct(centre, toEnd, downwards(toEnd));
            const Vec3 alongX = cross(axis, {0, part.radius, 0});
            const Vec3 alongY = cross(axis, {part.radius, 0, 0});
            ends = {choose(upright, base - alongX, ends[0]), choose(upright, base + alongX, ends[1])};
            touching = probe(part, 2, base - alongY, upright);
            touching = touching | probe(part, 3, base + alongY, upright);
        }
        touching = touching | probe(part, 0, ends[0]);
        return touching | probe(part, 1, ends[1]);
    }

    /// The corners of the face that lies lowest, which is across the edge that drops furthest.
    Mask box(const Geom& part, const Vec3& centre, const Mat3& halfEdges)
    {
        const auto& [x, y, z] = halfEdges;
        const Mask acrossX = max(abs(y[kZ]), abs(z[kZ])) < abs(x[kZ]);
        const Mask acrossZ = max(abs(x[kZ]), abs(y[kZ])) <= abs(z[kZ]);
        const Vec3 normal = choose(acrossX, x, choose(acrossZ, z, y));
        const Vec3 face = plusProduct(centre, normal, downwards(normal));
        Vec3 length = choose(acrossX, y, x);
        Vec3 width = choose(acrossZ, y, z);
        if (m_geoms.cornersByDepth)
            pointDownhill(length, width);

        Mask touching = noLane();
        for (int corner = 0; corner < 4; ++corner) {
            const Vec3 side = plusProduct(face, length, corner < 2 ? 1.0F : -1.0F);
            touching = touching | probe(part, corner, plusProduct(side, width, corner % 2 ? 1.0F : -1.0F));
        }
        return touching;
    }

    /// Swaps and flips a face's edges so that `box` numbers its corners from the deepest up.
    HWY_INLINE static void pointDownhill(Vec3& length, Vec3& width)
    {
        const Mask swapped = abs(length[kZ]) < abs(width[kZ]);
        const Vec3 steep = choose(swapped, width, length);
        const Vec3 gentle = choose(swapped, length, width);
        length = steep * downwards(steep);
        width = gentle * -downwards(gentle);
    }

    /// The sign that makes a vector point down.
    HWY_INLINE static Real downwards(const Vec3& vector) { return choose(vector[kZ] < 0, 1, -1); }

    /// Adds a contact if a point, given from the link's centre, is within the margin in any of the lanes.
    HWY_INLINE Mask probe(const Geom& part, int number, const Vec3& point, Mask lanes = everyLane())
    {
        const Real depth = -(m_height + point[kZ]);
        if (const Mask near = lanes & (-m_geoms.margin <= depth); any(near))
            m_contacts.push_back({point, depth, near, part.link, part.firstContact + number});
        return lanes & (-m_geoms.skin <= depth);
    }

    Real m_height = 0; ///< m, of the centre of the link whose part is being collided.
    const Geoms& m_geoms;
    std::vector<GroundContact> m_contacts;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
