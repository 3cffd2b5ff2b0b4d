#pragma once

#include "core/physics/physics.h"

#include <ode/ode.h>

namespace zoo {

LinkState stateOf(dBodyID body);

/// A body's links, joints and shapes in an ODE world, which owns the links and joints.
///
/// It is built so that another solver can match it exactly: joints are rigid, and no joint has both a motor
/// and stops, which ODE would treat as a special case. Each joint's stops are on an angular motor beside it.
class OdeRobot {
public:
    OdeRobot(dWorldID world, const Body& body, const WorldSettings& settings, Softness stops,
             const Start& start);
    ~OdeRobot();
    OdeRobot(const OdeRobot&) = delete;
    OdeRobot& operator=(const OdeRobot&) = delete;

    dBodyID link(int index) const { return m_links[index]; }
    dGeomID shape(int part) const { return m_shapes[part]; }
    LinkState linkState(int link) const { return stateOf(m_links[link]); }
    void setLinkState(int link, const LinkState& state);

    /// Reads the joints' angles in rad, and passes them on to the stops.
    void measureAngles(std::span<double> angles);
    /// For servos.
    void setMotorSpeed(int axis, double speed);
    /// For PD motors: applies their torque for the next step. The error is in rad.
    void drive(int axis, double error);

    /// Must be called before the step that `motorTorque` is to report on.
    void watchTorques();
    /// N·m, about the axis, during the last step.
    double motorTorque(int axis) const;
    /// m, between the two halves of the joint that holds a link.
    double jointGap(int link) const;

private:
    struct Joint {
        dJointID pivot = nullptr;
        dJointID stops = nullptr;
        dJointFeedback feedback{};
        Eigen::Matrix3d turnBefore;   ///< The child's and its parent's attitudes when the step began,
        Eigen::Matrix3d parentBefore; ///< which is what ODE's forces refer to.
    };

    void addLink(dWorldID world, const Link& link);
    void addShape(int part);
    void addJoint(dWorldID world, int link, const WorldSettings& settings, Softness stops);
    void setAxisParameter(int axis, int parameter, double value);

    const Body& m_body;
    std::vector<dBodyID> m_links;
    std::vector<Joint> m_joints; ///< By the link that each holds; the root's is unused.
    std::vector<dGeomID> m_shapes;
    std::vector<double> m_pdTorques; ///< N·m, by axis.
};

} // namespace zoo
