#include "ui/support/docks.h"

#include <QAction>
#include <QEvent>
#include <QTabBar>

namespace zoo {

void Docks::add(const QString& title, QWidget* panel, Qt::DockWidgetArea area, bool titled)
{
    auto* dock = new QDockWidget(title, &m_window);
    dock->setObjectName(title);
    dock->setWidget(panel);
    dock->toggleViewAction()->setToolTip("Show or hide this panel");
    if (!titled) {
        dock->setTitleBarWidget(new QWidget);
        dock->setFeatures(QDockWidget::DockWidgetClosable);
    }
    m_window.addDockWidget(area, dock);
    m_panels.push_back(dock);
}

void Docks::addTab(const QString& title, QWidget* panel)
{
    QDockWidget* before = m_panels.back();
    add(title, panel, m_window.dockWidgetArea(before), false);
    m_window.tabifyDockWidget(before, m_panels.back());
}

void Docks::addWorkspace(QWidget* panel, QAction* action, Qt::DockWidgetAreas spared)
{
    auto* dock = new QDockWidget(action->objectName(), &m_window);
    dock->setObjectName(action->objectName() + " workspace");
    dock->setWidget(panel);
    dock->setTitleBarWidget(new QWidget);
    dock->setFeatures({});
    dock->toggleViewAction()->setVisible(false);
    m_window.addDockWidget(Qt::RightDockWidgetArea, dock);
    dock->hide();
    m_workspaces[dock] = action;

    action->setCheckable(true);
    connect(action, &QAction::toggled, this, [this, dock, action, spared](bool open) {
        if (open) {
            enter(dock, action, spared);
        } else {
            m_open = nullptr;
            dock->hide(); // First, or the window would grow to hold it with the others.
            m_window.restoreState(m_usualLayout);
            if (!m_offeredMeanwhile.isEmpty())
                reveal(std::exchange(m_offeredMeanwhile, {}));
        }
    });
}

void Docks::enter(QDockWidget* dock, QAction* action, Qt::DockWidgetAreas spared)
{
    leaveWorkspace();
    m_open = action;
    m_usualLayout = m_window.saveState();
    for (QDockWidget* other : m_panels)
        if (!spared.testFlag(m_window.dockWidgetArea(other)))
            other->hide();
    dock->show();
    m_window.resizeDocks({dock}, {m_window.width() * 9 / 20}, Qt::Horizontal);
    emit rearranged();
}

void Docks::offer(const QString& title, bool offered)
{
    QDockWidget* dock = find(title);
    dock->toggleViewAction()->setVisible(offered);
    dock->installEventFilter(this);
    if (const QList<QDockWidget*> tabs = m_window.tabifiedDockWidgets(dock);
        !offered && isInSight(title) && !tabs.isEmpty())
        tabs.front()->raise();
    if (!offered)
        hide(title);
    else if (m_open)
        m_offeredMeanwhile = title;
    else
        reveal(title);
    if (offered)
        QMetaObject::invokeMethod(dock, [this, dock] { widenForTabs(dock); }, Qt::QueuedConnection);
}

/// Or one more tab would cut all their names short.
void Docks::widenForTabs(QDockWidget* dock)
{
    for (const QTabBar* tabs : m_window.findChildren<QTabBar*>(Qt::FindDirectChildrenOnly))
        for (int tab = 0; tab < tabs->count() && tabs->isVisible(); ++tab)
            if (tabs->tabText(tab) == dock->windowTitle() && tabs->sizeHint().width() > tabs->width())
                m_window.resizeDocks({dock}, {tabs->sizeHint().width()}, Qt::Horizontal);
}

bool Docks::eventFilter(QObject* watched, QEvent* event)
{
    // Qt 6.4 can crash when a dock's tab is dragged past another, so their order is fixed.
    if (watched == &m_window && event->type() == QEvent::ChildPolished)
        if (auto* tabs = qobject_cast<QTabBar*>(static_cast<QChildEvent*>(event)->child()))
            QMetaObject::invokeMethod(tabs, [tabs] { tabs->setMovable(false); }, Qt::QueuedConnection);
    // A layout that is restored may have been saved while the panel was offered.
    if (auto* dock = qobject_cast<QDockWidget*>(watched); dock && event->type() == QEvent::Show)
        QMetaObject::invokeMethod(
            dock,
            [dock] {
                if (!dock->toggleViewAction()->isVisible())
                    dock->hide();
            },
            Qt::QueuedConnection);
    return false;
}

void Docks::leaveWorkspace()
{
    if (m_open)
        m_open->setChecked(false);
}

QDockWidget* Docks::find(const QString& title) const
{
    const QList<QDockWidget*> all = m_window.findChildren<QDockWidget*>();
    return *std::ranges::find_if(all, [&](const QDockWidget* dock) {
        return dock->windowTitle().compare(title, Qt::CaseInsensitive) == 0;
    });
}

bool Docks::isInSight(const QString& title) const
{
    return !find(title)->visibleRegion().isEmpty();
}

void Docks::hide(const QString& title)
{
    find(title)->hide();
    emit rearranged();
}

void Docks::reveal(const QString& title)
{
    QDockWidget* dock = find(title);
    if (m_workspaces.contains(dock))
        return m_workspaces[dock]->setChecked(true);
    if (!dock->toggleViewAction()->isVisible())
        return;
    if (m_window.dockWidgetArea(dock) != Qt::BottomDockWidgetArea)
        leaveWorkspace();
    dock->show();
    dock->raise();
    emit rearranged();
}

} // namespace zoo
