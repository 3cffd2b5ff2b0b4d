#include "ui/picture/beads.h"

#include "ui/picture/labels.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include <numeric>

namespace zoo {

namespace {

/// Pixels. From the furthest left to the furthest right that its parts reach in any stride, were it where it
/// is now.
Eigen::AlignedBox1d sweptWidth(const Actor& actor, const Camera& camera, const Eigen::Vector2d& area)
{
    const Recording& trial = *actor.recording;
    const int parts = static_cast<int>(trial.body().parts.size());
    const int samples = std::clamp(1000 / parts, 2, 47);
    const Eigen::Vector3d centre = actor.steadyCentre();
    const Eigen::Isometry3d toEye = camera.worldToEye();
    const double focalLength = area.y() / 2 / std::tan(camera.viewpoint.fieldOfView / 2);
    Eigen::AlignedBox1d swept;
    for (int sample = 0; sample < samples; ++sample) {
        const double time = std::min(10.0, trial.recordedTime()) * sample / (samples - 1);
        const Eigen::Vector3d shift =
            centre - trial.centreOfMass(trial.frameAt(time)).cwiseProduct(Eigen::Vector3d(1, 1, 0));
        for (int part = 0; part < parts; ++part) {
            const Eigen::Vector3d seen = toEye * (trial.partPoseAt(time, part).translation() + shift);
            for (const double side : {-1, 1})
                swept.extend(Eigen::Matrix<double, 1, 1>(
                    area.x() / 2 + focalLength *
                                       (seen.x() + side * trial.body().parts[part].solid.boundingRadius()) /
                                       std::max(1e-3, -seen.z())));
        }
    }
    return swept;
}

} // namespace

BeadLook beadLook(const Recording& trial, int frame, int sensor, std::optional<int> selected)
{
    return {sensor, toQt(trial.body().sensors[sensor].name), trial.inputs()(frame, sensor),
            trial.isCut(frame, sensor), selected == sensor};
}

void paintBead(QPainter& painter, const QPointF& centre, double radius, const BeadLook& look)
{
    const QColor own(seriesColour(look.sensor));
    const QColor wound(kCutColour);
    const double glow = look.cut ? 0 : std::clamp((look.signal + 1) / 2, 0.0, 1.0);
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.translate(centre);

    QRadialGradient halo(0, 0, radius * (1.2 + 0.7 * glow));
    halo.setColorAt(0.5, withAlpha(own, 0.85 * glow));
    halo.setColorAt(1, withAlpha(own, 0));
    painter.setPen(Qt::NoPen);
    painter.setBrush(halo);
    painter.drawEllipse(QPointF(), 2 * radius, 2 * radius);
    if (look.selected) {
        painter.setPen(QPen(QColor(0x1d232b), 1.2));
        painter.setBrush(QColor(kSelectionColour));
        painter.drawEllipse(QPointF(), radius + 4, radius + 4);
    }

    const QColor fill = look.cut ? QColor(0x1d232b) : mixed(Qt::white, own, 0.08 + 0.8 * glow);
    painter.setPen(QPen(look.cut ? wound : own, 2));
    painter.setBrush(fill);
    painter.drawEllipse(QPointF(), radius, radius);
    if (look.cut) {
        const double arm = 1.1 * radius;
        painter.setPen(QPen(wound, 2.6, Qt::SolidLine, Qt::RoundCap));
        painter.drawLine(QPointF(-arm, -arm), QPointF(arm, arm));
        painter.drawLine(QPointF(-arm, arm), QPointF(arm, -arm));
    }

    QFont font = painter.font();
    font.setPixelSize(std::max(1, qRound(radius * (look.name.size() > 2 ? 0.75 : 1))));
    font.setBold(true);
    painter.setFont(font);
    painter.setPen(qGray(fill.rgb()) < 135 ? QColor(Qt::white) : QColor(0x1d232b));
    painter.drawText(QRectF(-2 * radius, -radius, 4 * radius, 2 * radius), Qt::AlignCenter, look.name);
    painter.restore();
}

QString describeSensor(const Sensor& sensor)
{
    return toQt(sensor.name + ": " + sensor.description);
}

std::vector<BeadPlace> placeBeads(const Actor& actor, const Camera& camera, const QSizeF& size, double radius)
{
    const Body& body = actor.recording->body();
    const Eigen::Vector2d area(size.width(), size.height());
    std::vector<BeadPlace> beads;
    std::vector<Eigen::Vector3d> atRest; // Right, up and nearer, as it stood at the start.
    for (const Sensor& sensor : body.sensors) {
        const Eigen::Vector3d seen = camera.project(actor.sensorPosition(sensor), area);
        beads.push_back(
            {seen.z() > 0 ? QPointF(seen.x(), seen.y()) : QPointF(-size.width(), 0)}); // Behind us.
        atRest.emplace_back(camera.axes().transpose() *
                            actor.recording->scenario().start.placement().linear() *
                            body.restPosition(sensor));
    }
    std::vector<int> order(beads.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, {}, [&](int sensor) { return atRest[sensor].x(); });

    const double pitch = 2.6 * radius;
    const int rows = std::max(1, static_cast<int>(0.62 * size.height() / pitch));
    const Eigen::AlignedBox1d swept = sweptWidth(actor, camera, area);
    const size_t half = order.size() / 2;
    for (const double side : {-1, 1}) {
        const std::span<int> column =
            side < 0 ? std::span(order).first(half) : std::span(order).subspan(half);
        std::ranges::stable_sort(column, std::greater(), [&](int sensor) { return atRest[sensor].y(); });
        const int files = std::max(1, (static_cast<int>(column.size()) + rows - 1) / rows);
        const double height =
            pitch * ((std::ssize(column) + files - 1) / files - 1); // NOLINT(bugprone-integer-division)
        const double margin = std::min((files - 0.2) * pitch, size.width() / 2);
        const double x = std::clamp((side < 0 ? swept.min() : swept.max())[0] + side * 1.8 * radius, margin,
                                    size.width() - margin);
        const double top = std::max(0.2 * size.height(),
                                    std::min(steadyOutline(actor, camera, size).center().y() - height / 2,
                                             0.88 * size.height() - height));
        for (int place = 0; place < std::ssize(column); ++place) {
            const int row = place / files;
            beads[column[place]].centre = {x + side * pitch * (place % files), top + pitch * row};
        }
    }
    return beads;
}

void paintLeader(QPainter& painter, const BeadPlace& place, const BeadLook& look)
{
    const QColor colour(look.cut ? kCutColour : seriesColour(look.sensor));
    const double weight = lineWeight(painter.font());
    const bool stressed = look.selected || look.cut;
    painter.setPen(QPen(withAlpha(colour, stressed ? 1 : 0.5), (stressed ? 1.6 : 1) * weight));
    painter.drawLine(place.anchor, place.centre);
    painter.setPen(QPen(Qt::white, weight));
    painter.setBrush(colour);
    painter.drawEllipse(place.anchor, 3 * weight, 3 * weight);
}

} // namespace zoo
