// How the robot's tree and the block respond together, when masses join them.

#if defined(ZOO_BATCH_COUPLING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_COUPLING_INL_H
#undef ZOO_BATCH_COUPLING_INL_H
#else
#define ZOO_BATCH_COUPLING_INL_H
#endif

#include "core/physics/batch/tree-inl.h"

#include <utility>

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

/// A mass between a link and the block makes the twist of each an impulse on the other. That tie is carried
/// in to the root beside the tree's own loads, which leaves the block a free body that feels the whole robot.
///
/// Each round: `join` links, let the robot gather, `carry`, let the block respond, and `answer`.
class Coupling {
public:
    Coupling(const Model& model, Tree& robot, Tree::Node& block)
        : m_model(model),
          m_robot(robot),
          m_block(block),
          m_ties(model.links.size()),
          m_pushes(model.axes.size())
    {
    }

    /// Adds a load that acts on a link's motion against the block. It is about the link's anchor, which is
    /// at `anchor` from the block's centre.
    void join(int link, const Tree::Load& HWY_RESTRICT between, const Vec3& anchor)
    {
        m_robot.node(link).load.add(between);
        m_block.load.impulse = m_block.load.impulse - actingAt(between.impulse, anchor);
        addInertiaAt(m_block.load.inertia, between.inertia, anchor);

        Pushes& pushes = tighten(link);
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            pushes[i] =
                pushes[i] + actingAt({between.inertia.row(i), between.inertia.row(i, kLinear)}, anchor);
    }

    /// Adds to the block's load all that the robot does to it.
    void carry()
    {
        for (const int link : m_model.inwards)
            if (m_ties[link].taut)
                passInwards(link);
        if (m_ties[0].taut)
            freeRoot();
    }

    /// Adds to the robot's loads what the block's change does to it.
    void answer()
    {
        if (!std::exchange(m_ties[0].taut, false))
            return;
        Wrench& impulse = m_robot.node(0).load.impulse;
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            impulse[i] = impulse[i] + dot(m_ties[0].pushes[i], m_block.change);
        for (const int link : m_model.outwards) {
            if (!std::exchange(m_ties[link].taut, false))
                continue;
            for (int index = m_model.links[link].firstAxis; index < m_model.links[link].endAxis; ++index) {
                Tree::Axis& axis = m_robot.axis(index);
                axis.change = plusProduct(axis.change, axis.compliance, dot(m_pushes[index], m_block.change));
            }
        }
    }

private:
    /// The impulse on the block for a unit of each component of a link's twist.
    using Pushes = std::array<Wrench, 6>;

    struct Tie {
        Pushes pushes;
        bool taut = false; ///< Otherwise it is zero, whatever `pushes` holds.
    };

    HWY_INLINE Pushes& tighten(int link)
    {
        Tie& tie = m_ties[link];
        if (!std::exchange(tie.taut, true))
            tie.pushes = {};
        return tie.pushes;
    }

    HWY_INLINE void passInwards(int index)
    {
        const Model::Link& link = m_model.links[index];
        Pushes& pushes = m_ties[index].pushes;
        for (int axis = link.endAxis - 1; axis >= link.firstAxis; --axis)
            m_pushes[axis] = giveWay(pushes, m_robot.axis(axis), m_block.load);

        Pushes& parent = tighten(link.parent);
        const Vec3 arm = m_robot.node(index).fromParent;
        ZOO_UNROLL
        for (int i = 0; i < 3; ++i) {
            const int j = after(i);
            const int k = after(j);
            const Wrench turning = minusProduct(plusProduct(pushes[i], pushes[kLinear + k], arm[j]),
                                                pushes[kLinear + j], arm[k]);
            parent[i] = parent[i] + turning;
            parent[kLinear + i] = parent[kLinear + i] + pushes[kLinear + i];
        }
    }

    /// Lets a link turn about an axis, as the tree has done. Returns the impulse on the block at unit rate.
    HWY_INLINE static Wrench giveWay(Pushes& HWY_RESTRICT pushes, const Tree::Axis& HWY_RESTRICT axis,
                                     Tree::Load& HWY_RESTRICT block)
    {
        const Wrench push = plusProduct(plusProduct(pushes[kX] * axis.swing[kX], pushes[kY], axis.swing[kY]),
                                        pushes[kZ], axis.swing[kZ]);
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            pushes[i] = minusProduct(pushes[i], push, axis.recoil[i]);
        release(block, push, axis.change, axis.compliance);
        return push;
    }

    /// The root's six freedoms are independent once its inertia is factored.
    void freeRoot()
    {
        const Tree::Load& root = m_robot.node(0).load;
        const Pushes pushes = eliminated(root.inertia, m_ties[0].pushes);
        const Wrench impulse = eliminated(root.inertia, root.impulse);
        for (int i = 0; i < 6; ++i)
            release(m_block.load, pushes[i], impulse[i] * root.inertia(i, i), root.inertia(i, i));
    }

    /// Frees one of the robot's freedoms, which gains `rate` if the block is still, and yields if it is not.
    HWY_INLINE static void release(Tree::Load& HWY_RESTRICT block, const Wrench& push, Real rate,
                                   Real compliance)
    {
        block.impulse = plusProduct(block.impulse, push, rate);
        addOuter(block.inertia, push, push * -compliance);
    }

    const Model& m_model;
    Tree& m_robot;
    Tree::Node& m_block;
    std::vector<Tie> m_ties;      ///< By link.
    std::vector<Wrench> m_pushes; ///< By axis: the impulse on the block when it turns at unit rate.
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
