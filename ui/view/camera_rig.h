#pragma once

#include "render/shot.h"

#include <QElapsedTimer>

namespace zoo {

/// The window's camera: the user orbits and zooms it, and it glides after the creatures.
class CameraRig {
public:
    const Viewpoint& viewpoint() const { return m_viewpoint; }
    double zoomLevel() const { return m_zoom; }
    bool isFollowing() const { return m_following; }
    void setViewpoint(const Viewpoint& viewpoint, double zoom);
    void orbit(double azimuth, double elevation); ///< rad
    void zoom(double factor);
    void setFollowing(bool following) { m_following = following; }
    /// The next camera is on target at once.
    void jump() { m_current.reset(); }

    /// The camera for a picture of the cast that is drawn now.
    Camera advance(const Shot& shot, double aspect);
    /// Whether it is still gliding, and so wants another picture.
    bool isMoving() const { return m_moving; }

private:
    Viewpoint m_viewpoint;
    double m_zoom = 1;
    bool m_following = true;
    bool m_moving = false;
    std::optional<Camera> m_current; ///< Before the zoom.
    QElapsedTimer m_sinceLast;
};

} // namespace zoo
