#include "core/physics/ode/ode_world.h"

#include "core/physics/collider/one_lane.h"
#include "core/physics/ode/ode_block.h"
#include "core/physics/ode/ode_runtime.h"

#include <optional>

namespace zoo {
namespace {

constexpr double kRigidCfm = 1e-10; // Not zero, at which ODE's solver often fails.
constexpr int kMostContactsPerPart = 4;
constexpr int kTieBreaks = 31; // A symmetric body has ties between its parts too.

batch::scalar::Frame frameOf(dBodyID body, bool lost = false)
{
    const dReal* at = dBodyGetPosition(body);
    const dReal* turn = dBodyGetRotation(body);
    return {{at[0], at[1], at[2]},
            {{{turn[0], turn[1], turn[2]}, {turn[4], turn[5], turn[6]}, {turn[8], turn[9], turn[10]}}},
            lost};
}

} // namespace

/// The collider that the batch stepper has too.
struct OdeWorld::Collider {
    Collider(const Body& body, const WorldSettings& settings)
        : robot(body, settings),
          block(batch::blockBody(), settings),
          tangles(body, settings),
          frames(body.links.size())
    {
    }

    batch::Geoms robot;
    batch::Geoms block;
    batch::scalar::Ground underRobot{robot};
    batch::scalar::UnevenGround uneven{robot};
    batch::scalar::Ground underBlock{block};
    batch::scalar::Tangles tangles;
    std::vector<batch::scalar::Frame> frames; ///< By link.
};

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
    double substep = 0; ///< s
    bool speculates = false;
    bool hasSkin = false;
    bool failedInStep = false;

    /// A contact with a depth below zero is speculative. ODE chooses the directions of friction, unless the
    /// first is given.
    void addContact(const dContactGeom& point, int number, dGeomID first, dGeomID second, double friction,
                    const batch::scalar::Vec3* tangent = nullptr) const
    {
        dContact contact{.geom = point};
        contact.surface.mode = dContactApprox1 | dContactSoftCFM | dContactSlip1 | dContactSlip2;
        if (tangent) {
            contact.surface.mode |= dContactFDir1;
            std::ranges::copy(*tangent, contact.fdir1);
        }
        contact.surface.mu = friction;
        // ODE's solver fails on exact ties, such as the two ends of a level cylinder. This breaks them.
        const double tieBreak = 1 + 1e-6 * number;
        contact.surface.soft_cfm = softness.cfm * tieBreak;
        contact.surface.slip1 = contact.surface.slip2 = slip * tieBreak;
        if (speculates && point.depth < 0) {
            contact.surface.mode |= dContactMotionN;
            contact.surface.motionN = point.depth / substep;
            contact.geom.depth = 0;
        }
        dJointAttach(dJointCreateContact(world, contacts, &contact), dGeomGetBody(first),
                     dGeomGetBody(second));
    }

    /// Makes the contacts that ODE finds between two shapes, and says whether there are any.
    bool collide(dGeomID first, dGeomID second, double friction) const
    {
        std::array<dContactGeom, kMostContactsPerPart> points;
        const int count = dCollide(first, second, points.size(), points.data(), sizeof points[0]);
        for (int i = 0; i < count; ++i)
            addContact(points[i], i, first, second, friction);
        return count > 0;
    }

    /// Makes a part's contacts with the ground, and says whether it reads as touching. With no margin they
    /// are ODE's own, on whose rounding stored runs rely.
    bool collideWithGround(batch::scalar::Ground& collider, const batch::Geom& part,
                           const batch::scalar::Frame& frame, dGeomID shape, double friction) const
    {
        if (frame.lost)
            return false;
        if (!speculates && !hasSkin)
            return collide(shape, ground, friction);
        collider.clear();
        const bool touching = collider.collide(part, frame);
        if (!speculates) {
            collide(shape, ground, friction);
            return touching;
        }
        for (const batch::scalar::GroundContact& found : collider.contacts()) {
            const auto [x, y, z] = batch::scalar::operator+(frame.position, found.point);
            addContact({.pos = {x, y, z}, .normal = {0, 0, 1}, .depth = found.depth}, found.slot % kTieBreaks,
                       shape, ground, friction);
        }
        return touching;
    }

