#include "ui/lesson/presenter.h"

#include "ui/support/widgets.h"

#include <QEvent>

namespace zoo {

Presenter::Presenter(QMainWindow& window, Docks& docks) : m_window(window), m_docks(docks)
{
    window.installEventFilter(this);
    connect(&docks, &Docks::rearranged, this, &Presenter::fitToScreen);
}

void Presenter::setPresenting(bool presenting)
{
    if (presenting == m_presenting)
        return;
    const bool studying = m_docks.isInSight("Studies");
    m_docks.leaveWorkspace();
    m_presenting = presenting;
    presenting ? enter() : leave();
    for (QWidget* widget : m_window.findChildren<QWidget*>())
        if (isBackstage(*widget))
            widget->setHidden(presenting);
    QStringList titles = m_panels;
    titles.removeAll("Studies");
    showPanels(studying ? titles << "Studies" : titles);
    m_window.centralWidget()->setFocus();
    emit presentingChanged(presenting);
}

void Presenter::enter()
{
    m_usualLayout = m_window.saveState();
    m_usualGeometry = m_window.saveGeometry();
    m_window.setCorner(Qt::BottomRightCorner,
                       Qt::BottomDockWidgetArea); // The timeline needs the whole width.
    m_window.setMinimumSize(640, 400);            // Or large type could make it outgrow the screen.
    m_window.setWindowState(m_window.windowState() | Qt::WindowFullScreen);
}

void Presenter::leave()
{
    m_window.centralWidget()->show();
    m_window.setFont({});
    m_window.setWindowState(m_window.windowState() & ~Qt::WindowFullScreen);
    m_window.setMinimumSize(0, 0);
    m_window.restoreState(m_usualLayout);
}

void Presenter::showPanels(const QStringList& titles)
{
    m_panels = titles;
    m_docks.leaveWorkspace();
    for (QDockWidget* dock : m_presenting ? m_docks.panels() : std::vector<QDockWidget*>())
        dock->hide();
    for (const QString& title : titles)
        m_docks.reveal(title);
    fitToScreen();
}

void Presenter::leaveGallery()
{
    if (m_presenting)
        showPanels({});
}

/// The type and the panels keep their share of the screen, whatever a projector's resolution.
void Presenter::fitToScreen()
{
    if (!m_presenting)
        return;
    constexpr double kPixelsPerPoint = 48; // Of the height: 15 pt at 720 pixels.
    const double height = std::min(m_window.height(), m_window.width() * 9 / 16);
    QFont large;
    large.setPointSizeF(std::max(12.0, std::floor(height / kPixelsPerPoint)));
    m_window.setFont(large);
    // The bodies are shown to be compared, so none of them has the stage.
    m_window.centralWidget()->setHidden(m_docks.isOpen("Bodies"));
    for (QDockWidget* dock : m_window.findChildren<QDockWidget*>()) {
        if (dock->isHidden())
            continue;
        const Qt::DockWidgetArea area = m_window.dockWidgetArea(dock);
        const double share = area == Qt::LeftDockWidgetArea     ? 1
                             : dock->windowTitle() == "Studies" ? 0.55
                                                                : 0.36;
        if (area == Qt::BottomDockWidgetArea)
            m_window.resizeDocks({dock}, {m_window.height() * 26 / 100}, Qt::Vertical);
        else
            m_window.resizeDocks({dock}, {qRound(share * m_window.width())}, Qt::Horizontal);
    }
}

bool Presenter::eventFilter(QObject* /*watched*/, QEvent* event)
{
    if (event->type() == QEvent::Resize)
        fitToScreen();
    return false;
}

} // namespace zoo
