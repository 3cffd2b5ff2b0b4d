#include "ui/plots/path_plot.h"

#include "ui/support/qt_text.h"

namespace zoo {

PathPlot::PathPlot(QWidget* parent) : Plot(parent)
{
    setAccessibleName("Paths from above");
    xAxis->setLabel("forward, x (m)");
    yAxis->setLabel("left, y (m)");
    // Equal scales depend on the size of the axes, which is known only once they are laid out.
    connect(this, &QCustomPlot::afterLayout, this, &PathPlot::fitAxes);
}

void PathPlot::setCast(Cast cast)
{
    constexpr int kMostPoints = 3000;
    m_cast = std::move(cast);
    m_paths.clear();
    for (const Actor& actor : m_cast) {
        const int last = actor.recording->frameCount() - 1;
        const int points = std::clamp(last, 1, kMostPoints);
        QPolygonF& path = m_paths.emplace_back();
        for (int64_t point = 0; point <= points; ++point) {
            const Eigen::Vector3d place =
                actor.recording->trackedPosition(static_cast<int>(point * last / points));
            path << QPointF(place.x(), place.y());
        }
    }
    refresh();
}

void PathPlot::setTime(double seconds)
{
    m_time = seconds;
    cursorMoved();
}

void PathPlot::fitAxes()
{
    if (m_paths.empty() || axisRect()->rect().isEmpty())
        return;
    QRectF bounds;
    for (const QPolygonF& path : m_paths)
        bounds |= path.boundingRect().adjusted(-0.05, -0.05, 0.05, 0.05);
    // Twice, since new tick labels can change the margins, and so the scale.
    for (int pass = 0; pass < 2; ++pass) {
        const QSizeF area = axisRect()->size();
        const double perPixel =
            1.15 * std::max(bounds.width() / area.width(), bounds.height() / area.height());
        xAxis->setRange(bounds.center().x(), perPixel * area.width(), Qt::AlignCenter);
        yAxis->setRange(bounds.center().y(), perPixel * area.height(), Qt::AlignCenter);
        const QSignalBlocker noRecursion(this);
        updateLayout();
    }
}

void PathPlot::paintData(QCPPainter& painter)
{
    std::vector<std::pair<QPen, QString>> key;
    for (int index = static_cast<int>(m_cast.size()) - 1; index >= 0; --index) {
        const Actor& actor = m_cast[index];
        QPolygonF line;
        for (const QPointF& point : m_paths[index])
            line << at(point.x(), point.y());
        const QPen pen =
            dataPen(colourOf(actor), actor.opacity < 1 && onPaper() ? Qt::DashLine : Qt::SolidLine);
        painter.setPen(pen);
        painter.drawPolyline(line);
        painter.setPen(dataPen(pen.color()));
        painter.setBrush(palette().base());
        painter.drawEllipse(line.first(), 3, 3);
        const std::string done =
            describeDisturbance(actor.recording->scenario(), actor.recording->experiment());
        const std::string name = !actor.name.empty() ? actor.name : done.empty() ? "path, from ○" : done;
        key.emplace(key.begin(), pen, toQt(name).left(40));
    }
    paintLegend(painter, key, Qt::AlignTop | Qt::AlignLeft);
}

void PathPlot::paintCursor(QCPPainter& painter)
{
    painter.setPen(Qt::NoPen);
    for (const Actor& actor : m_cast) {
        const Eigen::Vector3d place = actor.recording->trackedPosition(actor.recording->frameAt(m_time));
        painter.setBrush(colourOf(actor));
        painter.drawEllipse(at(place.x(), place.y()), 4, 4);
    }
}

} // namespace zoo
