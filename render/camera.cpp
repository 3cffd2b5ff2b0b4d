#include "render/camera.h"

namespace zoo {

using Eigen::Vector3d;

Eigen::AlignedBox3d outline(std::span<const Ball> balls, const Viewpoint& viewpoint)
{
    const Eigen::Matrix3d toView = Camera{viewpoint}.axes().transpose();
    Eigen::AlignedBox3d box;
    for (const Ball& ball : balls) {
        const Vector3d centre = toView * ball.centre;
        box.extend(centre - Vector3d::Constant(ball.radius)).extend(centre + Vector3d::Constant(ball.radius));
    }
    return box;
}

Camera Camera::framing(std::span<const Ball> balls, const Viewpoint& viewpoint, double aspect)
{
    constexpr double kFilled = 0.9; // Of the picture's width or height.
    Camera camera{.viewpoint = viewpoint, .distance = 0};
    const Eigen::Matrix3d axes = camera.axes();
    const Eigen::Array2d slope = Eigen::Array2d(aspect, 1) * std::tan(viewpoint.fieldOfView / 2) * kFilled;
    // Each side of the view's pyramid is moved in until it touches a ball.
    const double depth = outline(balls, viewpoint).center().z();
    Eigen::Array2d high = Eigen::Array2d::Constant(-HUGE_VAL);
    Eigen::Array2d low = high;
    for (const Ball& ball : balls) {
        const Vector3d seen = axes.transpose() * ball.centre;
        const Eigen::Array2d room = ball.radius + slope * (seen.z() - depth);
        high = high.max(room + seen.head<2>().array());
        low = low.max(room - seen.head<2>().array());
    }
    camera.target = axes * Vector3d((high - low).x() / 2, (high - low).y() / 2, depth);
    camera.distance = ((high + low) / (2 * slope)).maxCoeff();
    return camera;
}

Eigen::Matrix3d Camera::axes() const
{
    const Vector3d level(std::cos(viewpoint.azimuth), std::sin(viewpoint.azimuth), 0);
    const Vector3d towards =
        level * std::cos(viewpoint.elevation) + Vector3d::UnitZ() * std::sin(viewpoint.elevation);
    const Vector3d right = Vector3d::UnitZ().cross(level);
    return Eigen::AngleAxisd(viewpoint.slope, Vector3d::UnitY()) *
           (Eigen::Matrix3d() << right, towards.cross(right), towards).finished();
}

Eigen::Isometry3d Camera::worldToEye() const
{
    Eigen::Isometry3d pose(axes());
    pose.translation() = eye();
    return pose.inverse();
}

Vector3d Camera::project(const Vector3d& point, const Eigen::Vector2d& size) const
{
    const Vector3d seen = worldToEye() * point;
    const double scale = size.y() / 2 / std::tan(viewpoint.fieldOfView / 2) / -seen.z();
    return {size.x() / 2 + seen.x() * scale, size.y() / 2 - seen.y() * scale, -seen.z()};
}

Vector3d Camera::unproject(const Vector3d& pixel, const Eigen::Vector2d& size) const
{
    const double scale = pixel.z() * std::tan(viewpoint.fieldOfView / 2) / (size.y() / 2);
    return eye() + axes() * Vector3d((pixel.x() - size.x() / 2) * scale, (size.y() / 2 - pixel.y()) * scale,
                                     -pixel.z());
}

} // namespace zoo
