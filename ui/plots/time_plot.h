#pragma once

#include "ui/plots/plot.h"

namespace zoo {

class Playback;

/// A plot against a trial's time. Dragging in it scrubs, and the wheel zooms.
class TimePlot : public Plot {
    Q_OBJECT
public:
    explicit TimePlot(QWidget* parent = nullptr);

    /// Shows the playback's cursor, and lets the mouse move it.
    void follow(Playback& playback);

signals:
    /// For plots whose rows are at 0, -1, -2 and so on.
    void rowClicked(int row);

protected:
    /// Keeps any zoom while the duration stays the same.
    void setDuration(double seconds);

    void paintCursor(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

private:
    Playback* m_playback = nullptr;
    double m_duration = 0;
    std::optional<bool> m_playingBeforeScrub;
};

} // namespace zoo
