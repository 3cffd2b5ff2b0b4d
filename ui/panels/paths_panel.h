#pragma once

#include "ui/actions/actions.h"
#include "ui/plots/path_plot.h"

namespace zoo {

/// The paths of whatever is on the bench. In the block's world, where the two begin can be dragged.
class PathMap : public PathPlot {
    Q_OBJECT
public:
    explicit PathMap(Lab& lab, QWidget* parent = nullptr);

protected:
    void paintCursor(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Handle { Creature, Block };

    void showCast();
    bool canDrag() const { return m_bench.trial() && m_bench.trial()->hasBlock(); }
    std::optional<Handle> handleAt(const QPointF& point) const;

    Bench& m_bench;
    Playback& m_playback;
    std::optional<Handle> m_held;
    QPointF m_pointer; ///< m
};

/// That map, and for the block the paper's trials.
class PathsPanel : public QWidget {
    Q_OBJECT
public:
    PathsPanel(Lab& lab, const BenchActions& actions, QAction* pathGrid, QWidget* parent = nullptr);
};

} // namespace zoo
