#include "core/physics/ode/ode_robot.h"

#include "core/body/limbs.h"
#include "core/physics/joint_laws.h"

#include <utility>

namespace zoo {

using Eigen::Vector3d;

namespace {

dGeomID createShape(const Solid& solid)
{
    switch (solid.shape) {
    case Shape::Sphere:
        return dCreateSphere(nullptr, solid.radius);
    case Shape::Cylinder:
        return dCreateCylinder(nullptr, solid.radius, solid.length);
    case Shape::Capsule:
        return dCreateCapsule(nullptr, solid.radius, solid.length);
    case Shape::Box:
        break;
    }
    return dCreateBox(nullptr, solid.size.x(), solid.size.y(), solid.size.z());
}

// Joints are attached as (child, parent), so that angles are the child's. ODE fixes a joint's first axis in
// its first body, so it numbers a two-axis joint's axes the other way round from us.
int odeAxisNumber(const Link& link, int axis)
{
    return link.axisCount - 1 - (axis - link.firstAxis);
}

} // namespace

LinkState stateOf(dBodyID body)
{
    const dReal* turn = dBodyGetQuaternion(body);
    return {Vector3d(dBodyGetPosition(body)), Eigen::Quaterniond(turn[0], turn[1], turn[2], turn[3]),
            Vector3d(dBodyGetLinearVel(body)), Vector3d(dBodyGetAngularVel(body))};
}

OdeRobot::OdeRobot(dWorldID world, const Body& body, const WorldSettings& settings, Softness stops,
                   const Start& start)
    : m_body(body),
      m_substep(settings.substep()),
      m_motorGain(settings.motorGain),
      m_correction(stops.erp / settings.substep()),
      m_joints(body.links.size()),
      m_axes(body.axes.size())
{
    for (const Link& link : body.links)
        addLink(world, link);
    for (int part = 0; part < std::ssize(body.parts); ++part)
        addShape(part);
    for (int link = 1; link < std::ssize(body.links); ++link)
        addJoint(world, link, settings, stops);

    const Eigen::Isometry3d placement = start.placement();
    for (int link = 0; link < std::ssize(body.links); ++link)
        setLinkState(link, {placement * body.links[link].centre, Eigen::Quaterniond(placement.linear()),
                            start.velocity, Vector3d::Zero()});
}

OdeRobot::~OdeRobot()
{
    for (dGeomID shape : m_shapes)
        dGeomDestroy(shape);
}

void OdeRobot::addLink(dWorldID world, const Link& link)
{
    const Eigen::Matrix3d& inertia = link.inertia;
    dMass mass;
    dMassSetParameters(&mass, link.mass, 0, 0, 0, inertia(0, 0), inertia(1, 1), inertia(2, 2), inertia(0, 1),
                       inertia(0, 2), inertia(1, 2));
    dBodyID created = dBodyCreate(world);
    dBodySetMass(created, &mass);
    dBodySetPosition(created, link.centre.x(), link.centre.y(), link.centre.z());
    m_links.push_back(created);
}

void OdeRobot::addShape(int part)
{
    const Eigen::Isometry3d inLink = m_body.partPose(part, Eigen::Isometry3d::Identity());
    const Eigen::Matrix<dReal, 3, 4, Eigen::RowMajor> rotation =
        inLink.affine(); // ODE ignores the last column.
    dGeomID shape = createShape(m_body.parts[part].solid);
    dGeomSetBody(shape, m_links[m_body.parts[part].link]);
    dGeomSetOffsetPosition(shape, inLink(0, 3), inLink(1, 3), inLink(2, 3));
    dGeomSetOffsetRotation(shape, rotation.data());
    m_shapes.push_back(shape);
}

void OdeRobot::addJoint(dWorldID world, int link, const WorldSettings& settings, Softness stops)
{
    const Link& held = m_body.links[link];
    const bool hinge = held.axisCount == 1;
    Joint& joint = m_joints[link];
    joint.pivot = (hinge ? dJointCreateHinge : dJointCreateUniversal)(world, nullptr);
    dJointAttach(joint.pivot, m_links[link], m_links[held.parent]);
    (hinge ? dJointSetHingeAnchor : dJointSetUniversalAnchor)(joint.pivot, held.anchor.x(), held.anchor.y(),
                                                              held.anchor.z());
    joint.stops = addAngularMotor(world, link);
    addSprings(world, link);

    for (int index = held.firstAxis; index < held.firstAxis + held.axisCount; ++index) {
        const JointAxis& axis = m_body.axes[index];
        const Vector3d& along = axis.direction;
        const int number = odeAxisNumber(held, index);
        const auto setAxis = hinge         ? dJointSetHingeAxis
                             : number == 0 ? dJointSetUniversalAxis1
                                           : dJointSetUniversalAxis2;
        setAxis(joint.pivot, along.x(), along.y(), along.z());
        setAxisParameter(index, dParamFMax,
                         axis.motor && !m_body.pd ? axis.torque.value_or(settings.motorTorque) : 0);
        setAxisParameter(index, dParamCFM, settings.cfm);

        const int group = number * dParamGroup;
        dJointSetAMotorParam(joint.stops, group + dParamLoStop, axis.low);
        dJointSetAMotorParam(joint.stops, group + dParamHiStop, axis.high);
        dJointSetAMotorParam(joint.stops, group + dParamStopERP, stops.erp);
        dJointSetAMotorParam(joint.stops, group + dParamStopCFM, stops.cfm);
    }
}

/// One with the same axes as the link's joint, that does nothing yet.
dJointID OdeRobot::addAngularMotor(dWorldID world, int link)
{
    const Link& held = m_body.links[link];
    dJointID motor = dJointCreateAMotor(world, nullptr);
    dJointAttach(motor, m_links[link], m_links[held.parent]);
    dJointSetAMotorMode(motor, dAMotorUser);
    dJointSetAMotorNumAxes(motor, held.axisCount);
    for (int axis = held.firstAxis; axis < held.firstAxis + held.axisCount; ++axis) {
        const Vector3d& along = m_body.axes[axis].direction;
        const int number = odeAxisNumber(held, axis);
        dJointSetAMotorAxis(motor, number, /*fixed in body*/ number + 1, along.x(), along.y(), along.z());
    }
    return motor;
}

/// Each is a soft motor with no ceiling.
void OdeRobot::addSprings(dWorldID world, int link)
{
    const Link& held = m_body.links[link];
    dJointID& springs = m_joints[link].springs;
    for (int axis = held.firstAxis; axis < held.firstAxis + held.axisCount; ++axis) {
        const ImplicitSpring spring(m_body.axes[axis], m_substep);
        if (spring.resistance == 0)
            continue;
        if (!springs)
            springs = addAngularMotor(world, link);
        const int group = odeAxisNumber(held, axis) * dParamGroup;
        dJointSetAMotorParam(springs, group + dParamFMax, dInfinity);
        dJointSetAMotorParam(springs, group + dParamCFM, 1 / spring.resistance);
    }
}

void OdeRobot::setAxisParameter(int axis, int parameter, double value)
{
    const int link = m_body.axes[axis].link;
    const Link& held = m_body.links[link];
    (held.axisCount == 1 ? dJointSetHingeParam : dJointSetUniversalParam)(
        m_joints[link].pivot, odeAxisNumber(held, axis) * dParamGroup + parameter, value);
}

void OdeRobot::setLinkState(int link, const LinkState& state)
{
    const dQuaternion turn = {state.attitude.w(), state.attitude.x(), state.attitude.y(), state.attitude.z()};
    dBodySetPosition(m_links[link], state.position.x(), state.position.y(), state.position.z());
    dBodySetQuaternion(m_links[link], turn);
    dBodySetLinearVel(m_links[link], state.velocity.x(), state.velocity.y(), state.velocity.z());
    dBodySetAngularVel(m_links[link], state.spin.x(), state.spin.y(), state.spin.z());
}

void OdeRobot::measureAngles(std::span<double> angles)
{
    for (int link = 1; link < std::ssize(m_links); ++link) {
        const Link& held = m_body.links[link];
        const Joint& joint = m_joints[link];
        if (held.axisCount == 1)
            angles[held.firstAxis] = dJointGetHingeAngle(joint.pivot);
        else
            dJointGetUniversalAngles(joint.pivot, &angles[held.firstAxis + 1], &angles[held.firstAxis]);
        for (int axis = held.firstAxis; axis < held.firstAxis + held.axisCount; ++axis)
            dJointSetAMotorAngle(joint.stops, odeAxisNumber(held, axis), angles[axis]);
    }
}

void OdeRobot::drive(int axis, double error)
{
    if (m_axes[axis].slack)
        return;
    const double most = mostDemand(m_body, m_body.axes[axis]);
    if (m_body.pd)
        applyPdTorque(axis, std::clamp(m_body.pd->stiffness * error, -most, most));
    else
        setAxisParameter(axis, dParamVel, std::clamp(m_motorGain * error, -most, most));
}

void OdeRobot::holdJoints(std::span<const double> angles)
{
    for (int index = 0; index < std::ssize(m_axes); ++index) {
        const JointAxis& axis = m_body.axes[index];
        if (dJointID springs = m_joints[axis.link].springs)
            dJointSetAMotorParam(springs,
                                 odeAxisNumber(m_body.links[axis.link], index) * dParamGroup + dParamVel,
                                 -ImplicitSpring(axis, m_substep).recovery * angles[index]);
        if (const std::optional<double> jammedAt = m_axes[index].jammedAt)
            setAxisParameter(index, dParamVel, m_correction * (*jammedAt - angles[index]));
    }
}

/// ODE's motor on the axis holds it, with no ceiling.
void OdeRobot::jam(int axis, double angle)
{
    if (m_axes[axis].jammedAt)
        return;
    m_axes[axis] = {.slack = true,
                    .jammedAt = std::clamp(angle, m_body.axes[axis].low, m_body.axes[axis].high)};
    setAxisParameter(axis, dParamFMax, dInfinity);
}

void OdeRobot::slacken(int axis)
{
    if (!std::exchange(m_axes[axis].slack, true))
        setAxisParameter(axis, dParamFMax, 0);
}

void OdeRobot::lose(int link)
{
    for (const int lost : linksFrom(m_body, link)) {
        const Link& held = m_body.links[lost];
        Joint& joint = m_joints[lost];
        if (joint.lostPose)
            continue;
        joint.lostPose = linkState(held.parent).pose().inverse() * linkState(lost).pose();
        dBodyDisable(m_links[lost]);
        for (dJointID each : {joint.pivot, joint.stops, joint.springs})
            if (each)
                dJointDisable(each);
        for (int axis = held.firstAxis; axis < held.firstAxis + held.axisCount; ++axis)
            slacken(axis);
    }
}

void OdeRobot::carryLostLinks()
{
    for (int link = 1; link < std::ssize(m_links); ++link) {
        const std::optional<Eigen::Isometry3d>& inParent = m_joints[link].lostPose;
        if (!inParent)
            continue;
        const LinkState parent = linkState(m_body.links[link].parent);
        const Eigen::Isometry3d pose = parent.pose() * *inParent;
        setLinkState(link, {pose.translation(), Eigen::Quaterniond(pose.linear()),
                            parent.velocity + parent.spin.cross(pose.translation() - parent.position),
                            parent.spin});
    }
}

/// The pull is its torque before damping, in N·m.
void OdeRobot::applyPdTorque(int axis, double pull)
{
    const JointAxis& driven = m_body.axes[axis];
    const Link& held = m_body.links[driven.link];
    dBodyID child = m_links[driven.link];
    dBodyID parent = m_links[held.parent];
    const bool inParent = held.axisCount == 2 && axis == held.firstAxis;
    dVector3 inWorld;
    dBodyVectorToWorld(inParent ? parent : child, driven.direction.x(), driven.direction.y(),
                       driven.direction.z(), inWorld);
    const Vector3d along(inWorld);
    const double speed =
        along.dot(Vector3d(dBodyGetAngularVel(child)) - Vector3d(dBodyGetAngularVel(parent)));
    m_axes[axis].pdTorque = pull - m_body.pd->damping * speed;
    const Vector3d torque = m_axes[axis].pdTorque * along;
    dBodyAddTorque(child, torque.x(), torque.y(), torque.z());
    dBodyAddTorque(parent, -torque.x(), -torque.y(), -torque.z());
}

void OdeRobot::watchTorques()
{
    for (int link = 1; link < std::ssize(m_links); ++link) {
        Joint& joint = m_joints[link];
        dJointSetFeedback(joint.pivot, &joint.feedback);
        joint.turnBefore = linkState(link).attitude.toRotationMatrix();
        joint.parentBefore = linkState(m_body.links[link].parent).attitude.toRotationMatrix();
    }
}

double OdeRobot::motorTorque(int axis) const
{
    if (m_axes[axis].slack)
        return 0;
    if (m_body.pd)
        return m_axes[axis].pdTorque;
    const JointAxis& wanted = m_body.axes[axis];
    const Link& held = m_body.links[wanted.link];
    const Joint& joint = m_joints[wanted.link];
    if (!dJointGetFeedback(joint.pivot))
        return 0;
    // ODE reports the torque about the child's centre. About the anchor, only motors act along the axes.
    const Vector3d arm = joint.turnBefore * (held.anchor - held.centre);
    const Vector3d torque = Vector3d(joint.feedback.t1) - arm.cross(Vector3d(joint.feedback.f1));
    if (held.axisCount == 1)
        return torque.dot(joint.turnBefore * wanted.direction);

    // A two-axis joint's axes drift from square, so each motor shows a little along the other's axis.
    const std::array<Vector3d, 2> axes = {joint.parentBefore * m_body.axes[held.firstAxis].direction,
                                          joint.turnBefore * m_body.axes[held.firstAxis + 1].direction};
    const int own = axis - held.firstAxis;
    const double overlap = axes[0].dot(axes[1]);
    return torque.dot(axes[own] - overlap * axes[1 - own]) / (1 - overlap * overlap);
}

double OdeRobot::jointGap(int link) const
{
    const Link& held = m_body.links[link];
    const Vector3d inChild = linkState(link).pose() * (held.anchor - held.centre);
    const Vector3d inParent =
        linkState(held.parent).pose() * (held.anchor - m_body.links[held.parent].centre);
    return (inChild - inParent).norm();
}

} // namespace zoo
