#pragma once

#include "render/shot.h"

#include <QPainter>

namespace zoo {

constexpr Colour kMotorColour = 0xd55e00;

/// The sector that shows a joint's range, in the rest pose. A selected part's is larger.
struct JointFan {
    JointFan(const Body& body, const JointAxis& joint, bool selected);

    Eigen::Vector3d rim(double angle) const; ///< rad
    Eigen::Vector3d axleEnd(int sign) const;
    std::vector<Eigen::Vector3d> outline() const;

    const JointAxis& axis;
    Eigen::Vector3d anchor;
    Eigen::Vector3d spoke; ///< To the rim, along the limb.
};

/// Each of the subject's joint axes as a line, and its range as a fan. Those of the selected part are bold.
void paintJointMarks(QPainter& painter, const Shot& shot, const QSizeF& size);

} // namespace zoo
