// The links' velocities at the end of a step, which the joints always hold together.

#if defined(ZOO_BATCH_TREE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_TREE_INL_H
#undef ZOO_BATCH_TREE_INL_H
#else
#define ZOO_BATCH_TREE_INL_H
#endif

#include "core/physics/batch/skeleton-inl.h"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// Finds how the velocities change under impulses, with work in proportion to the number of links. It is
/// Featherstone's articulated-body algorithm, with each link's quantities about its own anchor.
///
/// `gather` asks the caller for the impulses on each link and axis, and for the inertia of whatever resists a
/// change of their speed. Then `respond` changes the velocities. A link's articulated inertia lives only
/// until its parent has it, which keeps a body's working set within the first-level cache.
class Tree {
public:
    struct Load {
        Inertia inertia;
        Wrench impulse;

        /// Unlike an assignment, this leaves the compiler free to keep either one in registers.
        HWY_INLINE void set(const Load& other)
        {
            ZOO_UNROLL
            for (int entry = 0; entry < std::ssize(inertia.entries); ++entry)
                inertia.entries[entry] = other.inertia.entries[entry];
            ZOO_UNROLL
            for (int i = 0; i < 6; ++i)
                impulse[i] = other.impulse[i];
        }

        HWY_INLINE void add(const Load& other)
        {
            ZOO_UNROLL
            for (int entry = 0; entry < std::ssize(inertia.entries); ++entry)
                inertia.entries[entry] = inertia.entries[entry] + other.inertia.entries[entry];
            impulse = impulse + other.impulse;
        }
    };

    struct AxisLoad {
        Real inertia; ///< kg·m², against a change of its rate alone.
        Real impulse; ///< N·m·s
    };

    struct Node {
        Twist change; ///< In the last response.
        Twist twist;
        Wrench surplus; ///< The momentum of its free motion, less that of `twist`.
        Vec3 fromParent;
        RigidInertia rigid;
    };
    // With a size that divides 4 KiB, one link's loads seem to depend on another's stores, which costs a
    // tenth.
    static_assert(sizeof(Node) / sizeof(Real) % 2 == 1);

    struct Axis {
        Real change;     ///< rad/s, in the last response.
        Real startRate;  ///< rad/s, before the first.
        Real compliance; ///< The rate that it gains for each unit of impulse, while the parent is still.
        Spatial recoil;  ///< The rate that it loses for each unit of twist that the parent gains.
        Vec3 swing;
    };

