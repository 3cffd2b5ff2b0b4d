#include "ui/plots/time_plot.h"

#include "ui/state/playback.h"

namespace zoo {

TimePlot::TimePlot(QWidget* parent) : Plot(parent)
{
    xAxis->setLabel("time (s)");
    connect(this, &QCustomPlot::beforeReplot, this, [this] {
        if (!onPaper())
            xAxis->ticker()->setTickCount(
                std::clamp(axisRect()->width() / (4 * fontMetrics().height()), 2, 8));
    });
    xAxis->ticker()->setTickCount(8);
}

void TimePlot::follow(Playback& playback)
{
    m_playback = &playback;
    setToolTip("Drag to move through time. Ctrl+scroll to zoom.");
    connect(&playback, &Playback::timeChanged, this, [this](double time) {
        if (const QCPRange shown = xAxis->range(); !shown.contains(time) && !m_playingBeforeScrub) {
            xAxis->setRange(QCPRange(time, time + shown.size()).bounded(0, m_duration)); // Turn the page.
            refresh();
        }
        cursorMoved();
    });
}

void TimePlot::setDuration(double seconds)
{
    if (std::exchange(m_duration, seconds) != seconds)
        xAxis->setRange(0, seconds);
}

void TimePlot::paintCursor(QCPPainter& painter)
{
    if (m_playback)
        painter.fillRect(
            QRectF(xAxis->coordToPixel(m_playback->time()) - weight(), 0, 2 * weight(), height()), accent());
}

void TimePlot::mousePressEvent(QMouseEvent* event)
{
    emit rowClicked(qRound(-yAxis->pixelToCoord(event->position().y())));
    if (m_playback && !m_playingBeforeScrub && event->position().x() >= axisRect()->left() - 4) {
        m_playingBeforeScrub = m_playback->isPlaying();
        m_playback->setPlaying(false);
        mouseMoveEvent(event);
    }
}

void TimePlot::mouseMoveEvent(QMouseEvent* event)
{
    if (m_playingBeforeScrub)
        m_playback->seek(xAxis->pixelToCoord(event->position().x()));
}

void TimePlot::mouseReleaseEvent(QMouseEvent* /*event*/)
{
    if (const std::optional<bool> playing = std::exchange(m_playingBeforeScrub, std::nullopt))
        m_playback->setPlaying(*playing);
}

void TimePlot::wheelEvent(QWheelEvent* event)
{
    if (!(event->modifiers() & Qt::ControlModifier) || !m_playback)
        return event->ignore(); // It scrolls the rows.
    const double span = std::max(xAxis->range().size() * std::pow(0.8, event->angleDelta().y() / 120.0), 0.2);
    xAxis->scaleRange(span / xAxis->range().size(), m_playback->time());
    xAxis->setRange(xAxis->range().bounded(0, m_duration));
    refresh();
}

} // namespace zoo
