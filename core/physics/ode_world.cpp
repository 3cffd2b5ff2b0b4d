#include "core/physics/ode_world.h"

#include "core/physics/ode_robot.h"
#include "core/physics/ode_runtime.h"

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
    bool failedInStep = false;

    ~Scene()
    {
        robot.reset();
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
    dWorldSetGravity(scene.world, 0, 0, -m_settings.gravity);
    dWorldSetERP(scene.world, scene.softness.erp);
    dWorldSetCFM(scene.world, kRigidCfm);
    scene.robot.emplace(scene.world, *m_body, m_settings, scene.softness, starts.front());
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
        robot.setMotorSpeed(axis, m_settings.motorGain * (targets(motor, 0) - m_angles[axis]));
    }
    if (m_options.measureTorques)
        robot.watchTorques();
    dWorldStep(m_scene->world, m_settings.step / m_options.substeps);
}

bool OdeWorld::speedsAreSane() const
{
    const auto sane = [](const dReal* speed) {
        return Eigen::Vector3d(speed).squaredNorm() < kDivergedSpeed * kDivergedSpeed;
    };
    for (int link = 0; link < std::ssize(m_body->links); ++link) {
        dBodyID moving = m_scene->robot->link(link);
        if (!sane(dBodyGetLinearVel(moving)) || !sane(dBodyGetAngularVel(moving)))
            return false;
    }
    return true;
}

/// Takes the readings, and makes the contacts for the next step.
void OdeWorld::observe()
{
    dJointGroupEmpty(m_scene->contacts);
    for (int part = 0; part < std::ssize(m_body->parts); ++part)
        m_readings.touching(part, 0) = touchGround(part) ? 1 : 0;
    m_scene->robot->measureAngles(m_angles);
    std::ranges::copy(m_angles, m_readings.angles.data());
}

// Parts collide only with the ground, so there is no broad phase.
bool OdeWorld::touchGround(int part)
{
    Scene& scene = *m_scene;
    std::array<dContactGeom, kMostContactsPerPart> points;
    const int count =
        dCollide(scene.robot->shape(part), scene.ground, points.size(), points.data(), sizeof points[0]);
    for (int i = 0; i < count; ++i) {
        dContact contact{.geom = points[i]};
        contact.surface.mode = dContactApprox1 | dContactSoftCFM | dContactSlip1 | dContactSlip2;
        contact.surface.mu = m_settings.friction;
        // ODE's solver fails on exact ties, such as the two ends of a level cylinder. This breaks them.
        const double tieBreak = 1 + 1e-6 * i;
        contact.surface.soft_cfm = scene.softness.cfm * tieBreak;
        contact.surface.slip1 = contact.surface.slip2 = m_settings.cfm * tieBreak;
        dJointAttach(dJointCreateContact(scene.world, scene.contacts, &contact),
                     scene.robot->link(m_body->parts[part].link), nullptr);
    }
    return count > 0;
}

LinkState OdeWorld::linkState(int link, int /*lane*/) const
{
    return m_scene->robot->linkState(link);
}

void OdeWorld::shove(int link, const Eigen::Vector3d& point, const Eigen::Vector3d& impulse)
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
