#include "ui/editor/handles.h"

#include "core/body/sculpting.h"
#include "ui/editor/joint_marks.h"

#include <QPainter>

namespace zoo {

using Eigen::Vector3d;

namespace {

constexpr double kGrabRadius = 10; // Pixels.

double pixelsBetween(const QPointF& one, const QPointF& other)
{
    return QLineF(one, other).length();
}

JointFan fanOfHandle(const Body& body, const Handle& handle)
{
    return {body, body.axes[body.links[body.parts[handle.part].link].firstAxis + handle.axis], true};
}

/// A tip lies within its own part and any that continue it. Others hide it.
bool isTipInSight(const ModelView& view, int part, const Vector3d& tip)
{
    const std::optional<ModelView::Touch> touch = view.touchAt(view.seen(tip));
    return !touch || touch->part == part ||
           distanceFrom(view.body().parts[touch->part], tip) <=
               halfExtents(view.body().parts[part].solid).minCoeff();
}

Vector3d tipUnder(const ModelView& view, const Handle& handle, const QPointF& pixel, bool symmetric)
{
    const Vector3d& before = handle.place.point;
    Vector3d tip = view.under(pixel, before);
    const Vector3d ray = (tip - view.eye()).normalized();
    if (handle.part != 0 && !(symmetric && isOnMidline(view.body(), handle.part)))
        return tip;
    if (std::abs(ray.y()) > 0.25) // Or the midline's plane is seen too nearly edge on to point at.
        tip += (before.y() - tip.y()) / ray.y() * ray;
    return {tip.x(), before.y(), tip.z()};
}

/// To the nearest 5°.
double stopUnder(const ModelView& view, const Handle& handle, const QPointF& pixel)
{
    const JointFan fan = fanOfHandle(view.body(), handle);
    const QPointF anchor = view.seen(fan.anchor);
    const double step = toRadians(handle.kind == Handle::Kind::HighStop ? 5 : -5);
    const auto miss = [&](int steps) {
        const QLineF spoke(anchor, view.seen(fan.rim(steps * step)));
        const double turn = spoke.angleTo({anchor, pixel});
        return toRadians(std::min(turn, 360 - turn)) * spoke.length() + pixelsBetween(spoke.p2(), pixel);
    };
    int best = 0;
    for (int steps = 1; steps <= 30; ++steps)
        if (miss(steps) < miss(best))
            best = steps;
    return best * step;
}

/// The axle's end rolls on a ball round the joint, on the side of it where it began.
Vector3d axleUnder(const ModelView& view, const Handle& handle, const QPointF& pixel)
{
    const Vector3d anchor = fanOfHandle(view.body(), handle).anchor;
    const Vector3d before = handle.place.point - anchor;
    const Vector3d towards = (view.eye() - anchor).normalized();
    const Vector3d across = view.under(pixel, anchor) - anchor;
    const double depth = std::sqrt(std::max(0.0, before.squaredNorm() - across.squaredNorm()));
    return across + std::copysign(depth, before.dot(towards)) * towards;
}

/// m. A box's face follows the pointer along its normal, and a round side follows it away from the core.
double thickening(const ModelView& view, const Handle& handle, const QPointF& from, const QPointF& to)
{
    const Part& part = view.body().parts[handle.part];
    const Vector3d& point = handle.place.point;
    const double scale = view.pixelsPerMetre(point);
    if (part.solid.shape == Shape::Box) {
        QPointF outward = view.seen(point + handle.place.normal / scale) - view.seen(point);
        if (pixelsBetween({}, outward) < 0.2) // It faces the eye, so up stands for outward.
            outward = {0, -1};
        return QPointF::dotProduct(to - from, outward) /
               std::max(0.2, QPointF::dotProduct(outward, outward)) / scale;
    }
    const QPointF start = view.seen(part.pose * Vector3d(0, 0, -part.solid.length / 2));
    const QPointF core = view.seen(part.pose * Vector3d(0, 0, part.solid.length / 2)) - start;
    const auto fromCore = [&](const QPointF& pixel) {
        const double along =
            QPointF::dotProduct(pixel - start, core) / std::max(1.0, QPointF::dotProduct(core, core));
        return pixelsBetween(pixel, start + std::clamp(along, 0.0, 1.0) * core);
    };
    return (fromCore(to) - fromCore(from)) / scale;
}

} // namespace

std::vector<Handle> handlesIn(const ModelView& view, int chosen)
{
    constexpr int kMostTips = 100; // With more, only the chosen part's is shown, or they would hide the body.
    const Body& body = view.body();
    std::vector<Handle> handles;
    const auto add = [&](Handle::Kind kind, int part, const Vector3d& point, int axis = 0) {
        handles.push_back({kind, part, {point, Vector3d::Zero()}, axis});
    };
    for (int part = 0; part < std::ssize(body.parts); ++part) {
        if (part != chosen && std::ssize(body.parts) > kMostTips)
            continue;
        const Placement placement = placementOf(body, view.plans(), part);
        // A ball at the end of a limb moves with that limb's tip.
        const Solid& solid = body.parts[part].solid;
        if ((solid.shape != Shape::Sphere || (placement.tip - placement.anchor).norm() > solid.radius) &&
            (part == chosen || isTipInSight(view, part, placement.tip)))
            add(Handle::Kind::Tip, part, placement.tip);
    }
    const Part& part = body.parts[chosen];
    if (const Vector3d anchor = placementOf(body, view.plans(), chosen).anchor;
        part.parent >= 0 && !anchor.isApprox(placementOf(body, view.plans(), part.parent).tip, 1e-6))
        add(Handle::Kind::Base, chosen, anchor);
    for (int axis = 0; axis < std::ssize(view.plans()[part.plan].axes); ++axis) {
        const JointFan fan = fanOfHandle(body, {.part = chosen, .axis = axis});
        add(Handle::Kind::LowStop, chosen, fan.rim(fan.axis.low), axis);
        add(Handle::Kind::HighStop, chosen, fan.rim(fan.axis.high), axis);
        add(Handle::Kind::Axle, chosen, fan.axleEnd(1), axis);
    }
    return handles;
}

std::optional<Handle> handleAt(const ModelView& view, int chosen, const QPointF& pixel)
{
    std::vector<Handle> handles = handlesIn(view, chosen);
    const auto distance = [&](const Handle& handle) {
        return pixelsBetween(view.seen(handle.place.point), pixel);
    };
    std::ranges::stable_sort(handles, {}, distance);
    if (!handles.empty() && distance(handles.front()) < kGrabRadius)
        return handles.front();
    if (const std::optional<ModelView::Touch> touch = view.touchAt(pixel))
        return Handle{Handle::Kind::Skin, touch->part, touch->place};
    for (const Handle& handle : handles) {
        if (handle.kind != Handle::Kind::LowStop && handle.kind != Handle::Kind::HighStop)
            continue;
        QPolygonF outline;
        for (const Vector3d& point : fanOfHandle(view.body(), handle).outline())
            outline << view.seen(point);
        if (outline.containsPoint(pixel, Qt::OddEvenFill))
            return handle;
    }
    return std::nullopt;
}

void paintHandle(QPainter& painter, const Handle& handle, const QPointF& pixel, bool lit)
{
    const double size = lit ? 7 : 4.5;
    const bool ofFan = handle.kind != Handle::Kind::Tip && handle.kind != Handle::Kind::Base;
    painter.setPen(QPen(ofFan ? QColor(Qt::white) : QColor(0x22303f), 1.4));
    painter.setBrush(ofFan ? QColor(kMotorColour) : QColor(Qt::white));
    const QPointF right(1.4 * size, 0);
    const QPointF down(0, 1.4 * size);
    if (handle.kind == Handle::Kind::Axle)
        painter.drawPolygon(QPolygonF{pixel + right, pixel + down, pixel - right, pixel - down});
    else if (handle.kind == Handle::Kind::Base)
        painter.drawRect(QRectF(pixel - QPointF(size, size), QSizeF(2 * size, 2 * size)));
    else
        painter.drawEllipse(pixel, size, size);
}

std::string dragHandle(const ModelView& view, const Handle& handle, const QPointF& from, const QPointF& to,
                       bool symmetric)
{
    const Sculptor sculptor(view.body(), handle.part);
    const QPointF moved = view.seen(handle.place.point) + to - from;
    switch (handle.kind) {
    case Handle::Kind::Tip:
        return sculptor.moveTip(tipUnder(view, handle, moved, symmetric));
    case Handle::Kind::Base:
        return sculptor.moveBase(view.placeOn(view.body().parts[handle.part].parent, moved));
    case Handle::Kind::LowStop:
    case Handle::Kind::HighStop:
        return sculptor.setStop(handle.axis, handle.kind == Handle::Kind::HighStop,
                                stopUnder(view, handle, to));
    case Handle::Kind::Axle:
        return sculptor.turnAxis(handle.axis, axleUnder(view, handle, moved));
    case Handle::Kind::Skin:
        break;
    }
    return sculptor.thicken(handle.place.normal, thickening(view, handle, from, to));
}

QString describeHandle(const Handle& handle)
{
    return std::array{handle.part == 0 ? "drag to lengthen it" : "drag to aim and lengthen it",
                      "drag to slide it over its parent",
                      "drag to set how far the joint turns",
                      "drag to set how far the joint turns",
                      "drag to tilt the joint's axle",
                      "drag to thicken it"}[static_cast<int>(handle.kind)];
}

QString describeValues(const ModelView& view, const Handle& handle)
{
    const Part& part = view.body().parts[handle.part];
    const Solid& solid = part.solid;
    const PartPlan& plan = view.plans()[part.plan];
    if (handle.kind == Handle::Kind::Base || handle.kind == Handle::Kind::Axle)
        return {};
    if (handle.kind == Handle::Kind::LowStop || handle.kind == Handle::Kind::HighStop)
        return QString("%1° to %2°")
            .arg(qRound(toDegrees(plan.axes[handle.axis].low)))
            .arg(qRound(toDegrees(plan.axes[handle.axis].high)));
    const QString size =
        solid.shape == Shape::Box
            ? QString("%1 × %2 × %3 m").arg(solid.size.x()).arg(solid.size.y()).arg(solid.size.z())
        : handle.kind == Handle::Kind::Tip && solid.shape != Shape::Sphere
            ? QString("%1 m long").arg(solid.length)
            : QString("%1 m thick").arg(2 * solid.radius);
    return QString("%1, %2 kg").arg(size).arg(part.mass, 0, 'g', 3);
}

} // namespace zoo
