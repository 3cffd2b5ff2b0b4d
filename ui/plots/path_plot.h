#pragma once

#include "render/shot.h"
#include "ui/plots/plot.h"

namespace zoo {

/// The paths of a cast's tracked parts, seen from above, on equal axes.
class PathPlot : public Plot {
    Q_OBJECT
public:
    explicit PathPlot(QWidget* parent = nullptr);

    void setCast(Cast cast);
    void setTime(double seconds);

protected:
    void paintData(QCPPainter& painter) override;
    void paintCursor(QCPPainter& painter) override;

private:
    void fitAxes();
    QColor colourOf(const Actor& actor) const { return actor.tint ? QColor(*actor.tint) : ink(); }

    Cast m_cast;
    std::vector<QPolygonF> m_paths; ///< m
    double m_time = 0;
};

} // namespace zoo
