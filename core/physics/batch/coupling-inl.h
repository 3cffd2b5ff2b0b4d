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

/// A mass between a link and the block makes the twist of each an impulse on the other. Those coupling rows
/// are carried in to the root beside the tree's own loads. That leaves the block a free body whose inertia is
/// the Schur complement of the robot's, so that it feels the whole robot.
///
/// Each round: `join` links, let the robot gather, `carry`, let the block respond, and `answer`.
class Coupling {
public:
    Coupling(const Model& model, Tree& robot, Tree::Node& block)
        : m_model(model),
          m_robot(robot),
          m_block(block),
          m_rows(model.links.size()),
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

        Six pushes;
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            pushes[i] = actingAt({between.inertia.row(i), between.inertia.row(i, kLinear)}, anchor);
        CouplingRows& rows = m_rows[link];
        const bool active = std::exchange(rows.active, true);
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            accumulate(rows.pulls[i], active, column(pushes, i));
    }

    /// Adds to the block's load all that the robot does to it.
    void carry()
    {
        for (const int link : m_model.inwards)
            if (m_rows[link].active)
                passInwards(link);
        if (m_rows[0].active)
            freeRoot();
    }

    /// Adds to the robot's loads what the block's change does to it.
    void answer()
    {
        if (!std::exchange(m_rows[0].active, false))
            return;
        Wrench& impulse = m_robot.node(0).load.impulse;
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            impulse[i] = impulse[i] + dot(column(m_rows[0].pulls, i), m_block.change);
        for (const int link : m_model.outwards) {
            if (!std::exchange(m_rows[link].active, false))
                continue;
            for (int index = m_model.links[link].firstAxis; index < m_model.links[link].endAxis; ++index) {
                Tree::Axis& axis = m_robot.axis(index);
                axis.change = plusProduct(axis.change, axis.compliance, dot(m_pushes[index], m_block.change));
            }
        }
    }

private:
    using Six = std::array<Wrench, 6>;

    struct CouplingRows {
        Six pulls;           ///< The impulse on the link for a unit of each component of the block's twist.
        bool active = false; ///< Otherwise it is zero, whatever `pulls` holds.
    };

    /// The system is symmetric, so the columns of pulls on a link are pushes on the block, and the reverse.
    HWY_INLINE static Wrench column(const Six& rows, int i)
    {
        return {{rows[0][i], rows[1][i], rows[2][i]}, {rows[3][i], rows[4][i], rows[5][i]}};
    }

    HWY_INLINE static void accumulate(Wrench& sum, bool begun, const Wrench& more)
    {
        if (begun)
            sum = sum + more;
        else
            sum = more;
    }

    /// Each pull passes through the joint as the link's own impulse has done.
    HWY_INLINE void passInwards(int index)
    {
        const Model::Link& link = m_model.links[index];
        const int first = link.firstAxis;
        CouplingRows& parent = m_rows[link.parent];
        const bool active = std::exchange(parent.active, true);
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i) {
            Wrench pull = m_rows[index].pulls[i];
            if (link.endAxis - first == 2)
                pull = giveWay(pull, m_robot.axis(first + 1), m_pushes[first + 1][i]);
            pull = giveWay(pull, m_robot.axis(first), m_pushes[first][i]);
            accumulate(parent.pulls[i], active, actingAt(pull, m_robot.node(index).fromParent));
        }
        for (int axis = link.endAxis - 1; axis >= first; --axis)
            release(m_block.load, m_pushes[axis], m_robot.axis(axis).change, m_robot.axis(axis).compliance);
    }

    /// Sets the part of a pull that turns an axis, and returns what is left once the axis has turned.
    HWY_INLINE static Wrench giveWay(const Wrench& pull, const Tree::Axis& axis, Real& turning)
    {
        const Real along = turning = dot(pull.angular, axis.swing);
        return minusProduct(pull, axis.recoil, along);
    }

    /// The root's six freedoms are independent once its inertia is factored.
    void freeRoot()
    {
        const Tree::Load& root = m_robot.node(0).load;
        Six pulls;
        for (int i = 0; i < 6; ++i)
            pulls[i] = eliminated(root.inertia, m_rows[0].pulls[i]);
        const Wrench impulse = eliminated(root.inertia, root.impulse);
        ZOO_UNROLL
        for (int i = 0; i < 6; ++i)
            release(m_block.load, column(pulls, i), impulse[i] * root.inertia(i, i), root.inertia(i, i));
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
    std::vector<CouplingRows> m_rows; ///< By link.
    std::vector<Wrench> m_pushes;     ///< By axis: the impulse on the block when it turns at unit rate.
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
