#include "ui/export/film_marks.h"

#include "ui/picture/annotations.h"
#include "ui/picture/beads.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {

void paintCuts(QPainter& painter, const Shot& shot, const QSize& size)
{
    const Actor& first = shot.cast.front();
    const double radius = 0.9 * painter.font().pixelSize();
    const std::vector<BeadPlace> beads = placeBeads(first, shot.camera, size, radius);
    for (int sensor = 0; sensor < std::ssize(beads); ++sensor) {
        if (const BeadLook look = beadLook(*first.recording, first.frame(), sensor, std::nullopt); look.cut) {
            paintLeader(painter, beads[sensor], look);
            paintBead(painter, beads[sensor].centre, radius, look);
        }
    }
}

void paintScores(QPainter& painter, const QPolygonF& scores, int generation, const Shot& shot,
                 const QSize& size)
{
    const double line = painter.fontMetrics().height();
    const QRectF panel(size.width() - 11.6 * line, size.height() - 8.4 * line, 11 * line, 6.4 * line);
    const QRectF axes = panel.adjusted(0.6 * line, 1.7 * line, -0.6 * line, -1.3 * line);
    const Settings& settings = shot.cast.front().recording->experiment().settings;
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(shot.scenery.sky, 0.8));
    painter.drawRoundedRect(panel, 5, 5);
    painter.setPen(inkOn(shot.scenery));
    painter.drawText(panel.adjusted(0, 0.2 * line, 0, 0), Qt::AlignHCenter,
                     toQt(settings.describeTypical(scores[generation].y())));
    painter.drawText(panel.adjusted(0, 0, 0, -0.15 * line), Qt::AlignHCenter | Qt::AlignBottom,
                     toQt(settings.searchUnit()) + "s →");
    painter.drawPolyline(QPolygonF({axes.topLeft(), axes.bottomLeft(), axes.bottomRight()}));
    const QPolygonF told = QTransform::fromTranslate(axes.left(), axes.bottom())
                               .scale(axes.width() / scores.back().x(),
                                      -axes.height() / std::max(1e-9, scores.boundingRect().bottom()))
                               .map(QPolygonF(scores.first(generation + 1)));
    painter.setPen(QPen(QColor(kRecordColour), line / 8));
    painter.drawPolyline(told);
    painter.setBrush(QColor(kRecordColour));
    painter.drawEllipse(told.back(), line / 6, line / 6);
}

} // namespace zoo
