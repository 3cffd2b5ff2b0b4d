#pragma once

#include <QDockWidget>
#include <QMainWindow>

namespace zoo {

/// The window's panels, by their titles in any letter case. A workspace is a large panel that takes the place
/// of the others while it is open.
class Docks : public QObject {
    Q_OBJECT
public:
    explicit Docks(QMainWindow& window) : m_window(window) { window.installEventFilter(this); }

    void add(const QString& title, QWidget* panel, Qt::DockWidgetArea area, bool titled);
    /// Behind the panel that was added last.
    void addTab(const QString& title, QWidget* panel);
    /// The action is checked while the workspace is open, and opens and closes it. It gives the title.
    /// Panels in the `spared` areas stay.
    void addWorkspace(QWidget* panel, QAction* action, Qt::DockWidgetAreas spared = {});

    /// A panel that is not offered stays closed, and is in no menu. Offering one brings it into sight, once
    /// any workspace has closed.
    void offer(const QString& title, bool offered);

    /// Not the workspaces.
    const std::vector<QDockWidget*>& panels() const { return m_panels; }
    bool isOpen(const QString& title) const { return !find(title)->isHidden(); }
    /// Whether it is open, and not behind another's tab.
    bool isInSight(const QString& title) const;
    void reveal(const QString& title);
    void hide(const QString& title);
    /// Closes whichever is open, which brings the side panels back.
    void leaveWorkspace();

signals:
    /// A panel has been brought into sight, or hidden.
    void rearranged();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    QDockWidget* find(const QString& title) const;
    void widenForTabs(QDockWidget* dock);
    void enter(QDockWidget* dock, QAction* action, Qt::DockWidgetAreas spared);

    QMainWindow& m_window;
    std::vector<QDockWidget*> m_panels;
    std::map<QDockWidget*, QAction*> m_workspaces;
    QAction* m_open = nullptr;
    QByteArray m_usualLayout;
    QString m_offeredMeanwhile; ///< While a workspace was open.
};

} // namespace zoo
