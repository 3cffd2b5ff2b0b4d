#include "ui/editor/model_view.h"

#include "core/dissect/body_checks.h"

namespace zoo {

using Eigen::Vector3d;

ModelView::ModelView(Shot shot, const QSizeF& size)
    : m_shot(std::move(shot)),
      m_size(size.width(), size.height()),
      m_toWorld(m_shot.cast.front().partPose(0) * body().parts[0].pose.inverse()),
      m_plans(plansOf(body()))
{
}

Vector3d ModelView::project(const Vector3d& point) const
{
    return m_shot.camera.project(m_toWorld * point, m_size);
}

QPointF ModelView::seen(const Vector3d& point) const
{
    const Vector3d pixel = project(point);
    return {pixel.x(), pixel.y()};
}

Vector3d ModelView::under(const QPointF& pixel, const Vector3d& beside) const
{
    return m_toWorld.inverse() * m_shot.camera.unproject({pixel.x(), pixel.y(), project(beside).z()}, m_size);
}

double ModelView::pixelsPerMetre(const Vector3d& point) const
{
    return 1 / (under({1, 0}, point) - under({0, 0}, point)).norm();
}

std::optional<ModelView::Touch> ModelView::touchAt(const QPointF& pixel) const
{
    const Vector3d ray = (under(pixel, body().parts[0].pose.translation()) - eye()).normalized();
    const std::optional<Hit> hit =
        castRay(m_shot.cast.front(), m_shot.camera.eye(), m_toWorld.linear() * ray);
    if (!hit || !hit->part)
        return std::nullopt;
    return Touch{*hit->part, placeOn(*hit->part, pixel)};
}

SurfacePoint ModelView::placeOn(int part, const QPointF& pixel) const
{
    const Part& target = body().parts[part];
    const Vector3d ray = (under(pixel, target.pose.translation()) - eye()).normalized();
    const double skin =
        0.002 * halfExtents(target.solid).minCoeff(); // It stays outside, where there is a normal.
    Vector3d point = eye();
    for (int stride = 0; stride < 60; ++stride) {
        const Vector3d next = point + 0.7 * (distanceFrom(target, point) - skin) * ray;
        if (distanceFrom(target, next) >= distanceFrom(target, point))
            break;
        point = next;
    }
    return surfaceNear(target, point);
}

ModelView ModelView::with(const std::shared_ptr<const Body>& other) const
{
    Experiment experiment = m_shot.cast.front().recording->experiment();
    experiment.body = other;
    BodyCheck pose(experiment, BodyCheck::Kind::Pose);
    pose.scenario.steps = 1;
    Shot shot = m_shot;
    Actor& actor = shot.cast.front();
    actor.recording = recordTrial(pose.experiment, pose.genome(), pose.scenario);
    actor.time = 0;
    shot.camera.target += actor.partPose(0).translation() - m_shot.cast.front().partPose(0).translation();
    return {std::move(shot), QSizeF(m_size.x(), m_size.y())};
}

} // namespace zoo
