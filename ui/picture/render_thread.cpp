#include "ui/picture/render_thread.h"

namespace zoo {

QImage renderImage(Renderer& renderer, const Shot& shot, const QSize& pixels)
{
    QImage image(pixels.expandedTo({1, 1}), QImage::Format_RGB32);
    if (image.isNull())
        throw std::bad_alloc();
    renderer.render(shot, image.width(), image.height(), reinterpret_cast<uint32_t*>(image.bits()));
    return image;
}

RenderThread::RenderThread(QObject* parent) : QObject(parent)
{
    m_thread.setObjectName("render");
    m_inbox.moveToThread(&m_thread);
    m_thread.start();
    post([this] {
        m_renderer = std::make_unique<Renderer>(Renderer::Quality::Live);
        QMetaObject::invokeMethod(this,
                                  [this, software = m_renderer->isSoftware()] { emit started(software); });
    });
}

RenderThread::~RenderThread()
{
    post([this] {
        m_renderer.reset();
        m_thread.quit();
    });
    m_thread.wait();
}

void RenderThread::request(const Shot& shot, const QSize& pixels, QObject* receiver,
                           std::function<void(const QImage&)> done)
{
    post([this, shot, pixels, receiver = QPointer(receiver), done = std::move(done)] {
        if (!m_renderer)
            return;
        QMetaObject::invokeMethod(this, [receiver, done, image = renderImage(*m_renderer, shot, pixels)] {
            if (receiver)
                done(image);
        });
    });
}

void RenderThread::post(std::function<void()> work)
{
    QMetaObject::invokeMethod(&m_inbox, [this, work = std::move(work)] {
        try {
            work();
        } catch (const std::exception& error) {
            QMetaObject::invokeMethod(this,
                                      [this, message = QString(error.what())] { emit failed(message); });
        }
    });
}

} // namespace zoo
