// Where the four shapes touch the ground: at the same points as in ODE's colliders.

#if defined(ZOO_BATCH_GROUND_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_GROUND_INL_H
#undef ZOO_BATCH_GROUND_INL_H
#else
#define ZOO_BATCH_GROUND_INL_H
#endif

#include "core/physics/batch/skeleton-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// A point at which a link touches the ground in some lane.
struct GroundContact {
    Vec3 point; ///< From the link's anchor.
    Real depth; ///< m
    Mask touching;
    int link;
    int slot; ///< Which of the model's contacts it is. It stays the same from step to step.
};

class Ground {
public:
    Ground(const Model& model, const Skeleton& skeleton) : m_model(model), m_skeleton(skeleton)
    {
        m_contacts.reserve(model.contactCount);
    }

    /// Finds the contacts, and writes a row of `touching` for each part.
    void collide(LaneArray& touching)
    {
        m_contacts.clear();
        for (int index = 0; index < std::ssize(m_model.parts); ++index) {
            const Model::Part& part = m_model.parts[index];
            store(only(collide(part, m_skeleton.bone(part.link)), 1), &touching(index, 0));
        }
    }

    std::span<const GroundContact> contacts() const { return m_contacts; }

private:
    HWY_INLINE Mask collide(const Model::Part& part, const Bone& bone)
    {
        // Most parts are clear of the ground in every lane, which their heights alone show.
        constexpr float kMargin = 1e-4F; // m. Far more than rounding.
        const Real height = bone.position[kZ] + dot(bone.rotation[kZ], inEveryLane(part.centre));
        if (!any(height <= reachDown(part, bone) + kMargin))
            return noLane();

        const Vec3 centre = bone.rotation * inEveryLane(part.centre);
        switch (part.shape) {
        case Shape::Sphere:
            return ball(part, 0, centre);
        case Shape::Capsule:
            return capsule(part, centre, halfEdge(part, bone, kZ));
        case Shape::Cylinder:
            return cylinder(part, centre, halfEdge(part, bone, kZ), bone.rotation * inEveryLane(part.axis));
        case Shape::Box:
            break;
        }
        return box(part, centre,
                   {halfEdge(part, bone, kX), halfEdge(part, bone, kY), halfEdge(part, bone, kZ)});
    }

    /// m. No point of the part is further below its centre.
    HWY_INLINE static Real reachDown(const Model::Part& part, const Bone& bone)
    {
        Real reach = part.radius;
        const int firstEdge = part.shape == Shape::Box ? 0 : part.shape == Shape::Sphere ? 3 : 2;
        for (int edge = firstEdge; edge < 3; ++edge)
            reach = reach + abs(dot(bone.rotation[kZ], inEveryLane(part.halfEdges.col(edge))));
        return reach;
    }

    HWY_INLINE static Vec3 halfEdge(const Model::Part& part, const Bone& bone, int edge)
    {
        return bone.rotation * inEveryLane(part.halfEdges.col(edge));
    }

    HWY_INLINE Mask ball(const Model::Part& part, int number, const Vec3& centre)
    {
        return probe(part, number, {centre[kX], centre[kY], centre[kZ] - part.radius});
    }

    Mask capsule(const Model::Part& part, const Vec3& centre, const Vec3& toEnd)
    {
        const Mask first = ball(part, 0, centre - toEnd);
        return first | ball(part, 1, centre + toEnd);
    }

    /// The lowest point of each rim; or, standing on end, four points round the lower one.
    HWY_INLINE Mask cylinder(const Model::Part& part, const Vec3& centre, const Vec3& toEnd, const Vec3& axis)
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
    Mask box(const Model::Part& part, const Vec3& centre, const Mat3& halfEdges)
    {
        const auto& [x, y, z] = halfEdges;
        const Mask acrossX = max(abs(y[kZ]), abs(z[kZ])) < abs(x[kZ]);
        const Mask acrossZ = max(abs(x[kZ]), abs(y[kZ])) <= abs(z[kZ]);
        const Vec3 normal = choose(acrossX, x, choose(acrossZ, z, y));
        const Vec3 face = plusProduct(centre, normal, downwards(normal));
        Vec3 length = choose(acrossX, y, x);
        Vec3 width = choose(acrossZ, y, z);
        if (m_model.cornersByDepth)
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

    /// Adds a contact if a point, given from the link's centre, is in the ground in any of the lanes.
    HWY_INLINE Mask probe(const Model::Part& part, int number, const Vec3& point, Mask lanes = everyLane())
    {
        const Bone& bone = m_skeleton.bone(part.link);
        const Real depth = -(bone.position[kZ] + point[kZ]);
        const Mask touching = lanes & (0 <= depth);
        if (any(touching))
            m_contacts.push_back(
                {point - bone.anchor, depth, touching, part.link, part.firstContact + number});
        return touching;
    }

    const Model& m_model;
    const Skeleton& m_skeleton;
    std::vector<GroundContact> m_contacts;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
