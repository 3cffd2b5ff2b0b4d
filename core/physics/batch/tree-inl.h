// The links' velocities at the end of a step, which the joints always hold together.

#if defined(ZOO_BATCH_TREE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_TREE_INL_H
#undef ZOO_BATCH_TREE_INL_H
#else
#define ZOO_BATCH_TREE_INL_H
#endif

#include "core/physics/batch/skeleton-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// Finds how the velocities change under impulses, with work in proportion to the number of links. It is
/// Featherstone's articulated-body algorithm, with each link's quantities about its own anchor.
///
/// The caller adds to the `impulse` of links and axes, and to their `inertia` for whatever resists a change
/// of their speed. Then `gather` and `respond` use both up.
class Tree {
public:
    struct Load {
        Inertia inertia;
        Wrench impulse;

        HWY_INLINE void add(const Load& other)
        {
            ZOO_UNROLL
            for (int entry = 0; entry < std::ssize(inertia.entries); ++entry)
                inertia.entries[entry] = inertia.entries[entry] + other.inertia.entries[entry];
            impulse = impulse + other.impulse;
        }
    };

    struct Node {
        Load load;    ///< Its own, to which each child adds a share.
        Twist change; ///< In the last response.
        Twist twist;
        Wrench surplus; ///< The momentum of its free motion, less that of `twist`.
        RigidInertia rigid;
        Vec3 fromParent;
    };

    struct Axis {
        Real inertia;    ///< kg·m², against a change of its rate alone.
        Real impulse;    ///< N·m·s
        Real change;     ///< rad/s, in the last response.
        Real startRate;  ///< rad/s, before the first.
        Real compliance; ///< The rate that it gains for each unit of impulse, while the parent is still.
        Spatial recoil;  ///< The rate that it loses for each unit of twist that the parent gains.
        Vec3 swing;
    };

    explicit Tree(const Model& model) : m_model(model), m_nodes(model.links.size()), m_axes(model.axes.size())
    {
    }

    Node& node(int link) { return m_nodes[link]; }
    Axis& axis(int index) { return m_axes[index]; }

    /// Starts a step from velocities that the joints allow, and that are near the present ones.
    void begin(const Skeleton& skeleton)
    {
        for (int link = 0; link < std::ssize(m_nodes); ++link) {
            const Bone& bone = skeleton.bone(link);
            m_nodes[link].twist = link == 0 ? Twist{bone.spin, bone.velocity} : followParent(link, skeleton);
            weigh(m_model.links[link], bone, m_nodes[link]);
        }
    }

    /// Adds an angular impulse to a link's free motion, and takes it from its parent's.
    HWY_INLINE void drive(int link, const Vec3& impulse)
    {
        Node& node = m_nodes[link];
        Node& parent = m_nodes[m_model.links[link].parent];
        node.load.impulse.angular = node.surplus.angular = node.surplus.angular + impulse;
        parent.load.impulse.angular = parent.surplus.angular = parent.surplus.angular - impulse;
    }

    /// Adds an impulse about its anchor to a link's free motion.
    void push(int link, const Wrench& impulse)
    {
        m_nodes[link].load.impulse = m_nodes[link].surplus = m_nodes[link].surplus + impulse;
    }

    /// Brings all loads to the root, and factors its inertia.
    void gather()
    {
        for (const int link : m_model.inwards)
            passInwards(link);
        const Model::Link& root = m_model.links[0];
        factor(m_nodes[0].load.inertia, std::min(root.leastInertia, root.mass));
    }

    /// Changes the velocities in the given lanes, and returns the largest change in a link's spin, in rad/s.
    Real respond(Mask lanes)
    {
        Real largest = moveRoot(lanes);
        for (const int link : m_model.outwards)
            largest = max(largest, passOutwards(link, lanes));
        return sqrt(largest);
    }

    /// The work that the links' surplus momenta do over the last change.
    struct Work {
        Real atEnd;
        Real perShare; ///< More by this, for each share of the change that is taken back.
    };

    Work surplusWork() const
    {
        Work work = {0, 0};
        for (const Node& node : m_nodes) {
            work.atEnd = work.atEnd + dot(node.change, node.surplus);
            work.perShare = work.perShare - dot(node.change, node.rigid.remainder({}, node.change));
        }
        return work;
    }

    /// Takes back a share of the last change.
    void retreat(Real share)
    {
        for (Node& node : m_nodes)
            accept(node, node.change * -share);
    }

private:
    HWY_INLINE Twist followParent(int index, const Skeleton& skeleton)
    {
        const Model::Link& link = m_model.links[index];
        const Bone& bone = skeleton.bone(index);
        const Twist& parent = m_nodes[link.parent].twist;
        m_nodes[index].fromParent = bone.fromParent;
        Twist twist = Twist{parent.angular, velocityAt(parent, bone.fromParent)} + bone.drift;
        for (int number = link.firstAxis; number < link.endAxis; ++number) {
            const Freedom& freedom = skeleton.freedom(number);
            Axis& axis = m_axes[number];
            axis.swing = freedom.swing;
            axis.inertia = axis.impulse = 0;
            axis.startRate = dot(freedom.axis, bone.spin - skeleton.bone(link.parent).spin);
            twist.angular = plusProduct(twist.angular, axis.swing, axis.startRate);
        }
        return twist;
    }

