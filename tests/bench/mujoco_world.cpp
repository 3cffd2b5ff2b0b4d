#include "tests/bench/mujoco_world.h"

#include "core/body/mjcf.h"

#include <mujoco/mujoco.h>

#include <sstream>

namespace zoo {
namespace {

mjModel* loadMujocoModel(const Body& body, const WorldSettings& settings)
{
    std::ostringstream text;
    writeMjcf(text, body,
              {settings.step, settings.gravity, settings.friction, settings.motorTorque, settings.motorGain,
               settings.touchSkin, settings.slope});
    std::array<char, 1000> error{};
    const std::unique_ptr<mjSpec, void (*)(mjSpec*)> spec(
        mj_parseXMLString(text.str().c_str(), nullptr, error.data(), error.size()), mj_deleteSpec);
    mjModel* model = spec ? mj_compile(spec.get(), nullptr) : nullptr;
    if (!model)
        throw std::runtime_error(body.name + ": " + (spec ? mjs_getError(spec.get()) : error.data()));
    return model;
}

/// One step for each substep, with the softer contacts and servos that MuJoCo needs at such steps.
void coarsen(mjModel& model, const Body& body, const WorldSettings& settings)
{
    constexpr double kSaturatingSpeed = 4; // rad/s. The lack of speed at which a servo gives its full torque.
    constexpr double kUsualTimeConstant = 0.02; // s. MuJoCo's default.
    model.opt.timestep = settings.substep();
    model.opt.impratio = 1;
    for (int geom = 0; geom < model.ngeom; ++geom) {
        model.geom_solref[mjNREF * geom] = kUsualTimeConstant;
        model.geom_solref[mjNREF * geom + 1] = 1;
    }
    for (int joint = 0; joint < model.njnt; ++joint)
        model.jnt_solref[mjNREF * joint] = kUsualTimeConstant;
    for (int motor = 0; !body.pd && motor < model.nu; ++motor) {
        const double damping = model.actuator_forcerange[2 * motor + 1] / kSaturatingSpeed;
        model.actuator_gainprm[mjNGAIN * motor] = damping * settings.motorGain;
        model.actuator_biasprm[mjNBIAS * motor + 1] = -damping * settings.motorGain;
        model.actuator_biasprm[mjNBIAS * motor + 2] = -damping;
    }
}

class MujocoWorld final : public Physics {
public:
    MujocoWorld(const Body& body, const WorldSettings& settings, MujocoSteps steps)
        : m_body(body),
          m_hasBlock(settings.block),
          m_model(loadMujocoModel(body, settings), mj_deleteModel),
          m_data(mj_makeData(m_model.get()), mj_deleteData),
          m_readings(body, 1)
    {
        if (steps == MujocoSteps::Equal)
            coarsen(*m_model, body, settings);
        m_substeps = static_cast<int>(std::lround(settings.step / m_model->opt.timestep));
        mj_forward(m_model.get(), m_data.get());
        for (int link = 0; link < std::ssize(body.links); ++link)
            if (!matches(body.links[link], link + 1))
                throw std::runtime_error(body.name + ": MuJoCo finds other mass properties");
    }

    int lanes() const override { return 1; }
    const Readings& readings() const override { return m_readings; }

    void reset(std::span<const Start> starts) override
    {
        mj_resetData(m_model.get(), m_data.get());
        const Start& start = starts.front();
        place(0, start.placement() * Eigen::Translation3d(m_body.links.front().centre));
        std::ranges::copy(start.velocity, m_data->qvel);
        if (m_hasBlock)
            place(blockLink(), Eigen::Isometry3d(Eigen::Translation3d(start.blockCentre())));
        mj_forward(m_model.get(), m_data.get());
        observe();
    }

    void step(const LaneArray& targets) override
    {
        std::ranges::copy(targets.reshaped(), m_data->ctrl);
        for (int substep = 0; substep < m_substeps; ++substep)
            mj_step(m_model.get(), m_data.get());
        observe();
    }

    void shove(int /*lane*/, int /*link*/, const Eigen::Vector3d& /*point*/,
               const Eigen::Vector3d& /*impulse*/) override
    {
        throw std::logic_error("No benchmark shoves a robot in MuJoCo");
    }

    void injure(int /*lane*/, const BodyInjury& /*injury*/) override
    {
        throw std::logic_error("No benchmark injures a robot in MuJoCo");
    }

    LinkState linkState(int link, int /*lane*/) const override
    {
        const mjtNum* turn = &m_data->xquat[4 * (link + 1)];
        return {Eigen::Vector3d(&m_data->xpos[3 * (link + 1)]),
                {turn[0], turn[1], turn[2], turn[3]},
                Eigen::Vector3d::Zero(),
                Eigen::Vector3d::Zero()};
    }

private:
    int blockLink() const { return static_cast<int>(m_body.links.size()); }

    /// For the links that have free joints.
    void place(int link, const Eigen::Isometry3d& pose)
    {
        const Eigen::Vector3d at = pose.translation();
        const Eigen::Quaterniond turn(pose.linear());
        std::ranges::copy(std::array{at.x(), at.y(), at.z(), turn.w(), turn.x(), turn.y(), turn.z()},
                          &m_data->qpos[m_model->jnt_qposadr[m_model->body_jntadr[link + 1]]]);
    }

    /// MuJoCo's body 0 is the world.
    bool matches(const Link& link, int index) const
    {
        const Eigen::Matrix<double, 3, 3, Eigen::RowMajor> axes(&m_data->ximat[9 * index]);
        const Eigen::Vector3d moments(&m_model->body_inertia[3 * index]);
        return std::abs(m_model->body_mass[index] - link.mass) < 1e-9 &&
               (Eigen::Vector3d(&m_data->xipos[3 * index]) - link.centre).norm() < 1e-9 &&
               link.inertia.isApprox(axes * moments.asDiagonal() * axes.transpose(), 1e-5);
    }

    void observe()
    {
        for (int index = 0; index < std::ssize(m_body.sensors); ++index) {
            const Sensor& sensor = m_body.sensors[index];
            const mjtNum* values = &m_data->sensordata[m_model->sensor_adr[index]];
            if (sensor.kind == SensorKind::Touch) {
                m_readings.touching(sensor.source, 0) = values[0] > 0 ? 1 : 0;
            } else if (sensor.kind == SensorKind::Angle) {
                m_readings.angles(sensor.source, 0) = static_cast<float>(values[0]);
            } else if (sensor.kind == SensorKind::Field) {
                m_readings.sensorX(index, 0) = static_cast<float>(values[0]);
                m_readings.sensorY(index, 0) = static_cast<float>(values[1]);
            }
        }
        if (m_hasBlock)
            m_readings.blockPlace.col(0) = linkState(blockLink(), 0).position.head<2>().cast<float>();
        m_readings.place.col(0) = linkState(0, 0).position.head<2>().cast<float>();
        m_readings.uprightness(0) = static_cast<float>(m_data->xmat[9 + 8]);
        m_readings.diverged[0] = m_data->warning[mjWARN_BADQACC].number > 0;
    }

    const Body& m_body;
    bool m_hasBlock;
    int m_substeps = 1;
    std::unique_ptr<mjModel, void (*)(mjModel*)> m_model;
    std::unique_ptr<mjData, void (*)(mjData*)> m_data;
    Readings m_readings;
};

} // namespace

std::unique_ptr<Physics> makeMujocoWorld(const Body& body, const WorldSettings& settings, MujocoSteps steps)
{
    return std::make_unique<MujocoWorld>(body, settings, steps);
}

} // namespace zoo
