#include "ui/plots/time_plot.h"

namespace zoo {

namespace {

class SecondsTicker : public QCPAxisTicker {
public:
    explicit SecondsTicker(const QCPAxis& axis) : m_axis(axis) {}

protected:
    QString getTickLabel(double tick, const QLocale& locale, QChar format, int precision) override
    {
        return QCPAxisTicker::getTickLabel(tick, locale, format, precision) +
               (m_axis.label().isEmpty() ? " s" : "");
    }

private:
    const QCPAxis& m_axis;
};

} // namespace

TimePlot::TimePlot(QWidget* parent) : Plot(parent)
{
    xAxis->setLabel("time (s)");
    xAxis->setTicker(QSharedPointer<SecondsTicker>::create(*xAxis));
    connect(this, &QCustomPlot::beforeReplot, this, [this] {
        if (onPaper())
            return;
        xAxis->setLabel({}); // On screen the ticks carry the unit, which saves a line.
        xAxis->ticker()->setTickCount(std::clamp(axisRect()->width() / (4 * fontMetrics().height()), 2, 8));
    });
    xAxis->ticker()->setTickCount(8);
}

void TimePlot::setTime(double seconds)
{
    m_time = seconds;
    // It scrolls by thirds, since each move costs a whole redrawing.
    const QCPRange shown = xAxis->range();
    if (!m_held && (seconds < shown.lower || seconds > shown.upper - shown.size() / 3)) {
        const QCPRange moved = (shown + (seconds - shown.size() / 3 - shown.lower)).bounded(0, m_duration);
        if (std::abs(moved.lower - shown.lower) > 1e-9) {
            xAxis->setRange(moved);
            refresh();
        }
    }
    cursorMoved();
}

void TimePlot::setSelectedSensor(std::optional<int> sensor)
{
    m_selectedSensor = sensor;
    refresh();
}

void TimePlot::setDuration(double seconds, double widest)
{
    if (std::exchange(m_duration, seconds) != seconds)
        xAxis->setRange(0, onPaper() || seconds <= widest ? seconds : widest / 2);
}

void TimePlot::paintCursor(QCPPainter& painter)
{
    if (m_time)
        painter.fillRect(QRectF(xAxis->coordToPixel(*m_time) - weight(), 0, 2 * weight(), height()),
                         accent());
}

void TimePlot::mousePressEvent(QMouseEvent* event)
{
    const int row = qRound(-yAxis->pixelToCoord(event->position().y()));
    if (!m_rowSensors.empty())
        emit sensorClicked(row >= 0 && row < std::ssize(m_rowSensors) ? m_rowSensors[row] : std::nullopt);
    if (m_time && !m_held && event->position().x() >= axisRect()->left() - 4) {
        m_held = true;
        emit held(true);
        mouseMoveEvent(event);
    }
}

void TimePlot::mouseMoveEvent(QMouseEvent* event)
{
    if (m_held)
        emit scrubbed(xAxis->pixelToCoord(event->position().x()));
}

void TimePlot::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (std::exchange(m_held, false))
        emit held(false);
}

void TimePlot::wheelEvent(QWheelEvent* event)
{
    if (!(event->modifiers() & Qt::ControlModifier) || !m_time)
        return event->ignore(); // It scrolls the rows.
    const double span = std::max(xAxis->range().size() * std::pow(0.8, event->angleDelta().y() / 120.0), 0.2);
    xAxis->scaleRange(span / xAxis->range().size(), *m_time);
    xAxis->setRange(xAxis->range().bounded(0, m_duration));
    refresh();
}

} // namespace zoo
