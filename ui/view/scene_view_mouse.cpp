// What the mouse does in the 3D view. Drawing is in scene_view.cpp.

#include "ui/picture/annotations.h"
#include "ui/picture/task_ui.h"
#include "ui/view/scene_view.h"

#include "ui/picture/labels.h"
#include "ui/view/injury_menu.h"
#include <QApplication>
#include <QMenu>
#include <QMouseEvent>

namespace zoo {

std::optional<int> SceneView::beadAt(const QPointF& point) const
{
    const auto distance = [&](const BeadPlace& bead) { return QLineF(bead.centre, point).length(); };
    const auto nearest = std::ranges::min_element(m_beads, {}, distance);
    if (nearest == m_beads.end() || distance(*nearest) > 1.6 * beadRadius()) // Generous, since they move.
        return std::nullopt;
    return static_cast<int>(nearest - m_beads.begin());
}

std::optional<Hit> SceneView::creatureAt(const QPointF& point) const
{
    if (m_shot.cast.empty() || m_shot.cast.front().recording != m_bench.trial())
        return std::nullopt;
    const Eigen::Vector3d eye = m_shot.camera.eye();
    const Eigen::Vector3d beyond = m_shot.camera.unproject({point.x(), point.y(), 1}, {width(), height()});
    return castRay(m_shot.cast.front(), eye, (beyond - eye).normalized());
}

/// Only those that the user has done, and so can undo.
std::optional<Intervention> SceneView::injuryAt(const QPointF& point) const
{
    if (m_shot.cast.empty() || m_shot.cast.front().recording != m_bench.trial())
        return std::nullopt;
    for (const InjuryTag& tag : placeInjuryTags(m_shot, size(), QFontMetricsF(font())))
        if (tag.box.contains(point) && stepOf(m_bench.scenario().interventions, tag.injury.what))
            return tag.injury;
    return std::nullopt;
}

/// The creature waits while its menu is open. A click on the trunk means the nearest joint.
void SceneView::offerInjuries(const Grip& grip)
{
    const Actor& actor = m_shot.cast.front();
    const Body& body = actor.recording->body();
    int link = body.parts[*grip.hit.part].link;
    double nearest = link == 0 ? HUGE_VAL : 0;
    for (int other = 1; other < std::ssize(body.links); ++other)
        if (const double away = (actor.placeOf({Lose{other}}) - grip.hit.point).norm(); away < nearest) {
            nearest = away;
            link = other;
        }
    auto* menu = new QMenu(this);
    menu->setObjectName("injuries");
    menu->setAttribute(Qt::WA_DeleteOnClose);
    addInjuryActions(*menu, m_bench, link);
    connect(menu, &QMenu::aboutToHide, this,
            [this, playing = grip.wasPlaying] { m_bench.playback().setPlaying(playing); });
    if (menu->isEmpty()) {
        delete menu;
        return m_bench.playback().setPlaying(grip.wasPlaying);
    }
    menu->popup(mapToGlobal(grip.from.toPoint()));
}

void SceneView::mousePressEvent(QMouseEvent* event)
{
    m_pointer = event->position();
    if (m_grip)
        return;
    const bool left = event->button() == Qt::LeftButton;
    if (const std::optional<int> sensor = beadAt(*m_pointer); sensor && left) {
        m_bench.toggleCut(*sensor);
    } else if (const std::optional<Intervention> injury = injuryAt(*m_pointer); injury && left) {
        m_bench.toggle(injury->what);
    } else if (const std::optional<Hit> hit = creatureAt(*m_pointer); hit && left) {
        m_grip = Grip{*hit, *m_pointer, m_bench.playback().isPlaying(), m_shot.cast.front().recording};
        m_bench.playback().setPlaying(false);
        m_bench.playback().seek(m_shot.cast.front().time);
    } else {
        m_orbiting = true;
    }
}

void SceneView::mouseMoveEvent(QMouseEvent* event)
{
    const QPointF moved = event->position() - m_pointer.value_or(event->position());
    m_pointer = event->position();
    if (m_orbiting) {
        constexpr double kPerPixel = toRadians(0.35);
        orbit(-moved.x() * kPerPixel, moved.y() * kPerPixel);
    } else if (m_grip && !m_grip->hit.part) {
        requestPicture();
    } else if (const std::optional<int> sensor = beadAt(*m_pointer); sensor && !m_grip) {
        setCursor(Qt::PointingHandCursor);
        m_bench.selectSensor(sensor);
    } else {
        setCursor(m_grip                   ? Qt::ClosedHandCursor
                  : injuryAt(*m_pointer)   ? Qt::PointingHandCursor
                  : creatureAt(*m_pointer) ? Qt::OpenHandCursor
                                           : Qt::ArrowCursor);
    }
    update();
}

void SceneView::mouseReleaseEvent(QMouseEvent* event)
{
    m_orbiting = false;
    if (const std::optional<Grip> grip = std::exchange(m_grip, std::nullopt))
        release(*grip, event->position());
    update();
}

void SceneView::release(const Grip& grip, const QPointF& to)
{
    const bool current = m_shot.cast.front().recording == grip.trial && m_bench.isCurrent();
    const bool dragged = QLineF(grip.from, to).length() > QApplication::startDragDistance() &&
                         m_shot.cast.front().recording == grip.trial;
    if (!dragged && current && grip.hit.part)
        return offerInjuries(grip);
    if (dragged && grip.hit.part)
        shove(grip.hit, to);
    else if (dragged)
        dropProp(grip.hit, to);
    m_bench.playback().setPlaying(dragged || grip.wasPlaying);
}

void SceneView::shove(const Hit& hit, const QPointF& to)
{
    constexpr double kHardest = 5; // m/s of the whole body.
    const Actor& actor = m_shot.cast.front();
    const Body& body = actor.recording->body();
    const Eigen::Vector2d area(width(), height());
    const double depth = m_shot.camera.project(hit.point, area).z();
    const Eigen::Vector3d speed =
        kShovePerMetre * (m_shot.camera.unproject({to.x(), to.y(), depth}, area) - hit.point);
    const int link = body.parts[*hit.part].link;
    m_bench.shove(link, actor.recording->linkPoseAt(actor.time, link).inverse() * hit.point,
                  body.mass() * std::min(speed.norm(), kHardest) * speed.normalized());
}

/// It slides level with where it was gripped.
Eigen::Vector3d SceneView::carriedBy(const Hit& hit, const QPointF& to) const
{
    const Eigen::Vector3d eye = m_shot.camera.eye();
    const Eigen::Vector3d ray = m_shot.camera.unproject({to.x(), to.y(), 1}, {width(), height()}) - eye;
    const double reach =
        std::abs(eye.z() - hit.point.z()) / std::max(-ray.z(), 1e-3); // Far, if above the horizon.
    return (eye + reach * ray - hit.point).cwiseProduct(Eigen::Vector3d(1, 1, 0));
}

void SceneView::dropProp(const Hit& hit, const QPointF& to)
{
    const Actor& actor = m_shot.cast.front();
    const Eigen::Vector3d place = actor.blockPose().translation() - actor.blockOffset + carriedBy(hit, to);
    if (const std::optional<Start> start = taskUi(*actor.recording).propDropped(actor, place.head<2>()))
        m_bench.setStart(*start);
}

void SceneView::leaveEvent(QEvent* /*event*/)
{
    m_pointer.reset();
    update();
}

void SceneView::wheelEvent(QWheelEvent* event)
{
    zoom(std::pow(1.15, event->angleDelta().y() / 120.0));
}

} // namespace zoo
