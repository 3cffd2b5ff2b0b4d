#include "core/physics/ode/ode_world.h"

#include "core/physics/ode/ode_block.h"
#include "core/physics/ode/ode_runtime.h"

#include <optional>

namespace zoo {
namespace {

constexpr double kRigidCfm = 1e-10; // Not zero, at which ODE's solver often fails.
constexpr int kMostContactsPerPart = 4;

/// The ERP and CFM at which a shorter step has the same spring and damper as the whole step.
Softness softnessForSubsteps(const WorldSettings& settings, int substeps)
{
    if (substeps == 1)
        return {settings.erp, settings.cfm};
    const double spring = settings.erp / substeps;
    const double total = spring + 1 - settings.erp;
    return {spring / total, settings.cfm / total};
}

} // namespace

struct OdeWorld::Scene {
    dWorldID world = dWorldCreate();
    // Worlds otherwise share one threading object, which has no locks.
    dThreadingImplementationID threading = dThreadingAllocateSelfThreadedImplementation();
    dJointGroupID contacts = dJointGroupCreate(0);
    dGeomID ground = dCreatePlane(nullptr, 0, 0, 1, 0);
    Softness softness{};
    std::optional<OdeRobot> robot;
    std::optional<OdeBlock> block;
    double slip = 0;
    bool failedInStep = false;

    /// Makes the contacts between two shapes, and says whether there are any.
    bool collide(dGeomID first, dGeomID second, double friction) const
    {
        std::array<dContactGeom, kMostContactsPerPart> points;
        const int count = dCollide(first, second, points.size(), points.data(), sizeof points[0]);
        for (int i = 0; i < count; ++i) {
            dContact contact{.geom = points[i]};
            contact.surface.mode = dContactApprox1 | dContactSoftCFM | dContactSlip1 | dContactSlip2;
            contact.surface.mu = friction;
            // ODE's solver fails on exact ties, such as the two ends of a level cylinder. This breaks them.
            const double tieBreak = 1 + 1e-6 * i;
            contact.surface.soft_cfm = softness.cfm * tieBreak;
            contact.surface.slip1 = contact.surface.slip2 = slip * tieBreak;
            dJointAttach(dJointCreateContact(world, contacts, &contact), dGeomGetBody(first),
                         dGeomGetBody(second));
        }
        return count > 0;
    }

