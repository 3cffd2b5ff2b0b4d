// The step, stage by stage. Start reading here, with docs/stepper.md.

#if defined(ZOO_BATCH_STEPPER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_STEPPER_INL_H
#undef ZOO_BATCH_STEPPER_INL_H
#else
#define ZOO_BATCH_STEPPER_INL_H
#endif

#include "core/physics/batch/pushing-inl.h"
#include "core/physics/collider/tangles-inl.h"
#include "core/support/platform/flush_denormals.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

class Stepper final : public BatchWorld {
public:
    Stepper(const Body& body, const WorldSettings& settings)
        : m_robot(Model(body, settings)),
          m_pushing(settings.block ? std::make_unique<Pushing>(body, settings, m_robot) : nullptr),
          m_tangles(body, settings),
          m_readings(body, kLanes),
          m_readsTorques(settings.readsTorques)
    {
    }

    void step(const LaneArray& targets) override
    {
        [[maybe_unused]] const FlushDenormals flushing;
        for (int number = 0; number < m_robot.model.substeps; ++number) {
            substep(targets);
            if (m_readsTorques)
                averageTorques(number);
            collide();
        }
        m_shoves.clear();
        read();
    }

    void shove(int lane, int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse) override
    {
        m_shoves.push_back(
            {lane, link, point.cast<float>(), (impulse / m_robot.model.substeps).cast<float>()});
    }

    void injure(int lane, const BodyInjury& injury) override
    {
        if (const Jam* jam = std::get_if<Jam>(&injury)) {
            m_robot.skeleton.injure(lane, *jam);
        } else if (const Slacken* slacken = std::get_if<Slacken>(&injury)) {
            m_robot.skeleton.injure(lane, *slacken);
        } else {
            m_robot.skeleton.injure(lane, std::get<Lose>(injury));
            for (int link = 0; link < linkCount(); ++link)
                store(only(m_robot.skeleton.bone(link).lost, 1), &m_readings.lost(link, 0));
            collide();
            read();
        }
    }

    void reset(std::span<const Start> starts) override
    {
        for (int lane = 0; lane < kLanes; ++lane)
            setDown(lane, starts[lane]);
        m_solver = Solver(m_robot.model.accelerated);
        collide();
        read();
    }

    void restart(int lane, const Start& start) override
    {
        setDown(lane, start);
        collide();
        read();
    }

    void setLinkStates(int lane, std::span<const LinkState> states) override
    {
        for (int link = 0; link < linkCount(); ++link)
            m_robot.skeleton.setState(link, lane, states[link]);
        if (m_pushing)
            m_pushing->block().skeleton.setState(0, lane, states[linkCount()]);
        collide();
        read();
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
        Eigen::Vector3f impulse; ///< In each substep.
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
        m_robot.layGround(lane, start);
        m_robot.skeleton.heal(lane);
        m_readings.lost.col(lane) = 0;
        m_robot.constraints.clearWarmStart(lane);
        std::erase_if(m_shoves, [lane](const Shove& shove) { return shove.lane == lane; });
        if (m_pushing)
            m_pushing->restart(lane, start);
        m_sane = m_sane | oneLane(lane);
    }

    void substep(const LaneArray& targets)
    {
        m_robot.beginStep();
        m_robot.drive(targets);
        for (const Shove& shove : m_shoves)
            m_robot.shove(shove.lane, shove.link, shove.point, shove.impulse);
        m_robot.addPassiveRows();
        if (m_pushing) {
            m_pushing->beginStep();
            m_solver.solve(*m_pushing, m_sane);
            m_sane = m_sane & m_pushing->block().move();
        } else {
            m_solver.solve(m_robot.constraints, m_sane);
        }
        m_sane = m_sane & m_robot.move();
    }

    void averageTorques(int substep)
    {
        const float share = 1.0F / m_robot.model.substeps;
        for (int motor = 0; motor < m_readings.torques.rows(); ++motor) {
            float* mean = &m_readings.torques(motor, 0);
            store(plusProduct(substep == 0 ? 0 : load(mean), m_robot.motorTorque(motor), share), mean);
        }
    }

    void collide()
    {
        m_robot.collide();
        if (m_pushing)
            m_pushing->collide();
    }

    void read()
    {
        for (int part = 0; part < std::ssize(m_robot.touching); ++part)
            store(only(m_robot.touching[part], 1), &m_readings.touching(part, 0));
        for (int axis = 0; axis < std::ssize(m_robot.model.axes); ++axis)
            store(m_robot.skeleton.freedom(axis).angle, &m_readings.angles(axis, 0));
        store(m_robot.skeleton.bone(0).rotation[kZ][kZ], m_readings.uprightness.data());
        if (m_pushing)
            m_pushing->block().locate(m_readings.blockPlace);
        if (!m_robot.model.sensors.empty())
            m_robot.locateSensors(m_readings);
        write(except(everyLane(), m_sane), m_readings.diverged);
        write(m_tangles.find(m_robot.skeleton.bones()), m_readings.tangled);
    }

    static void write(Mask lanes, Readings::Flags& flags)
    {
        std::array<float, kLanes> each;
        store(only(lanes, 1), each.data());
        for (int lane = 0; lane < kLanes; ++lane)
            flags[lane] = each[lane] != 0;
    }

    Articulation m_robot;
    std::unique_ptr<Pushing> m_pushing; ///< Null in a world without a block.
    Solver m_solver{m_robot.model.accelerated};
    std::vector<Shove> m_shoves; ///< For the next step.
    Mask m_sane = noLane();      ///< The lanes that have not diverged. The solver waits for no other.
    Tangles m_tangles;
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
