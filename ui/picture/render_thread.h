#pragma once

#include "render/renderer.h"

#include <QImage>
#include <QPointer>
#include <QThread>

namespace zoo {

/// A shot as a picture, on this thread.
QImage renderImage(Renderer& renderer, const Shot& shot, const QSize& pixels);

/// Draws the window's 3D pictures on a thread of its own, so that a slow frame never holds up a click.
class RenderThread : public QObject {
    Q_OBJECT
public:
    explicit RenderThread(QObject* parent = nullptr);
    ~RenderThread() override;

    /// Calls `done` on this thread, if `receiver` still exists and OpenGL works. Requests are served in
    /// order.
    void request(const Shot& shot, const QSize& pixels, QObject* receiver,
                 std::function<void(const QImage&)> done);

signals:
    /// `software` is true if there is no graphics card.
    void started(bool software);
    void failed(const QString& message);

private:
    /// Runs on the thread, and reports what it throws.
    void post(std::function<void()> work);

    QThread m_thread;
    QObject m_inbox;
    std::unique_ptr<Renderer> m_renderer; ///< Touched only on the thread.
};

} // namespace zoo
