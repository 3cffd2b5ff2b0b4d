#include "ui/support/workspaces.h"

#include <QAction>
#include <QDockWidget>

namespace zoo {

void Workspaces::add(QWidget* panel, QAction* action)
{
    auto* dock = new QDockWidget(action->objectName(), &m_window);
    dock->setObjectName(action->objectName() + " workspace");
    dock->setWidget(panel);
    dock->setTitleBarWidget(new QWidget);
    dock->setFeatures({});
    dock->toggleViewAction()->setVisible(false);
    m_window.addDockWidget(Qt::RightDockWidgetArea, dock);
    dock->hide();

    action->setCheckable(true);
    connect(action, &QAction::toggled, this, [this, dock, action](bool open) {
        if (open) {
            enter(dock, action);
        } else {
            m_open = nullptr;
            dock->hide(); // First, or the window would grow to hold it with the others.
            m_window.restoreState(m_usualLayout);
        }
    });
}

void Workspaces::enter(QDockWidget* dock, QAction* action)
{
    leave();
    m_open = action;
    m_usualLayout = m_window.saveState();
    for (QDockWidget* other : m_window.findChildren<QDockWidget*>())
        if (m_window.dockWidgetArea(other) != Qt::BottomDockWidgetArea)
            other->setVisible(other == dock);
    m_window.resizeDocks({dock}, {m_window.width() * 9 / 20}, Qt::Horizontal);
}

void Workspaces::leave()
{
    if (m_open)
        m_open->setChecked(false);
}

} // namespace zoo
