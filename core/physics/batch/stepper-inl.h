// The step, stage by stage. Start reading here, with docs/stepper.md.

#if defined(ZOO_BATCH_STEPPER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_STEPPER_INL_H
#undef ZOO_BATCH_STEPPER_INL_H
#else
#define ZOO_BATCH_STEPPER_INL_H
#endif

#include "core/physics/batch/flush_denormals.h"
#include "core/physics/batch/pushing-inl.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

class Stepper final : public BatchWorld {
public:
    Stepper(const Body& body, const WorldSettings& settings)
        : m_robot(Model(body, settings)),
          m_pushing(settings.block ? std::make_unique<Pushing>(body, settings, m_robot) : nullptr),
          m_readings(body, kLanes),
          m_readsTorques(settings.readsTorques)
    {
    }

    void step(const LaneArray& targets) override
    {
        [[maybe_unused]] const FlushDenormals flushing;
        m_robot.beginStep();
        m_robot.drive(targets, m_readings.torques);
        for (const Shove& shove : m_shoves)
            m_robot.shove(shove.lane, shove.link, shove.point, shove.impulse);
        m_shoves.clear();
        m_robot.addStopsAndContacts();
        if (m_pushing) {
            m_pushing->beginStep();
            m_solver.solve(*m_pushing, m_sane);
            m_sane = m_sane & m_pushing->block().move();
        } else {
            m_solver.solve(m_robot.constraints, m_sane);
        }
        if (m_readsTorques)
            m_robot.measureServos(m_readings.torques);
        m_sane = m_sane & m_robot.move();
        observe();
    }

    void shove(int lane, int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse) override
    {
        m_shoves.push_back({lane, link, point.cast<float>(), impulse.cast<float>()});
    }

    void reset(std::span<const Start> starts) override
    {
        for (int lane = 0; lane < kLanes; ++lane)
            setDown(lane, starts[lane]);
        m_solver = {};
        observe();
    }

    void restart(int lane, const Start& start) override
    {
        setDown(lane, start);
        observe();
    }

    void setLinkStates(int lane, std::span<const LinkState> states) override
    {
        for (int link = 0; link < linkCount(); ++link)
            m_robot.skeleton.setState(link, lane, states[link]);
        if (m_pushing)
            m_pushing->block().skeleton.setState(0, lane, states[linkCount()]);
        observe();
    }

    LinkState linkState(int link, int lane) const override
    {
        return link < linkCount() ? m_robot.skeleton.state(link, lane)
                                  : m_pushing->block().skeleton.state(0, lane);
    }

    int lanes() const override { return kLanes; }
    const Readings& readings() const override { return m_readings; }
    SolverWork work() const override { return m_solver.work(); }

private:
    struct Shove {
        int lane;
        int link;
        Eigen::Vector3f point;
        Eigen::Vector3f impulse;
    };

    int linkCount() const { return static_cast<int>(m_robot.model.links.size()); }

    void setDown(int lane, const Start& start)
    {
        const Eigen::Isometry3d placement = start.placement();
        const Eigen::Quaterniond heading(placement.linear());
        for (int link = 0; link < linkCount(); ++link)
            m_robot.skeleton.setState(link, lane,
                                      {placement * m_robot.model.links[link].restCentre, heading,
                                       start.velocity, Eigen::Vector3d::Zero()});
        m_robot.constraints.clearWarmStart(lane);
        std::erase_if(m_shoves, [lane](const Shove& shove) { return shove.lane == lane; });
        if (m_pushing)
            m_pushing->restart(lane, start);
        m_sane = m_sane | oneLane(lane);
    }

    /// Takes the readings, and finds the contacts for the next step.
    void observe()
    {
        m_robot.observe(m_readings.touching);
        if (m_pushing)
            m_pushing->observe(m_readings);
        if (!m_robot.model.sensors.empty())
            m_robot.locateSensors(m_readings);
        for (int axis = 0; axis < std::ssize(m_robot.model.axes); ++axis)
            store(m_robot.skeleton.freedom(axis).angle, &m_readings.angles(axis, 0));
        std::array<float, kLanes> sane;
        store(only(m_sane, 1), sane.data());
        for (int lane = 0; lane < kLanes; ++lane)
            m_readings.diverged[lane] = sane[lane] == 0;
    }

    Articulation m_robot;
    std::unique_ptr<Pushing> m_pushing; ///< Null in a world without a block.
    Solver m_solver;
    std::vector<Shove> m_shoves; ///< For the next step.
    Mask m_sane = noLane();      ///< The lanes that have not diverged. The solver waits for no other.
    Readings m_readings;
    bool m_readsTorques;
};

inline std::unique_ptr<BatchWorld> makeStepper(const Body& body, const WorldSettings& settings)
{
    return std::make_unique<Stepper>(body, settings);
}

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
