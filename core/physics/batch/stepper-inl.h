// The step, stage by stage. Start reading here, with docs/stepper.md.

#if defined(ZOO_BATCH_STEPPER_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef ZOO_BATCH_STEPPER_INL_H
#undef ZOO_BATCH_STEPPER_INL_H
#else
#define ZOO_BATCH_STEPPER_INL_H
#endif

#include "core/physics/batch/constraints-inl.h"
#include "core/physics/batch/flush_denormals.h"

HWY_BEFORE_NAMESPACE();
namespace zoo::batch::HWY_NAMESPACE {

class Stepper final : public BatchWorld {
public:
    Stepper(const Body& body, const WorldSettings& settings)
        : m_model(body, settings),
          m_skeleton(m_model),
          m_ground(m_model, m_skeleton),
          m_tree(m_model),
          m_constraints(m_model, m_tree),
          m_readings(body, kLanes)
    {
    }

    void step(const LaneArray& targets) override
    {
        [[maybe_unused]] const FlushDenormals flushing;
        m_tree.begin(m_skeleton);
        addRows(targets);
        m_constraints.solve(Frictionless, m_sane);
        m_constraints.addFriction();
        m_constraints.solve(WithFriction, m_sane);
        move();
        observe();
    }

    void reset(std::span<const Start> starts) override
    {
        for (int lane = 0; lane < kLanes; ++lane) {
            const Eigen::Isometry3d placement = starts[lane].placement();
            const Eigen::Quaterniond heading(placement.linear());
            for (int link = 0; link < std::ssize(m_model.links); ++link)
                m_skeleton.setState(link, lane,
                                    {placement * m_model.links[link].restCentre, heading,
                                     starts[lane].velocity, Eigen::Vector3d::Zero()});
        }
        m_constraints.reset();
        m_sane = everyLane();
        observe();
    }

    void setLinkStates(int lane, std::span<const LinkState> states) override
    {
        for (int link = 0; link < std::ssize(states); ++link)
            m_skeleton.setState(link, lane, states[link]);
        observe();
    }

    int lanes() const override { return kLanes; }
    const Readings& readings() const override { return m_readings; }
    LinkState linkState(int link, int lane) const override { return m_skeleton.state(link, lane); }
    SolverWork work() const override { return m_constraints.work(); }

private:
    void addRows(const LaneArray& targets)
    {
        m_constraints.beginStep();
        for (int motor = 0; motor < std::ssize(m_model.motors); ++motor) {
            const int axis = m_model.motors[motor];
            const Real error = load(&targets(motor, 0)) - m_skeleton.freedom(axis).angle;
            m_constraints.addMotor(axis, error * m_model.motorGain);
        }
        for (int axis = 0; axis < std::ssize(m_model.axes); ++axis)
            m_constraints.addStops(axis, m_skeleton.freedom(axis).angle);
        for (const Touch& touch : m_ground.touches())
            m_constraints.addContact(touch);
    }

    /// Each link moves on its own, as in ODE, so joints come slightly apart.
    void move()
    {
        for (int link = 0; link < std::ssize(m_model.links); ++link)
            m_sane = m_sane & m_skeleton.move(link, m_tree.node(link).twist);
    }

    /// Takes the readings, and finds the contacts for the next step.
    void observe()
    {
        m_skeleton.measure();
        m_ground.collide(m_readings.touching);
        for (int axis = 0; axis < std::ssize(m_model.axes); ++axis)
            store(m_skeleton.freedom(axis).angle, &m_readings.angles(axis, 0));
        std::array<float, kLanes> sane;
        store(only(m_sane, 1), sane.data());
        for (int lane = 0; lane < kLanes; ++lane)
            m_readings.diverged[lane] = sane[lane] == 0;
    }

    const Model m_model;
    Skeleton m_skeleton;
    Ground m_ground;
    Tree m_tree;
    Constraints m_constraints;
    Mask m_sane = noLane(); ///< The lanes that have not diverged. The solver waits for no other.
    Readings m_readings;
};

inline std::unique_ptr<BatchWorld> makeStepper(const Body& body, const WorldSettings& settings)
{
    return std::make_unique<Stepper>(body, settings);
}

} // namespace zoo::batch::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