    explicit Tree(const Model& model)
        : m_model(model),
          m_nodes(model.links.size()),
          m_axes(model.axes.size()),
          m_loads(model.links.size()),
          m_passed(model.links.size()),
          m_preloaded(model.links.size())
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
        node.surplus.angular = node.surplus.angular + impulse;
        parent.surplus.angular = parent.surplus.angular - impulse;
    }

    /// Adds an impulse about its anchor to a link's free motion.
    void push(int link, const Wrench& impulse) { m_nodes[link].surplus = m_nodes[link].surplus + impulse; }

    /// A link's own load, for the caller to add to before the next `gather`.
    HWY_INLINE Load& preload(int link)
    {
        Node& node = m_nodes[link];
        if (!std::exchange(m_preloaded[link], 1)) {
            node.rigid.writeTo(m_loads[link].inertia);
            m_loads[link].impulse = node.surplus;
        }
        return m_loads[link];
    }

    /// Brings all loads to the root, and factors its inertia.
    template <class Rows>
    void gather(const Rows& rows)
    {
        for (const int link : m_model.inwards)
            passInwards(link, rows);
        const Model::Link& link = m_model.links[0];
        Load load;
        articulate(0, rows, load);
        factor(load.inertia, std::min(link.leastInertia, link.mass));
        root().set(load);
    }

    /// Once gathered.
    HWY_INLINE Load& root() { return m_loads[0]; }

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
            axis.startRate =
                choose(bone.lost, 0, dot(freedom.axis, bone.spin - skeleton.bone(link.parent).spin));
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
        const Real mass = choose(bone.lost, 0, link.mass); // With none, it hands its parent exact zeros.
        node.rigid = RigidInertia::of(mass, gyration, centre);
        node.surplus = actingAt({gyration * extraSpin * mass, extraVelocity * mass}, centre);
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

    /// The load of a link with all that hangs from it.
    template <class Rows>
    HWY_INLINE void articulate(int index, const Rows& rows, Load& load)
    {
        Node& node = m_nodes[index];
        std::span<const int> branches = m_model.links[index].childBranches;
        if (!branches.empty() && !m_preloaded[index] && !rows.actOn(index)) {
            // The same sum as below, without its zeros.
            load.set(m_passed[branches.front()]);
            node.rigid.addTo(load.inertia);
            load.impulse = load.impulse + node.surplus;
            branches = branches.subspan(1);
        } else if (std::exchange(m_preloaded[index], 0)) {
            load.set(m_loads[index]);
            rows.addLoad(index, load);
        } else {
            node.rigid.writeTo(load.inertia);
            load.impulse = {node.surplus.angular, node.surplus.linear};
            rows.addLoad(index, load);
        }
        for (const int branch : branches)
            load.add(m_passed[branch]);
    }

    /// A link hands its parent as much of its inertia and impulse as its joint does not give way to.
    template <class Rows>
    HWY_INLINE void passInwards(int index, const Rows& rows)
    {
        const Model::Link& link = m_model.links[index];
        const AxisLoad onAxis = rows.axisLoad(link.firstAxis);
        Load load;
        articulate(index, rows, load);
        if (link.endAxis - link.firstAxis == 2)
            giveWay(load, m_axes[link.firstAxis + 1], rows.axisLoad(link.firstAxis + 1), link.leastInertia);
        giveWay(load, m_axes[link.firstAxis], onAxis, link.leastInertia);
        const Vec3& point = m_nodes[index].fromParent;
        Load& passed = m_passed[link.branch];
        passed.impulse = actingAt(load.impulse, point);
        moveInertia(passed.inertia, load.inertia, point);
    }

    /// Lets a link turn about an axis while its parent is held still. `least` guards against rounding.
    HWY_INLINE static void giveWay(Load& HWY_RESTRICT load, Axis& HWY_RESTRICT axis, const AxisLoad& own,
                                   Real least)
    {
        Wrench momentum; // Of turning at unit rate.
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            momentum[i] = dot(load.inertia.row(i), axis.swing);
        const Real compliance = axis.compliance =
            1 / (max(dot(momentum.angular, axis.swing), least) + own.inertia);
        const Real impulse = own.impulse + dot(axis.swing, load.impulse.angular);
        axis.change = impulse * compliance;
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i) {
            const Real recoil = axis.recoil[i] = momentum[i] * compliance;
            load.impulse[i] = minusProduct(load.impulse[i], recoil, impulse);
            ZOO_UNROLL
            for (int j = 0; j <= i; ++j)
                load.inertia(i, j) = minusProduct(load.inertia(i, j), recoil, momentum[j]);
        }
    }

    HWY_INLINE Real moveRoot(Mask lanes)
    {
        const Twist change = solve(root().inertia, root().impulse);
        return accept(m_nodes[0], {choose(lanes, change.angular, {}), choose(lanes, change.linear, {})});
    }

    /// Now that the parent's change is known, so is the link's.
    HWY_INLINE Real passOutwards(int index, Mask lanes)
    {
        const Model::Link& link = m_model.links[index];
        Node& node = m_nodes[index];
        const Twist& ofParent = m_nodes[link.parent].change;
        Twist change = {ofParent.angular, velocityAt(ofParent, node.fromParent)};
        turn(m_axes[link.firstAxis], lanes, change);
        if (link.endAxis - link.firstAxis == 2)
            turn(m_axes[link.firstAxis + 1], lanes, change);
        return accept(node, change);
    }

    HWY_INLINE static void turn(Axis& axis, Mask lanes, Twist& change)
    {
        const Real rate = axis.change = only(lanes, axis.change - dot(axis.recoil, change));
        change.angular = plusProduct(change.angular, axis.swing, rate);
    }

    /// Returns the square of the change in spin.
    HWY_INLINE static Real accept(Node& node, const Twist& change)
    {
        node.change = {change.angular, change.linear};
        node.twist = node.twist + change;
        node.surplus = node.rigid.remainder(node.surplus, change);
        return dot(change.angular, change.angular);
    }

    const Model& m_model;
    std::vector<Node> m_nodes;
    std::vector<Axis> m_axes;
    std::vector<Load> m_loads;    ///< By link: for `preload`, and the root's once it is gathered.
    std::vector<Load> m_passed;   ///< What links hand to their parents, by their `branch`.
    std::vector<int> m_preloaded; ///< By link: whether the next `gather` starts from its entry in m_loads.
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
