// Where the links are and how they move, and the geometry of the joints between them.

#if defined(ZOO_BATCH_SKELETON_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_SKELETON_INL_H
#undef ZOO_BATCH_SKELETON_INL_H
#else
#define ZOO_BATCH_SKELETON_INL_H
#endif

#include "core/physics/batch/model.h"
#include "core/physics/batch/spatial-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// A link's state, which is ODE's, and what follows from it. Vectors are in world axes, and its position is
/// from the skeleton's origin.
struct Bone : Frame {
    Quaternion attitude;
    Vec3 velocity;
    Vec3 spin;

    Vec3 anchor;     ///< From its centre.
    Vec3 fromParent; ///< From the parent's anchor to this one, as if the joint had no gap.
    Twist drift;     ///< Its motion against the parent that undoes the joint's error.
};

/// One axis of a joint.
struct Freedom {
    Vec3 axis;  ///< Along which its motor and stops act.
    Vec3 swing; ///< The spin that turns it at unit rate, and the joint's other axis not at all.
    Real angle; ///< rad

    Mask slack; ///< The lanes in which its motor gives no torque.
    Mask jammed;
    Real jammedAt; ///< rad
};

/// The state of a batch of robots, which is all that one step hands to the next, beside the warm start.
class Skeleton {
public:
    explicit Skeleton(const Model& model)
        : m_model(model), m_bones(model.links.size()), m_freedoms(model.axes.size())
    {
    }

    const Bone& bone(int link) const { return m_bones[link]; }
    const std::vector<Bone>& bones() const { return m_bones; }
    const Freedom& freedom(int axis) const { return m_freedoms[axis]; }

    const Vec3& origin() const { return m_origin; }

    /// Where a point of a link is in the world.
    HWY_INLINE Vec3 place(int link, const Eigen::Vector3f& point) const
    {
        const Bone& bone = m_bones[link];
        return m_origin + (bone.position + bone.rotation * inEveryLane(point));
    }

    LinkState state(int link, int lane) const
    {
        const Bone& bone = m_bones[link];
        return {laneOf(m_origin, lane) + laneOf(bone.position, lane), laneOf(bone.attitude, lane),
                laneOf(bone.velocity, lane), laneOf(bone.spin, lane)};
    }

    /// Set the root first.
    void setState(int link, int lane, const LinkState& state)
    {
        if (link == 0)
            write(m_origin, lane, {std::round(state.position.x()), std::round(state.position.y()), 0});
        Bone& bone = m_bones[link];
        write(bone.position, lane, state.position - laneOf(m_origin, lane));
        setLane(bone.attitude.w, lane, state.attitude.w());
        write(bone.attitude.v, lane, state.attitude.vec());
        write(bone.velocity, lane, state.velocity);
        write(bone.spin, lane, state.spin);
    }

    void injure(int lane, const Jam& jam)
    {
        const Model::Axis& axis = m_model.axes[jam.axis];
        Freedom& freedom = m_freedoms[jam.axis];
        freedom.jammedAt =
            choose(freedom.jammed, freedom.jammedAt, clamped(freedom.angle, axis.low, axis.high));
        freedom.jammed = freedom.jammed | oneLane(lane);
        injure(lane, Slacken{jam.axis});
    }

    void injure(int lane, const Slacken& slacken)
    {
        m_freedoms[slacken.axis].slack = m_freedoms[slacken.axis].slack | oneLane(lane);
    }

    void injure(int lane, const Lose& lose)
    {
        m_bones[lose.link].lost = m_bones[lose.link].lost | oneLane(lane);
        for (int index = lose.link; index < std::ssize(m_bones); ++index) {
            const Model::Link& link = m_model.links[index];
            m_bones[index].lost = m_bones[index].lost | m_bones[link.parent].lost;
            for (int axis = link.firstAxis; axis < link.endAxis; ++axis)
                m_freedoms[axis].slack = m_freedoms[axis].slack | m_bones[index].lost;
        }
    }

    void heal(int lane)
    {
        const Mask healed = oneLane(lane);
        for (Bone& bone : m_bones)
            bone.lost = except(bone.lost, healed);
        for (Freedom& freedom : m_freedoms) {
            freedom.slack = except(freedom.slack, healed);
            freedom.jammed = except(freedom.jammed, healed);
        }
    }

