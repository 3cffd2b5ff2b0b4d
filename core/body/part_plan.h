#pragma once

#include "core/body/body.h"
#include "core/support/toml_value.h"

namespace zoo {

/// One `[[part]]` of a body file, checked, before it is copied and placed. See docs/bodies.md.
struct PartPlan {
    TomlValue source; ///< For errors.
    std::string name;
    std::vector<TomlValue> parents;
    Solid solid;
    double mass = 0;

    double attach = 1; ///< Along the parent: -1 its start, 0 its centre, 1 its end.
    Eigen::Vector3d offset = Eigen::Vector3d::Zero();
    Eigen::Vector3d direction = Eigen::Vector3d::UnitX();
    double gap = 0;
    Eigen::Matrix3d orientation = Eigen::Matrix3d::Identity();
    std::vector<JointAxis> axes; ///< None for a weld.

    bool mirrorFrontBack = false;
    bool mirrorLeftRight = false;
    int repeat = 1;
};

Eigen::Vector3d readVector(const TomlValue& value, const NumberRange& range);

/// Reads every `[[part]]` of a document, filling each from its `[template]`.
std::vector<PartPlan> readPartPlans(const TomlValue& document);

} // namespace zoo
