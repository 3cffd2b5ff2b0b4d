#pragma once

#include "core/body/body.h"
#include "core/support/toml_value.h"

namespace zoo {

/// The factors by which evolution may grow or shrink a part. With none, it has its usual freedom.
struct Leeway {
    std::optional<double> length;
    std::optional<double> thickness;
    std::optional<double> range; ///< Of its joint.
};

/// One `[[part]]` of a body file, checked, before it is copied and placed. See docs/bodies.md.
struct PartPlan {
    TomlValue source; ///< For errors.
    std::string name;
    std::vector<TomlValue> parents;
    Solid solid;
    double mass = 0;
    Eigen::Vector3d massOffset = Eigen::Vector3d::Zero();
    std::optional<Eigen::Matrix3d> inertia;

    double attach = 1; ///< Along the parent: -1 its start, 0 its centre, 1 its end.
    Eigen::Vector3d offset = Eigen::Vector3d::Zero();
    Eigen::Vector3d direction = Eigen::Vector3d::UnitX();
    double gap = 0;
    Eigen::Matrix3d orientation = Eigen::Matrix3d::Identity();
    std::vector<JointAxis> axes; ///< None for a weld.

    bool mirrorFrontBack = false;
    bool mirrorLeftRight = false;
    int repeat = 1;
    Leeway vary;
};

/// The level unit vector to the left of `direction`; +Y if that is vertical.
Eigen::Vector3d leftOf(const Eigen::Vector3d& direction);
/// m, from a part's centre to its end. Round shapes end at the centre of their curve, where joints sit well.
double halfSpan(const Solid& solid, const Eigen::Matrix3d& orientation, const Eigen::Vector3d& direction);

Eigen::Vector3d readVector(const TomlValue& value, const NumberRange& range);

/// Reads every `[[part]]` of a document, filling each from its `[template]`.
std::vector<PartPlan> readPartPlans(const TomlValue& document);

} // namespace zoo
