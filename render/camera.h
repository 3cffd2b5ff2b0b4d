#pragma once

#include "core/support/viewing.h"

#include <Eigen/Geometry>

#include <span>

namespace zoo {

/// Something to keep in the picture.
struct Ball {
    Eigen::Vector3d centre;
    double radius = 0;
};

struct Camera {
    Viewpoint viewpoint;
    Eigen::Vector3d target = Eigen::Vector3d::Zero();
    double distance = 10; ///< m

    /// Centred on the balls, and as near as shows them all in a picture of this width ÷ height.
    static Camera framing(std::span<const Ball> balls, const Viewpoint& viewpoint, double aspect);

    /// Columns: right, up, and towards the viewer.
    Eigen::Matrix3d axes() const;
    Eigen::Vector3d eye() const { return target + distance * axes().col(2); }
    Eigen::Isometry3d worldToEye() const;

    /// In pixels from the top left of a picture of this size, with the depth in m as Z.
    Eigen::Vector3d project(const Eigen::Vector3d& point, const Eigen::Vector2d& size) const;
    /// The point that `project` takes to this pixel and depth.
    Eigen::Vector3d unproject(const Eigen::Vector3d& pixel, const Eigen::Vector2d& size) const;
};

/// The box round the balls, along a viewpoint's right, up and towards-the-viewer axes.
Eigen::AlignedBox3d outline(std::span<const Ball> balls, const Viewpoint& viewpoint);

} // namespace zoo