    /// Finds a link's inertia, and how far its twist falls short of its free motion.
    HWY_INLINE void weigh(const Model::Link& link, const Bone& bone, Node& node) const
    {
        const Symmetric<3> gyration = rotated(link.gyration, bone.rotation);
        const Vec3 centre = Vec3{} - bone.anchor;
        Vec3 extraVelocity = bone.velocity - velocityAt(node.twist, centre);
        extraVelocity[kZ] = extraVelocity[kZ] - m_model.fall;
        extraVelocity[kX] = extraVelocity[kX] - m_model.slide;
        const Vec3 extraSpin = freeSpin(gyration, bone.spin) - node.twist.angular;
        node.rigid = RigidInertia::of(link.mass, gyration, centre);
        node.surplus = actingAt({gyration * extraSpin * link.mass, extraVelocity * link.mass}, centre);
        node.load.impulse = node.surplus;
        node.rigid.writeTo(node.load.inertia);
    }

    /// ODE's implicit gyroscopic step: (I − h [L]×)⁻¹ L, where L = I ω.
    HWY_INLINE Vec3 freeSpin(const Symmetric<3>& gyration, const Vec3& spin) const
    {
        const Vec3 momentum = gyration * spin;
        Mat3 implicit;
        ZOO_UNROLL
        for (int i = 0; i < 3; ++i) {
            const int j = after(i);
            const int k = after(j);
            implicit[i][i] = gyration(i, i);
            implicit[j][k] = plusProduct(gyration(j, k), momentum[i], m_model.step);
            implicit[k][j] = minusProduct(gyration(j, k), momentum[i], m_model.step);
        }
        return solve(implicit, momentum);
    }

    /// A link hands its parent as much of its inertia and impulse as its joint does not give way to.
    HWY_INLINE void passInwards(int index)
    {
        const Model::Link& link = m_model.links[index];
        Node& node = m_nodes[index];
        Node& parent = m_nodes[link.parent];
        if (link.endAxis - link.firstAxis == 2)
            node.load = giveWay(node.load, m_axes[link.firstAxis + 1], link.leastInertia);
        const Load passed = giveWay(node.load, m_axes[link.firstAxis], link.leastInertia);
        const Vec3 point = node.fromParent;
        parent.load.impulse = parent.load.impulse + actingAt(passed.impulse, point);
        addInertiaAt(parent.load.inertia, passed.inertia, point);
    }

    /// Lets a link turn about an axis while its parent is held still. `least` guards against rounding.
    HWY_INLINE static Load giveWay(const Load& HWY_RESTRICT load, Axis& HWY_RESTRICT axis, Real least)
    {
        Wrench momentum; // Of turning at unit rate.
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            momentum[i] = dot(load.inertia.row(i), axis.swing);
        const Real compliance = axis.compliance =
            1 / (max(dot(momentum.angular, axis.swing), least) + axis.inertia);
        const Real impulse = axis.impulse + dot(axis.swing, load.impulse.angular);
        axis.change = impulse * compliance;
        Load rest;
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i) {
            const Real recoil = axis.recoil[i] = momentum[i] * compliance;
            rest.impulse[i] = minusProduct(load.impulse[i], recoil, impulse);
            ZOO_UNROLL
            for (int j = 0; j <= i; ++j)
                rest.inertia(i, j) = minusProduct(load.inertia(i, j), recoil, momentum[j]);
        }
        return rest;
    }

    HWY_INLINE Real moveRoot(Mask lanes)
    {
        Node& root = m_nodes[0];
        const Twist change = solve(root.load.inertia, root.load.impulse);
        return accept(root, {choose(lanes, change.angular, {}), choose(lanes, change.linear, {})});
    }

    /// Now that the parent's change is known, so is the link's.
    HWY_INLINE Real passOutwards(int index, Mask lanes)
    {
        const Model::Link& link = m_model.links[index];
        Node& node = m_nodes[index];
        const Twist& ofParent = m_nodes[link.parent].change;
        Twist change = {ofParent.angular, velocityAt(ofParent, node.fromParent)};
        for (Axis& axis : std::span(&m_axes[link.firstAxis], link.endAxis - link.firstAxis)) {
            axis.change = only(lanes, axis.change - dot(axis.recoil, change));
            axis.inertia = axis.impulse = 0;
            change.angular = plusProduct(change.angular, axis.swing, axis.change);
        }
        return accept(node, change);
    }

    /// Readies the node for the next response. Returns the square of the change in spin.
    HWY_INLINE static Real accept(Node& node, const Twist& change)
    {
        node.change = change;
        node.twist = node.twist + change;
        const Wrench surplus = node.rigid.remainder(node.surplus, change);
        node.surplus = surplus;
        node.load.impulse = surplus;
        node.rigid.writeTo(node.load.inertia);
        return dot(change.angular, change.angular);
    }

    const Model& m_model;
    std::vector<Node> m_nodes;
    std::vector<Axis> m_axes;
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
