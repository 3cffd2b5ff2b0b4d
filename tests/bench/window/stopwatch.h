#pragma once

#include "ui/main_window.h"
#include "ui/support/application.h"
#include "ui/view/scene_view.h"

#include <QTemporaryDir>

namespace zoo {

/// While it lasts, the window keeps its settings and runs in a temporary folder.
struct TemporaryHome : QTemporaryDir {
    TemporaryHome()
    {
        qputenv("XDG_DATA_HOME", path().toUtf8());
        qputenv("XDG_CONFIG_HOME", path().toUtf8());
    }
};

/// Watches the window's frames, and the longest that its event loop goes unanswered.
class Stopwatch {
public:
    explicit Stopwatch(MainWindow& window) : m_view(*window.findChild<SceneView*>()) {}

    struct Lap {
        double seconds;
        double framesPerSecond;
        qint64 longestStall; ///< ms
    };

    /// `start` is called first, and counts towards the stall.
    Lap until(const std::function<bool()>& done, const std::function<void()>& start = [] {}) const
    {
        QEventLoop loop;
        QElapsedTimer total;
        QElapsedTimer sinceBeat;
        QTimer heartbeat;
        int frames = 0;
        qint64 stall = 0;
        QObject::connect(&m_view, &SceneView::pictureShown, &loop, [&] { ++frames; });
        QObject::connect(&heartbeat, &QTimer::timeout, [&] {
            stall = std::max(stall, sinceBeat.restart());
            if (done())
                loop.quit();
        });
        total.start();
        sinceBeat.start();
        start();
        heartbeat.start(4);
        loop.exec();
        const double seconds = 1e-9 * total.nsecsElapsed();
        return {seconds, frames / seconds, stall};
    }

    Lap wait(int seconds) const
    {
        const QDeadlineTimer end(1000 * seconds);
        return until([&] { return end.hasExpired(); });
    }

    /// Until the bench's newest cast is on the screen.
    Lap untilShown(const Bench& bench) const
    {
        const auto before = m_view.shot().cast;
        return until([&] {
            const Cast& shown = m_view.shot().cast;
            return !shown.empty() && shown[0].recording == bench.cast()[0].recording &&
                   (before.empty() || shown[0].recording != before[0].recording);
        });
    }

private:
    SceneView& m_view;
};

} // namespace zoo