    /// Moves a link for one step, with a twist about its anchor. Returns the lanes in which its speed is
    /// sane.
    HWY_INLINE Mask move(int link, const Twist& twist)
    {
        constexpr float kLimit = kDivergedSpeed * kDivergedSpeed;
        Bone& bone = m_bones[link];
        bone.spin = twist.angular;
        bone.velocity = plusCross(twist.linear, bone.anchor, twist.angular);
        bone.position = plusProduct(bone.position, bone.velocity, m_model.step);
        bone.attitude = turned(bone.attitude, bone.spin * (m_model.step / 2));
        return (dot(bone.velocity, bone.velocity) < kLimit) & (dot(bone.spin, bone.spin) < kLimit);
    }

    /// Brings all that follows from the links' states up to date.
    void measure()
    {
        followRoot();
        for (int link = 0; link < std::ssize(m_bones); ++link) {
            Bone& bone = m_bones[link];
            bone.rotation = rotationOf(bone.attitude);
            bone.anchor = bone.rotation * inEveryLane(m_model.links[link].anchor);
            if (link > 0)
                measureJoint(m_model.links[link], bone);
        }
    }

private:
    static void write(Vec3& values, int lane, const Eigen::Vector3d& value)
    {
        for (int axis = 0; axis < 3; ++axis)
            setLane(values[axis], lane, value[axis]);
    }

    /// Keeps the origin near the root, so that a robot far from its start loses no precision.
    void followRoot()
    {
        for (const int axis : {kX, kY}) {
            const Real metres = round(m_bones[0].position[axis]);
            m_origin[axis] = m_origin[axis] + metres;
            for (Bone& bone : m_bones)
                bone.position[axis] = bone.position[axis] - metres;
        }
    }

    HWY_INLINE void measureJoint(const Model::Link& link, Bone& bone)
    {
        const Bone& parent = m_bones[link.parent];
        const Vec3 socket = parent.rotation * inEveryLane(link.anchorInParent);
        const Vec3 gap = (parent.position - bone.position) + (socket - bone.anchor);
        const Vec3 skew = link.endAxis - link.firstAxis == 1 ? measureHinge(link.firstAxis, parent, bone)
                                                             : measureUniversal(link.firstAxis, parent, bone);
        bone.fromParent = socket - parent.anchor;
        bone.drift = {skew * m_model.correction, gap * m_model.correction};
    }

    /// Returns the small turn of the child that would line the joint up.
    HWY_INLINE Vec3 measureHinge(int index, const Bone& parent, const Bone& child)
    {
        const Vec3 direction = inEveryLane(m_model.axes[index].direction);
        Freedom& hinge = m_freedoms[index];
        hinge.swing = hinge.axis = child.rotation * direction;

        // ODE's angle is that of the whole turn between the links, even where some of it is off the axis.
        const Quaternion turn = between(parent.attitude, child.attitude);
        const Real half = atan2(sqrt(dot(turn.v, turn.v)), abs(turn.w));
        hinge.angle = half * choose(dot(turn.v, direction) * turn.w < 0, -2, 2);
        return cross(hinge.axis, parent.rotation * direction);
    }

    /// The same for two axes, of which the parent holds the first. They drift from square, by `overlap`.
    Vec3 measureUniversal(int index, const Bone& parent, const Bone& child)
    {
        const Vec3 firstAtRest = inEveryLane(m_model.axes[index].direction);
        const Vec3 secondAtRest = inEveryLane(m_model.axes[index + 1].direction);
        Freedom& first = m_freedoms[index];
        Freedom& second = m_freedoms[index + 1];
        first.axis = parent.rotation * firstAtRest;
        second.axis = child.rotation * secondAtRest;
        first.angle = angleAbout(first.axis, parent.rotation * secondAtRest, second.axis);
        second.angle = angleAbout(second.axis, first.axis, child.rotation * firstAtRest);

        const Real overlap = dot(first.axis, second.axis);
        const Real stretch = 1 / minusProduct(1, overlap, overlap);
        first.swing = minusProduct(first.axis, second.axis, overlap) * stretch;
        second.swing = minusProduct(second.axis, first.axis, overlap) * stretch;
        return cross(first.axis, second.axis) * (overlap * sqrt(stretch));
    }

    HWY_INLINE static Real angleAbout(const Vec3& axis, const Vec3& from, const Vec3& to)
    {
        return atan2(dot(axis, cross(from, to)), dot(from, to));
    }

    const Model& m_model;
    Vec3 m_origin{}; ///< On the ground, in whole metres, which a float holds exactly.
    std::vector<Bone> m_bones;
    std::vector<Freedom> m_freedoms;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
