#pragma once

#include "core/physics/physics.h"

namespace zoo::batch {

/// False for a body with a link so light that it is lost in rounding beside a contact's stiffness.
bool fitsSinglePrecision(const Body& body, const WorldSettings& settings);

/// What the lanes share: a body and a world, in single precision and in the form that the stepper reads.
///
/// Vectors are in a link's frame. They start at its centre of mass, unless they are directions.
struct Model {
    struct Link {
        int parent;
        int firstAxis;
        int endAxis;
        float mass;               ///< kg
        Eigen::Matrix3f gyration; ///< m². The inertia for each kilogram.
        Eigen::Vector3f anchor;   ///< Of its joint. The root's is its centre.
        Eigen::Vector3f anchorInParent;
        float leastInertia; ///< kg·m². About no line does it have less.
        Eigen::Vector3d restCentre;
    };

    struct Axis {
        int link; ///< That turns about it.
        Eigen::Vector3f direction;
        float low; ///< rad
        float high;
        float motorImpulse; ///< N·m·s. The most in a step.
    };

    struct Part {
        Shape shape;
        int link;
        int firstContact; ///< It owns as many of the contacts as its shape can make.
        Eigen::Vector3f centre;
        /// Columns. A box has three; a cylinder or capsule has the last, along its axis.
        Eigen::Matrix3f halfEdges;
        Eigen::Vector3f axis;
        float radius; ///< m
    };

    struct Sensor {
        int link;
        Eigen::Vector3f place;
    };

    Model(const Body& body, const WorldSettings& settings);

    std::vector<Link> links;
    /// All links but the root, level by level. Neighbours in these orders seldom wait for each other's
    /// results.
    std::vector<int> outwards;
    std::vector<int> inwards;
    std::vector<Axis> axes;
    std::vector<int> motors; ///< The axes that are driven.
    std::vector<Part> parts;
    std::vector<Sensor> sensors; ///< None unless some sense a field.
    int contactCount = 0;
    std::optional<PdMotors> pd; ///< Without it, motors are velocity servos.
    /// Numbers a box's contacts by depth, so that lanes which stand on different corners share rows. It
    /// changes the order of sums, which the stored runs of bodies with servos rely on.
    bool cornersByDepth;

    float step;        ///< s
    float fall;        ///< m/s. The speed that gravity adds in a step: towards the ground,
    float slide;       ///< and towards -X.
    float correction;  ///< 1/s. The speed at which an error is undone, for each unit of it: ERP / step.
    float stiffness;   ///< The impulse with which a row answers each unit of speed it lacks: step / CFM.
    float friction;    ///< Against the ground.
    float motorGain;   ///< 1/s
    float largeChange; ///< rad/s. After a greater change of spin, the solver corrects its rounding.
    float tolerance;   ///< N·s or N·m·s. The solver leaves no greater error in an impulse.
};

/// The block, as a body of one link.
Model blockModel(WorldSettings settings);

} // namespace zoo::batch
