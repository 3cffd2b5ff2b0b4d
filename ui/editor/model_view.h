#pragma once

#include "core/body/placement.h"
#include "render/shot.h"

#include <QPointF>
#include <QSizeF>

namespace zoo {

/// A picture of a body in its rest pose: takes the body's coordinates to pixels, and back.
class ModelView {
public:
    ModelView(Shot shot, const QSizeF& size);

    const Shot& shot() const { return m_shot; }
    const Body& body() const { return m_shot.cast.front().recording->body(); }
    const std::vector<PartPlan>& plans() const { return m_plans; }

    QPointF seen(const Eigen::Vector3d& point) const;
    /// The point at this pixel that is as far from the eye as `beside`.
    Eigen::Vector3d under(const QPointF& pixel, const Eigen::Vector3d& beside) const;
    double pixelsPerMetre(const Eigen::Vector3d& point) const;
    Eigen::Vector3d eye() const { return m_toWorld.inverse() * m_shot.camera.eye(); }

    struct Touch {
        int part = 0;
        SurfacePoint place;
    };
    std::optional<Touch> touchAt(const QPointF& pixel) const;
    /// The place on one part that is under a pixel, or nearest to being so.
    SurfacePoint placeOn(int part, const QPointF& pixel) const;

    /// The same picture of another body, with its root where this one's is.
    ModelView with(const std::shared_ptr<const Body>& other) const;

private:
    Eigen::Vector3d project(const Eigen::Vector3d& point) const;

    Shot m_shot;
    Eigen::Vector2d m_size;
    Eigen::Isometry3d m_toWorld;
    std::vector<PartPlan> m_plans;
};

} // namespace zoo
