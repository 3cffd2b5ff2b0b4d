#include "ui/view/camera_rig.h"

namespace zoo {

void CameraRig::setViewpoint(const Viewpoint& viewpoint, double zoom)
{
    m_viewpoint = viewpoint;
    m_zoom = zoom;
    jump();
}

void CameraRig::orbit(double azimuth, double elevation)
{
    if (m_current &&
        m_viewpoint == Viewpoint()) // The usual one turns for lanes, and a drag goes on from there.
        m_viewpoint.azimuth = m_current->viewpoint.azimuth;
    m_viewpoint.azimuth += azimuth;
    m_viewpoint.elevation = std::clamp(m_viewpoint.elevation + elevation, toRadians(2), toRadians(90));
}

void CameraRig::zoom(double factor)
{
    m_zoom = std::clamp(m_zoom * factor, kLeastZoom, kMostZoom);
}

Camera CameraRig::advance(const Shot& shot, double aspect)
{
    constexpr double kGlideTime = 0.15; // s
    Camera wanted = followingCamera(shot.cast, m_viewpoint, aspect, Ghost::MayLeave, shot.flag);
    if (m_current) {
        if (!m_following) {
            wanted.target = m_current->target;
            wanted.distance = m_current->distance;
        }
        const double elapsed = std::min(1e-3 * m_sinceLast.elapsed(), 0.1);
        const double left = std::exp(-elapsed / kGlideTime);
        const Eigen::Vector3d behind = left * (m_current->target - wanted.target);
        const double further = left * (m_current->distance - wanted.distance);
        m_moving = behind.norm() + std::abs(further) > 1e-3 * wanted.distance;
        wanted.target += behind;
        wanted.distance += further;
    }
    m_sinceLast.start();
    m_current = wanted;
    wanted.distance /= m_zoom;
    return wanted;
}

} // namespace zoo
