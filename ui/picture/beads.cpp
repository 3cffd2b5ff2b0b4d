#include "ui/picture/beads.h"

#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {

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
    std::vector<BeadPlace> beads;
    for (const Sensor& sensor : actor.recording->body().sensors) {
        const Eigen::Vector3d seen =
            camera.project(actor.sensorPosition(sensor), {size.width(), size.height()});
        const QPointF anchor =
            seen.z() > 0 ? QPointF(seen.x(), seen.y()) : QPointF(-size.width(), 0); // Behind us.
        // Beads at one spot start a little apart, so that they know which way to part.
        beads.push_back({anchor, anchor + 0.01 * QPointF(std::cos(beads.size()), std::sin(beads.size()))});
    }
    const double room = 2 * radius + 3;
    for (size_t round = 0; round < std::min<size_t>(24, 1 + 2000 / (beads.size() + 1)); ++round) {
        for (size_t i = 0; i < beads.size(); ++i) {
            for (size_t j = 0; j < i; ++j) {
                const QPointF apart = beads[i].centre - beads[j].centre;
                const double distance = std::sqrt(QPointF::dotProduct(apart, apart));
                if (distance < room && distance > 0) {
                    beads[i].centre += apart * (room / distance - 1) / 2;
                    beads[j].centre -= apart * (room / distance - 1) / 2;
                }
            }
        }
    }
    return beads;
}

} // namespace zoo
