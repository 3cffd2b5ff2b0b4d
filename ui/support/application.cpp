#include "ui/support/application.h"

#include "ui/support/theme.h"

#include <QAbstractButton>
#include <QKeyEvent>
#include <QPointer>
#include <QThreadPool>

#include <clocale>

namespace zoo {

Application::Application(int& argc, char** argv) : QApplication(argc, argv)
{
    std::setlocale(LC_NUMERIC,
                   "C"); // Qt has just adopted the user's, which changes how C libraries read numbers.
    QLocale::setDefault(QLocale::c());
    setOrganizationName("Zoopraxis");
    setApplicationName("Zoopraxis");
    setApplicationVersion(ZOOPRAXIS_VERSION);
    setDesktopFileName("zoopraxis");
    setWindowIcon(themedIcon("zoopraxis"));
    setFont(QFont({font().family(), "Tahoma"}, 9)); // Wine lacks the font that Qt names on Windows.
    // A short job, such as replaying a cut, must never queue behind long ones.
    QThreadPool::globalInstance()->setMaxThreadCount(32);
}

/// Jobs that were called off may still be drawing text, so they must end before Qt's fonts do.
Application::~Application()
{
    QThreadPool::globalInstance()->waitForDone();
}

bool Application::notify(QObject* receiver, QEvent* event)
{
    // Space plays and pauses, except on a button that has been reached by Tab, which it presses. Qt also
    // hands the focus on to a button when the widget that had it is hidden.
    static QPointer<QWidget> tabbedTo;
    if (const int key = event->type() == QEvent::KeyPress ? static_cast<QKeyEvent*>(event)->key() : 0;
        key == Qt::Key_Tab || key == Qt::Key_Backtab) {
        const bool taken = QApplication::notify(receiver, event);
        tabbedTo = focusWidget();
        return taken;
    }
    if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Space &&
        qobject_cast<QAbstractButton*>(receiver) && receiver == tabbedTo) {
        event->accept();
        return true;
    }
    // Text fields would take these, as "end of line" and "erase line", from Evolve and Audit.
    if (event->type() == QEvent::ShortcutOverride) {
        const QKeyCombination keys = static_cast<QKeyEvent*>(event)->keyCombination();
        if (keys == (Qt::CTRL | Qt::Key_E) || keys == (Qt::CTRL | Qt::Key_U))
            return false;
    }
    return QApplication::notify(receiver, event);
}

std::unique_ptr<Application> Application::headless()
{
    static int argc = 1;
    static std::string name = "zoopraxis";
    static std::array<char*, 2> argv = {name.data(), nullptr};
#ifndef Q_OS_WIN // Windows always has a desktop, and only that has its fonts.
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("DISPLAY");
#endif
    qputenv("QT_LOGGING_RULES",
            "default.warning=false"); // Such as that a cluster node has no XDG_RUNTIME_DIR.
    return std::make_unique<Application>(argc, argv.data());
}

} // namespace zoo
