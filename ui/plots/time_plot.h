#pragma once

#include "ui/plots/plot.h"

namespace zoo {

/// A plot against a trial's time. Dragging in it scrubs, and the wheel zooms.
class TimePlot : public Plot {
    Q_OBJECT
public:
    explicit TimePlot(QWidget* parent = nullptr);

    /// It has no cursor until this is called.
    void setTime(double seconds);
    void setSelectedSensor(std::optional<int> sensor);

signals:
    /// With the sensor of the row that was clicked, if it has one.
    void sensorClicked(std::optional<int> sensor);
    void held(bool held);
    void scrubbed(double seconds);

protected:
    /// Keeps any zoom while the duration stays the same. A trial that is longer than `widest` seconds scrolls
    /// with the cursor, since its strides would run together.
    void setDuration(double seconds, double widest = 12);
    double time() const { return m_time.value_or(m_duration); }

    void paintCursor(QCPPainter& painter) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;

    std::vector<std::optional<int>> m_rowSensors; ///< For plots whose rows are at 0, -1, -2 and so on.
    std::optional<int> m_selectedSensor;

private:
    std::optional<double> m_time;
    double m_duration = 0;
    bool m_held = false;
};

} // namespace zoo