    ~Scene()
    {
        robot.reset();
        block.reset();
        dGeomDestroy(ground);
        dJointGroupDestroy(contacts);
        dWorldDestroy(world);
        if (!failedInStep) // It would still hold the step's jobs, and freeing it then ends the process.
            dThreadingFreeImplementation(threading);
    }
};

OdeWorld::OdeWorld(std::shared_ptr<const Body> body, const WorldSettings& settings, OdeOptions options)
    : m_body(std::move(body)),
      m_settings(settings),
      m_options(options),
      m_angles(m_body->axes.size()),
      m_readings(*m_body, 1)
{
}

OdeWorld::~OdeWorld() = default;

void OdeWorld::reset(std::span<const Start> starts)
{
    prepareOde();
    m_scene = std::make_unique<Scene>();
    Scene& scene = *m_scene;
    scene.softness = softnessForSubsteps(m_settings, m_options.substeps);
    dWorldSetStepThreadingImplementation(scene.world, dThreadingImplementationGetFunctions(scene.threading),
                                         scene.threading);
    dWorldSetGravity(scene.world, m_settings.gravityVector().x(), 0, m_settings.gravityVector().z());
    dWorldSetERP(scene.world, scene.softness.erp);
    dWorldSetCFM(scene.world, kRigidCfm);
    scene.robot.emplace(scene.world, *m_body, m_settings, scene.softness, starts.front());
    if (m_settings.block)
        scene.block.emplace(scene.world, starts.front());
    scene.slip = m_settings.cfm;
    m_readings.diverged[0] = false;
    observe();
}

void OdeWorld::step(const LaneArray& targets)
{
    bool& diverged = m_readings.diverged[0];
    try {
        for (int i = 0; i < m_options.substeps && !diverged; ++i) {
            substep(targets);
            diverged = !speedsAreSane();
            if (!diverged)
                observe();
        }
    } catch (const OdeFailure&) {
        diverged = m_scene->failedInStep = true;
    }
}

void OdeWorld::substep(const LaneArray& targets)
{
    OdeRobot& robot = *m_scene->robot;
    for (int motor = 0; motor < std::ssize(m_body->motors); ++motor) {
        const int axis = m_body->motors[motor];
        const double error = targets(motor, 0) - m_angles[axis];
        if (m_body->pd)
            robot.drive(axis, error);
        else
            robot.setMotorSpeed(axis, m_settings.motorGain * error);
    }
    if (m_options.measureTorques || m_settings.readsTorques)
        robot.watchTorques();
    dWorldStep(m_scene->world, m_settings.step / m_options.substeps);
    for (int motor = 0; m_settings.readsTorques && motor < std::ssize(m_body->motors); ++motor)
        m_readings.torques(motor, 0) = static_cast<float>(motorTorque(motor));
}

bool OdeWorld::speedsAreSane() const
{
    const auto sane = [](const dReal* speed) {
        return Eigen::Vector3d(speed).squaredNorm() < kDivergedSpeed * kDivergedSpeed;
    };
    const int links = static_cast<int>(m_body->links.size());
    for (int link = 0; link < links + (m_scene->block ? 1 : 0); ++link) {
        dBodyID moving = link < links ? m_scene->robot->link(link) : m_scene->block->body();
        if (!sane(dBodyGetLinearVel(moving)) || !sane(dBodyGetAngularVel(moving)))
            return false;
    }
    return true;
}

/// Takes the readings, and makes the contacts for the next step. Parts never collide with each other, so
/// there is no broad phase.
void OdeWorld::observe()
{
    Scene& scene = *m_scene;
    dJointGroupEmpty(scene.contacts);
    for (int part = 0; part < std::ssize(m_body->parts); ++part)
        m_readings.touching(part, 0) =
            scene.collide(scene.robot->shape(part), scene.ground, m_settings.friction) ? 1 : 0;
    scene.robot->measureAngles(m_angles);
    std::ranges::copy(m_angles, m_readings.angles.data());
    if (scene.block)
        observeBlock();
    if (m_body->sensorCount(SensorKind::Field) > 0)
        locateSensors();
}

void OdeWorld::observeBlock()
{
    const Scene& scene = *m_scene;
    dGeomID block = scene.block->shape();
    scene.collide(block, scene.ground, Block::kFriction);
    for (dGeomID wall : scene.block->walls())
        scene.collide(block, wall, 0);

    const Eigen::Vector3d centre(dGeomGetPosition(block));
    const double reach = Block::solid().boundingRadius();
    m_touchesBlock = false;
    for (int part = 0; part < std::ssize(m_body->parts); ++part) {
        dGeomID shape = scene.robot->shape(part);
        if ((Eigen::Vector3d(dGeomGetPosition(shape)) - centre).norm() <
            reach + m_body->parts[part].solid.boundingRadius())
            m_touchesBlock |= scene.collide(shape, block, Block::kFriction);
    }

    m_readings.blockPlace.col(0) = centre.head<2>().cast<float>();
}

void OdeWorld::locateSensors()
{
    m_readings.place.col(0) = linkState(0).position.head<2>().cast<float>();
    for (int index = 0; index < std::ssize(m_body->sensors); ++index) {
        const Sensor& sensor = m_body->sensors[index];
        const Eigen::Vector3d place =
            linkState(m_body->parts[sensor.part].link).pose() * m_body->positionInLink(sensor);
        m_readings.sensorX(index, 0) = static_cast<float>(place.x());
        m_readings.sensorY(index, 0) = static_cast<float>(place.y());
    }
}

LinkState OdeWorld::linkState(int link, int /*lane*/) const
{
    return link < std::ssize(m_body->links) ? m_scene->robot->linkState(link)
                                            : stateOf(m_scene->block->body());
}

void OdeWorld::shove(int /*lane*/, int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse)
{
    const Eigen::Vector3d force = impulse * m_options.substeps / m_settings.step; // It lasts one substep.
    dBodyAddForceAtRelPos(m_scene->robot->link(link), force.x(), force.y(), force.z(), point.x(), point.y(),
                          point.z());
}

double OdeWorld::motorTorque(int motor) const
{
    return m_scene->robot->motorTorque(m_body->motors[motor]);
}

double OdeWorld::penetration() const
{
    double deepest = -std::numeric_limits<double>::infinity();
    for (int index = 0; index < std::ssize(m_body->parts); ++index) {
        const Part& part = m_body->parts[index];
        const Eigen::Isometry3d pose = m_body->partPose(index, linkState(part.link).pose());
        deepest = std::max(deepest, part.solid.reach(pose.linear().row(2)) - pose.translation().z());
    }
    return deepest;
}

double OdeWorld::jointDrift() const
{
    double widest = 0;
    for (int link = 1; link < std::ssize(m_body->links); ++link)
        widest = std::max(widest, m_scene->robot->jointGap(link));
    return widest;
}

} // namespace zoo
