#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QTimer>

namespace zoo {

/// The one time cursor. It only picks moments of recordings, so nothing that is simulated depends on it.
class Playback : public QObject {
    Q_OBJECT
public:
    explicit Playback(QObject* parent = nullptr);

    double time() const { return m_time; } ///< s
    double duration() const { return m_duration; }
    double speed() const { return m_speed; }
    bool isPlaying() const { return m_timer.isActive(); }

    /// What there is to play. The cursor waits at `recorded` until more arrives.
    void setSpan(double duration, double recorded, double step);
    void setPlaying(bool playing);
    /// Pauses while the cursor is held, and then goes on as before.
    void hold(bool held) { setPlaying(std::exchange(m_wasPlaying, isPlaying()) && !held); }
    void setSpeed(double speed);
    void setFrameRate(int framesPerSecond);
    void seek(double time);
    /// Pauses, and moves by whole steps of the simulation.
    void stepBy(int steps);

signals:
    void timeChanged(double time);
    void playingChanged(bool playing);
    void speedChanged(double speed);
    /// The replay has ended, and is beginning again.
    void looped();

private:
    void tick();

    QTimer m_timer;
    QElapsedTimer m_sinceTick;
    double m_time = 0;
    double m_duration = 0;
    double m_recorded = 0;
    double m_step = 1;
    double m_speed = 1;
    bool m_wasPlaying = false;
};

} // namespace zoo
