#pragma once

#include "ui/plots/path_plot.h"
#include "ui/state/bench.h"

namespace zoo {

/// The paths of whatever is on the bench. The axes take in `bounds`, or else the paths.
class PathMap : public PathPlot {
    Q_OBJECT
public:
    explicit PathMap(Bench& bench, const std::optional<QRectF>& bounds = {}) : m_bench(bench)
    {
        connect(&bench, &Bench::momentChanged, this, &PathPlot::setTime);
        connect(&bench, &Bench::castChanged, this, [this, bounds] {
            const std::vector<TracedPath> paths = tracePaths(m_bench.cast());
            setPaths(paths, bounds.value_or(boundsOf(paths)));
        });
    }

protected:
    /// m
    QPointF placeOf(const QMouseEvent& event) const
    {
        return {xAxis->pixelToCoord(event.position().x()), yAxis->pixelToCoord(event.position().y())};
    }

    Bench& m_bench;
};

} // namespace zoo
