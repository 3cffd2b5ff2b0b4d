#include "tests/ui/driver.h"

#include <QAbstractSpinBox>
#include <QScreen>
#include <QSettings>
#include <QTabBar>
#include <QToolButton>

namespace zoo::testing {
namespace {

QPoint inWindow(const QWidget& widget, const QPointF& point)
{
    return widget.mapTo(widget.window(), point).toPoint();
}

} // namespace

Driver::Driver(const QString& file)
{
    qputenv("XDG_DATA_HOME", m_scratch.path("data").toUtf8());
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, m_scratch.path("config"));
    relaunch(file);
}

Driver::~Driver() = default;

void Driver::relaunch(const QString& file)
{
    if (m_window)
        m_window->close();
    m_window = nullptr;
    m_window = std::make_unique<MainWindow>(file);
    m_window->show();
    m_window->activateWindow();
    if (!QTest::qWaitForWindowActive(m_window.get()) || !settle())
        throw std::runtime_error("the window never showed a creature");
}

void Driver::click(const QWidget& widget, const QPointF& point)
{
    QTest::mouseClick(widget.window()->windowHandle(), Qt::LeftButton, {}, inWindow(widget, point));
}

void Driver::click(const QWidget& widget)
{
    click(widget, widget.rect().center());
}

void Driver::drag(const QWidget& widget, const QPointF& from, const QPointF& to)
{
    QWindow* window = widget.window()->windowHandle();
    QTest::mousePress(window, Qt::LeftButton, {}, inWindow(widget, from));
    QTest::mouseMove(window, inWindow(widget, to));
    QTest::mouseRelease(window, Qt::LeftButton, {}, inWindow(widget, to));
}

void Driver::hover(const QWidget& widget, const QPointF& point)
{
    QTest::mouseMove(widget.window()->windowHandle(), inWindow(widget, point));
}

void Driver::clickButton(const QString& name) const
{
    for (const QToolButton* button : m_window->findChildren<QToolButton*>())
        if (button->defaultAction() && button->defaultAction()->objectName() == name &&
            !button->visibleRegion().isEmpty())
            return click(*button);
    throw std::runtime_error("no button shows " + name.toStdString());
}

void Driver::clickTab(const QString& title) const
{
    for (const QTabBar* bar : m_window->findChildren<QTabBar*>())
        for (int tab = 0; tab < bar->count() && bar->isVisible(); ++tab)
            if (bar->tabText(tab) == title)
                click(*bar, bar->tabRect(tab).center());
    QTest::qWait(300); // The panels slide into place.
}

void Driver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const
{
    QTest::keyClick(m_window->windowHandle(), key, modifiers);
}

void Driver::type(const QString& field, const QString& text) const
{
    auto& box = find<QAbstractSpinBox>(field);
    box.selectAll();
    QTest::keyClicks(&box, text);
}

bool Driver::settle() const
{
    const auto shown = [this] {
        const Cast& cast = view().shot().cast;
        return bench().isSettled() &&
               std::ranges::equal(cast, bench().cast(), {}, &Actor::recording, &Actor::recording) &&
               (lab().playback.isPlaying() || (cast[0].time == lab().playback.time() && view().isStill()));
    };
    return QTest::qWaitFor(shown, kPatience);
}

void Driver::pauseAt(double seconds) const
{
    lab().playback.setPlaying(false);
    lab().playback.seek(seconds);
    if (!settle())
        throw std::runtime_error("the view never caught up");
}

QImage Driver::seen(const QWidget& widget) const
{
    QTest::qWait(80); // Plots redraw on the next turns of the event loop.
    const QRect area(inWindow(widget, {}), widget.size());
    return widget.screen()
        ->grabWindow(widget.window()->winId(), area.x(), area.y(), area.width(), area.height())
        .toImage();
}

int countPixels(const QImage& picture, const QColor& colour, int tolerance)
{
    int count = 0;
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            const QRgb pixel = picture.pixel(x, y);
            count += std::max({std::abs(qRed(pixel) - colour.red()), std::abs(qGreen(pixel) - colour.green()),
                               std::abs(qBlue(pixel) - colour.blue())}) <= tolerance;
        }
    }
    return count;
}

} // namespace zoo::testing
