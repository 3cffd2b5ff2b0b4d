#pragma once

#include "core/physics/collider/geoms.h"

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
        int branch =
            0; ///< A link at the end of a limb begins one, and its parent continues that of its last child.
        std::vector<int> childBranches; ///< From its last child to its first.
    };

    struct Axis {
        int link; ///< That turns about it.
        Eigen::Vector3f direction;
        float low; ///< rad
        float high;
        float motorImpulse;    ///< N·m·s. The most in a substep.
        float mostDemand;      ///< See the function of that name.
        float springStiffness; ///< Of its spring's and damper's row. 0 if it has none.
        float springRecovery;  ///< 1/s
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
    Geoms geoms;
    std::vector<Sensor> sensors; ///< None unless some sense a field.
    std::optional<PdMotors> pd;  ///< Without it, motors are velocity servos.

    int substeps;
    float step;            ///< s. Here and below, a step is one of the substeps.
    float fall;            ///< m/s. The speed that gravity adds in a step: towards the ground,
    float slide;           ///< and towards -X.
    float correction;      ///< 1/s. The speed at which an error is undone, for each unit of it: ERP / step.
    float stiffness;       ///< The impulse with which a row answers each unit of speed it lacks: step / CFM.
    float normalStiffness; ///< The same for stops and contacts' normals, whose CFM depends on the substeps.
    float friction;        ///< Against the ground.
    float motorGain;       ///< 1/s
    /// Takes the solver to the same answer in fewer rounds, but rounds it differently. Stored runs with no
    /// margin rely on the plain way.
    bool accelerated;
    float largeChange; ///< rad/s. After a greater change of spin, the solver corrects its rounding.
    float tolerance;   ///< N·s or N·m·s. The solver leaves no greater error in an impulse.
};

Model blockModel(WorldSettings settings);

} // namespace zoo::batch
