#pragma once

#include "ui/picture/task_ui.h"
#include "ui/plots/plot.h"

namespace zoo {

/// Where a creature's tracked part, or its block, went. Much smaller than the recording.
struct TracedPath {
    QPolygonF points; ///< m, evenly spaced in time.
    double seconds = 0;
    QString name;
    std::optional<Colour> tint;
    bool ghost = false;
    bool block = false;
    std::optional<Ground> ground;
    bool unfolds = false; ///< On screen it is drawn only up to the cursor, so as to give no result away.
};

std::vector<TracedPath> tracePaths(const Cast& cast);
QRectF boundsOf(const std::vector<TracedPath>& paths);

/// Paths seen from above, on equal axes.
class PathPlot : public Plot {
    Q_OBJECT
public:
    explicit PathPlot(QWidget* parent = nullptr);

    /// The axes take in `bounds`, in m.
    void setPaths(std::vector<TracedPath> paths, const QRectF& bounds, bool withKey = true);
    void setTime(double seconds);

protected:
    void paintData(QCPPainter& painter) override;
    void paintCursor(QCPPainter& painter) override;
    /// A square for a block, and a circle for a creature.
    void paintMarker(QCPPainter& painter, const QPointF& place, bool block, double radius) const;

private:
    void fitAxes();
    QPolygonF lineOf(const TracedPath& path, qsizetype points) const;
    QColor colourOf(const TracedPath& path) const { return path.tint ? QColor(*path.tint) : ink(); }

    std::vector<TracedPath> m_paths;
    QRectF m_bounds;
    bool m_withKey = true;
    double m_time = 0;
};

} // namespace zoo
