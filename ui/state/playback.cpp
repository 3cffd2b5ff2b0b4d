#include "ui/state/playback.h"

#include <cmath>

namespace zoo {

Playback::Playback(QObject* parent) : QObject(parent)
{
    m_timer.setTimerType(Qt::PreciseTimer);
    setFrameRate(60);
    connect(&m_timer, &QTimer::timeout, this, &Playback::tick);
}

void Playback::setSpan(double duration, double recorded, double step)
{
    m_duration = duration;
    m_recorded = recorded;
    m_step = step;
    m_time = std::min(m_time, m_recorded);
}

void Playback::setPlaying(bool playing)
{
    if (playing == isPlaying())
        return;
    m_sinceTick.start();
    if (playing)
        m_timer.start();
    else
        m_timer.stop();
    emit playingChanged(playing);
}

void Playback::setSpeed(double speed)
{
    m_speed = speed;
    emit speedChanged(speed);
}

void Playback::setFrameRate(int framesPerSecond)
{
    m_timer.setInterval(1000 / framesPerSecond);
}

void Playback::seek(double time)
{
    m_time = std::clamp(time, 0.0, m_recorded);
    emit timeChanged(m_time);
}

void Playback::stepBy(int steps)
{
    setPlaying(false);
    seek((std::round(m_time / m_step) + steps) * m_step);
}

void Playback::tick()
{
    const double elapsed = 1e-3 * m_sinceTick.restart();
    if (m_time < m_duration) {
        seek(m_time + elapsed * m_speed);
    } else {
        seek(0);
        emit looped();
    }
}

} // namespace zoo
