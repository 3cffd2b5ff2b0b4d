// A robot and its block, as one system for the solver. docs/block-stepper.md explains it.

#if defined(ZOO_BATCH_PUSHING_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_PUSHING_INL_H
#undef ZOO_BATCH_PUSHING_INL_H
#else
#define ZOO_BATCH_PUSHING_INL_H
#endif

#include "core/physics/batch/articulation-inl.h"
#include "core/physics/batch/block_rows-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

class Pushing {
public:
    Pushing(const Body& body, const WorldSettings& settings, Articulation& robot)
        : m_robot(robot),
          m_block(blockModel(settings)),
          m_contacts(body, robot.model, robot.skeleton, m_block.skeleton),
          m_blockRows(robot.model, m_contacts.most(), robot.tree, m_block.tree),
          m_coupling(robot.model, robot.tree, m_block.tree)
    {
    }

    Articulation& block() { return m_block; }

    /// Clears a lane's warm start, and sets its block down.
    void restart(int lane, const Start& start)
    {
        m_block.skeleton.setState(0, lane,
                                  {start.blockCentre(), Eigen::Quaterniond::Identity(),
                                   Eigen::Vector3d::Zero(), Eigen::Vector3d::Zero()});
        m_block.constraints.clearWarmStart(lane);
        m_blockRows.rows().clearWarmStart(lane);
    }

    /// Call it after the robot's own.
    void beginStep()
    {
        m_block.beginStep();
        m_block.addPassiveRows();
        m_joined = m_blockRows.beginStep(m_contacts);
    }

    /// Call it after the robot's own.
    void collide()
    {
        m_block.collide();
        m_contacts.collide();
    }

    // What follows is for the Solver.

    void addFriction()
    {
        m_robot.constraints.addFriction();
        m_block.constraints.addFriction();
        m_blockRows.addFriction();
    }

    void warmStart(Pass pass)
    {
        m_robot.constraints.warmStart(pass);
        m_block.constraints.warmStart(pass);
        m_blockRows.rows().warmStart(pass, /*alwaysSteady=*/false);
        m_restless = everyLane();
    }

    void saveWarmStart(Pass pass)
    {
        m_robot.constraints.saveWarmStart(pass);
        m_block.constraints.saveWarmStart(pass);
        m_blockRows.rows().saveWarmStart(pass);
    }

    /// A block that the robot does not touch usually settles first, and is then left out.
    Unconverged improve(Mask lanes, float bet)
    {
        m_moved = lanes & (m_joined | m_restless);
        if (!any(m_moved))
            return m_robot.constraints.improve(lanes, bet);

        m_blockRows.apply(m_coupling, m_moved);
        m_robot.constraints.gather();
        m_coupling.carry();
        Unconverged ofBlock = m_block.constraints.improve(m_moved, bet);
        m_coupling.answer();
        const Unconverged ofRobot = m_robot.constraints.respond(lanes, bet);
        ofBlock.wrong =
            ofBlock.wrong |
            (m_moved & (m_robot.model.tolerance < m_blockRows.follow(m_moved, m_robot.constraints.boost())));
        m_restless = ofBlock.either();
        return {ofRobot.wrong | ofBlock.wrong, ofRobot.rough | ofBlock.rough};
    }

    Tree::Work surplusWork() const
    {
        const Tree::Work ofRobot = m_robot.constraints.surplusWork();
        const Tree::Work ofBlock = m_block.constraints.surplusWork();
        return {ofRobot.atEnd + only(m_moved, ofBlock.atEnd),
                ofRobot.perShare + only(m_moved, ofBlock.perShare)};
    }

    Real workShortBy(Real share) const
    {
        const Real ofRobot = m_robot.constraints.workShortBy(share);
        if (!any(m_moved))
            return ofRobot;
        return ofRobot +
               only(m_moved, m_block.constraints.workShortBy(share) + m_blockRows.rows().workShortBy(share));
    }

    void retreat(Real share)
    {
        m_robot.constraints.retreat(share);
        const Real ofBlock = only(m_moved, share);
        m_block.constraints.retreat(ofBlock);
        m_blockRows.rows().retreat(ofBlock);
        m_restless = m_restless | (0 < ofBlock);
    }

private:
    Articulation& m_robot;
    Articulation m_block;
    BlockContacts m_contacts;
    BlockRows m_blockRows;
    Coupling m_coupling;

    // Lanes, by the state of their block.
    Mask m_joined = noLane();   ///< The robot touches it in this step.
    Mask m_moved = noLane();    ///< The last round included it.
    Mask m_restless = noLane(); ///< It needs another round.
};

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