    /// The same on uneven ground. It leaves the part's contacts in the collider.
    bool collideWithGround(batch::scalar::UnevenGround& collider, const batch::Geom& part,
                           const batch::scalar::Frame& frame, dGeomID shape, double friction) const
    {
        const size_t earlier = collider.contacts().size();
        const bool touching = collider.collide(part, frame);
        for (const batch::scalar::TiltedContact& found : collider.contacts().subspan(earlier)) {
            const auto [x, y, z] = batch::scalar::operator+(frame.position, found.point);
            const auto [tangent, other, normal] = batch::scalar::contactAxes(found.normal);
            addContact({.pos = {x, y, z}, .normal = {normal[0], normal[1], normal[2]}, .depth = found.depth},
                       found.slot % kTieBreaks, shape, ground, friction, &tangent);
        }
        return touching;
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
      m_collider(std::make_unique<Collider>(*m_body, settings)),
      m_angles(m_body->axes.size()),
      m_torques(m_body->motors.size()),
      m_readings(*m_body, 1)
{
}

OdeWorld::~OdeWorld() = default;

void OdeWorld::reset(std::span<const Start> starts)
{
    prepareOde();
    m_scene = std::make_unique<Scene>();
    Scene& scene = *m_scene;
    scene.softness = m_settings.substepSoftness();
    dWorldSetStepThreadingImplementation(scene.world, dThreadingImplementationGetFunctions(scene.threading),
                                         scene.threading);
    dWorldSetGravity(scene.world, m_settings.gravityVector().x(), 0, m_settings.gravityVector().z());
    dWorldSetERP(scene.world, scene.softness.erp);
    dWorldSetCFM(scene.world, kRigidCfm);
    scene.robot.emplace(scene.world, *m_body, m_settings, scene.softness, starts.front());
    if (m_settings.block)
        scene.block.emplace(scene.world, starts.front());
    if (!m_settings.relief.isLevel())
        m_collider->uneven.lay(0, Terrain(m_settings.relief, starts.front()), Eigen::Vector2d::Zero());
    scene.slip = m_settings.cfm;
    scene.substep = m_settings.substep();
    scene.speculates = m_settings.contactMargin > 0;
    scene.hasSkin = m_settings.touchSkin > 0;
    m_shoves.clear();
    std::ranges::fill(m_torques, 0);
    m_readings.diverged[0] = false;
    m_readings.lost = 0;
    collide();
    read();
}

void OdeWorld::step(const LaneArray& targets)
{
    bool& diverged = m_readings.diverged[0];
    std::ranges::fill(m_torques, 0);
    try {
        for (int i = 0; i < m_settings.substeps && !diverged; ++i) {
            substep(targets);
            diverged = !speedsAreSane();
            if (!diverged)
                collide();
        }
        if (!diverged)
            read();
    } catch (const OdeFailure&) {
        diverged = m_scene->failedInStep = true;
    }
    m_shoves.clear();
}

void OdeWorld::substep(const LaneArray& targets)
{
    OdeRobot& robot = *m_scene->robot;
    for (const auto& [link, point, force] : m_shoves)
        dBodyAddForceAtRelPos(robot.link(link), force.x(), force.y(), force.z(), point.x(), point.y(),
                              point.z());
    for (int motor = 0; motor < std::ssize(m_body->motors); ++motor) {
        const int axis = m_body->motors[motor];
        robot.drive(axis, targets(motor, 0) - m_angles[axis]);
    }
    robot.holdJoints(m_angles);
    const bool measures = m_options.measureTorques || m_settings.readsTorques;
    if (measures)
        robot.watchTorques();
    dWorldStep(m_scene->world, m_settings.substep());
    robot.carryLostLinks();
    for (int motor = 0; measures && motor < std::ssize(m_torques); ++motor)
        m_torques[motor] += robot.motorTorque(m_body->motors[motor]) / m_settings.substeps;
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

/// Makes the contacts for the next substep. Parts never collide with each other, so there is no broad phase.
void OdeWorld::collide()
{
    Scene& scene = *m_scene;
    Collider& collider = *m_collider;
    dJointGroupEmpty(scene.contacts);
    for (int link = 0; link < std::ssize(collider.frames); ++link)
        collider.frames[link] = frameOf(scene.robot->link(link), scene.robot->isLost(link));
    const auto collideParts = [&](auto& ground) {
        ground.clear();
        for (int index = 0; index < std::ssize(m_body->parts); ++index) {
            const batch::Geom& part = collider.robot.parts[index];
            const bool touching = scene.collideWithGround(ground, part, collider.frames[part.link],
                                                          scene.robot->shape(index), m_settings.friction);
            m_readings.touching(index, 0) = touching ? 1 : 0;
        }
    };
    if (m_settings.relief.isLevel())
        collideParts(collider.underRobot);
    else
        collideParts(collider.uneven);
    scene.robot->measureAngles(m_angles);
    if (scene.block)
        collideBlock();
}

void OdeWorld::collideBlock()
{
    const Scene& scene = *m_scene;
    dGeomID block = scene.block->shape();
    scene.collideWithGround(m_collider->underBlock, m_collider->block.parts.front(),
                            frameOf(scene.block->body()), block, Block::kFriction);
    for (dGeomID wall : scene.block->walls())
        scene.collide(block, wall, 0);

    const Eigen::Vector3d centre(dGeomGetPosition(block));
    const double reach = Block::solid().boundingRadius();
    m_touchesBlock = false;
    for (int part = 0; part < std::ssize(m_body->parts); ++part) {
        dGeomID shape = scene.robot->shape(part);
        if (!scene.robot->isLost(m_body->parts[part].link) &&
            (Eigen::Vector3d(dGeomGetPosition(shape)) - centre).norm() <
                reach + m_body->parts[part].solid.boundingRadius())
            m_touchesBlock |= scene.collide(shape, block, Block::kFriction);
    }
}

void OdeWorld::read()
{
    std::ranges::copy(m_angles, m_readings.angles.data());
    if (m_settings.readsTorques)
        std::ranges::copy(m_torques, m_readings.torques.data());
    m_readings.uprightness(0) = static_cast<float>(m_collider->frames.front().rotation[2][2]);
    m_readings.tangled[0] = m_collider->tangles.find(m_collider->frames);
    if (m_scene->block)
        m_readings.blockPlace.col(0) = stateOf(m_scene->block->body()).position.head<2>().cast<float>();
    if (m_body->sensorCount(SensorKind::Field) > 0)
        locateSensors();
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
    m_shoves.push_back({link, point, impulse / m_settings.step});
}

void OdeWorld::injure(int /*lane*/, const BodyInjury& injury)
{
    OdeRobot& robot = *m_scene->robot;
    if (const Jam* jam = std::get_if<Jam>(&injury)) {
        robot.jam(jam->axis, m_angles[jam->axis]);
    } else if (const Slacken* slacken = std::get_if<Slacken>(&injury)) {
        robot.slacken(slacken->axis);
    } else {
        robot.lose(std::get<Lose>(injury).link);
        for (int link = 0; link < std::ssize(m_body->links); ++link)
            m_readings.lost(link, 0) = robot.isLost(link) ? 1 : 0;
        collide();
        read();
    }
}

double OdeWorld::penetration() const
{
    if (!m_settings.relief.isLevel()) {
        double deepest = -m_collider->robot.margin;
        for (const batch::scalar::TiltedContact& contact : m_collider->uneven.contacts())
            deepest = std::max(deepest, contact.depth);
        return deepest;
    }
    double deepest = -std::numeric_limits<double>::infinity();
    for (int index = 0; index < std::ssize(m_body->parts); ++index) {
        const Part& part = m_body->parts[index];
        if (m_scene->robot->isLost(part.link))
            continue;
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
