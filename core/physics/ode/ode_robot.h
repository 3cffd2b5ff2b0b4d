#pragma once

#include "core/physics/physics.h"

#include <ode/ode.h>

namespace zoo {

LinkState stateOf(dBodyID body);

/// A body's links, joints and shapes in an ODE world, which owns the links and joints.
///
/// It is built so that another solver can match it exactly: joints are rigid, and no joint has both a motor
/// and stops, which ODE would treat as a special case. Each joint's stops are on an angular motor beside it,
/// and any springs on another.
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
    /// Sets a motor for the next step. The error is its target less its angle, in rad.
    void drive(int axis, double error);
    /// Sets the springs and the jams for the next step.
    void holdJoints(std::span<const double> angles);

    /// The angle is in rad.
    void jam(int axis, double angle);
    void slacken(int axis);
    void lose(int link);
    bool isLost(int link) const { return m_joints[link].lostPose.has_value(); }
    /// Call it after each step.
    void carryLostLinks();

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
        dJointID springs = nullptr;                ///< Null if it has none.
        std::optional<Eigen::Isometry3d> lostPose; ///< Of the child in its parent's frame, once it is lost.
        dJointFeedback feedback{};
        Eigen::Matrix3d turnBefore;   ///< The child's and its parent's attitudes when the step began,
        Eigen::Matrix3d parentBefore; ///< which is what ODE's forces refer to.
    };

    struct Axis {
        bool slack = false;
        std::optional<double> jammedAt; ///< rad
        double pdTorque = 0;            ///< N·m
    };

    void addLink(dWorldID world, const Link& link);
    void addShape(int part);
    void addJoint(dWorldID world, int link, const WorldSettings& settings, Softness stops);
    dJointID addAngularMotor(dWorldID world, int link);
    void addSprings(dWorldID world, int link);
    void applyPdTorque(int axis, double pull);
    void setAxisParameter(int axis, int parameter, double value);

    const Body& m_body;
    double m_substep;    ///< s
    double m_motorGain;  ///< 1/s
    double m_correction; ///< 1/s. The speed at which a jam undoes each unit of its error.
    std::vector<dBodyID> m_links;
    std::vector<Joint> m_joints; ///< By the link that each holds; the root's is unused.
    std::vector<dGeomID> m_shapes;
    std::vector<Axis> m_axes;
};

} // namespace zoo
