#include "ui/plots/path_plot.h"

#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {

std::vector<TracedPath> tracePaths(const Cast& cast)
{
    constexpr int kMostPoints = 2000;
    std::vector<TracedPath> paths;
    for (const Actor& actor : cast) {
        const Recording& trial = *actor.recording;
        const int last = trial.frameCount() - 1;
        const auto trace = [&](const std::function<Eigen::Vector3d(int frame)>& placeAt) {
            QPolygonF line;
            for (int64_t point = 0, points = std::clamp(last, 1, kMostPoints); point <= points; ++point) {
                const Eigen::Vector3d place = placeAt(static_cast<int>(point * last / points));
                line << QPointF(place.x(), place.y());
            }
            return line;
        };
        const std::string done = describeInterventions(trial.scenario().interventions, trial.experiment());
        const bool alone = actor.role == Actor::Role::Subject;
        const QString name = toQt(!actor.name.empty() || !alone ? actor.name
                                  : done.empty()                ? "creature"
                                                                : done)
                                 .left(40);
        const bool ghost = actor.opacity < 1;
        paths.push_back({trace([&](int frame) { return trial.trackedPosition(frame); }), last * trial.step(),
                         name, actor.tint, ghost, false,
                         paths.empty() && !actor.lane ? taskUi(trial).groundOf(trial) : std::nullopt,
                         !alone});
        if (trial.hasBlock())
            paths.push_back({trace([&](int frame) {
                                 return trial.linkPose(frame, trial.blockLink()).translation().eval();
                             }),
                             last * trial.step(), alone && !ghost ? "block" : "",
                             actor.tint.value_or(kBlockColour), ghost, true, std::nullopt, !alone});
    }
    return paths;
}

QRectF boundsOf(const std::vector<TracedPath>& paths)
{
    QRectF bounds;
    for (const TracedPath& path : paths)
        bounds |= path.points.boundingRect().adjusted(-0.05, -0.05, 0.05, 0.05);
    if (!paths.empty() && paths.front().ground)
        bounds |= paths.front().ground->bounds;
    return bounds;
}

PathPlot::PathPlot(QWidget* parent) : Plot(parent)
{
    setAccessibleName("Paths from above");
    xAxis->setLabel("x (m)");
    yAxis->setLabel("y (m)");
    // Equal scales depend on the size of the axes, which is known only once they are laid out.
    connect(this, &QCustomPlot::afterLayout, this, &PathPlot::fitAxes);
}

void PathPlot::setPaths(std::vector<TracedPath> paths, const QRectF& bounds, bool withKey)
{
    m_paths = std::move(paths);
    m_bounds = bounds;
    m_withKey = withKey;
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
    // Twice, since new tick labels can change the margins, and so the scale.
    for (int pass = 0; pass < 2; ++pass) {
        const QSizeF area = axisRect()->size();
        const double perPixel =
            1.1 * std::max(m_bounds.width() / area.width(), m_bounds.height() / area.height());
        xAxis->setRange(m_bounds.center().x(), perPixel * area.width(), Qt::AlignCenter);
        yAxis->setRange(m_bounds.center().y(), perPixel * area.height(), Qt::AlignCenter);
        const QSignalBlocker noRecursion(this);
        updateLayout();
    }
}

void PathPlot::paintData(QCPPainter& painter)
{
    if (std::ranges::any_of(m_paths, &TracedPath::block)) {
        // Cut to the axes, since SVG does not clip.
        const QRectF walls =
            QRectF(at(Block::kLowWall, Block::kHighWall), at(Block::kHighWall, Block::kLowWall)) &
            axisRect()->rect();
        painter.fillRect(walls, withAlpha(faintInk(), 0.08));
    }
    const std::optional<Ground> ground = m_paths.empty() ? std::nullopt : m_paths.front().ground;
    if (ground)
        ground->paint(painter, *this);
    std::vector<std::pair<QPen, QString>> key;
    for (size_t index = m_paths.size(); index-- > 0;) { // The subject goes on top.
        const TracedPath* path = &m_paths[index];
        QPen pen = dataPen(colourOf(*path), path->ghost && onPaper() ? Qt::DashLine : Qt::SolidLine);
        pen.setWidthF(m_withKey ? pen.widthF() : 0.8);
        painter.setPen(pen);
        if (onPaper() || !path->unfolds)
            painter.drawPolyline(lineOf(*path, path->points.size()));
        painter.setPen(dataPen(pen.color()));
        painter.setBrush(palette().base());
        paintMarker(painter, path->points.first(), path->block, 3.5);
        if (!path->name.isEmpty())
            key.emplace(key.begin(), pen, path->name);
    }
    if (ground && onPaper())
        key.insert(key.end(), ground->key.begin(), ground->key.end());
    if (m_withKey && (!ground || key.size() > 1))
        paintLegend(painter, key);
}

void PathPlot::paintCursor(QCPPainter& painter)
{
    for (const TracedPath& path : m_paths) {
        const double share = path.seconds > 0 ? std::min(1.0, m_time / path.seconds) : 0;
        const int reached = qRound(share * (path.points.size() - 1));
        painter.setPen(dataPen(colourOf(path)));
        if (path.unfolds)
            painter.drawPolyline(lineOf(path, reached + 1));
        painter.setPen(Qt::NoPen);
        painter.setBrush(colourOf(path));
        paintMarker(painter, path.points[reached], path.block, 4);
    }
}

QPolygonF PathPlot::lineOf(const TracedPath& path, qsizetype points) const
{
    QPolygonF line;
    for (const QPointF& point : path.points.first(points))
        line << at(point.x(), point.y());
    return line;
}

void PathPlot::paintMarker(QCPPainter& painter, const QPointF& place, bool block, double radius) const
{
    const QRectF box(at(place.x(), place.y()) - QPointF(radius, radius), QSizeF(2 * radius, 2 * radius));
    if (block)
        painter.drawRect(box);
    else
        painter.drawEllipse(box);
}

} // namespace zoo
