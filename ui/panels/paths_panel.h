#pragma once

#include "ui/panels/world_editor.h"
#include "ui/plots/path_plot.h"

namespace zoo {

/// The paths of whatever is on the bench. In the block's world, where the two begin can be dragged; in the
/// river's, cells can be painted.
class PathMap : public PathPlot {
    Q_OBJECT
public:
    PathMap(Lab& lab, const WorldEditor& editor, QWidget* parent = nullptr);

protected:
    void paintCursor(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    enum class Handle { Creature, Block };

    void showCast();
    bool canDrag() const { return m_bench.trial() && m_bench.trial()->hasBlock(); }
    bool canPaint() const { return m_bench.trial() && m_bench.scenario().start.terrain; }
    std::optional<Handle> handleAt(const QPointF& point) const;

    void paintStroke(const QPointF& from);

    const WorldEditor& m_editor;
    std::optional<Start> m_painting; ///< While the button is down.
    Bench& m_bench;
    Playback& m_playback;
    std::optional<Handle> m_held;
    QPointF m_pointer; ///< m
};

/// That map, with the paper's trials for the block, and the editor for the river.
class PathsPanel : public QWidget {
    Q_OBJECT
public:
    PathsPanel(Lab& lab, const QList<QAction*>& actions, QWidget* parent = nullptr);
};

} // namespace zoo
