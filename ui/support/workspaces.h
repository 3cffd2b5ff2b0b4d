#pragma once

#include <QMainWindow>

namespace zoo {

/// Large panels that each take the place of all the side panels while they are open.
class Workspaces : public QObject {
    Q_OBJECT
public:
    explicit Workspaces(QMainWindow& window) : m_window(window) {}

    /// The action is checked while the panel is open, and opens and closes it.
    void add(QWidget* panel, QAction* action);
    /// Closes whichever is open, which brings the usual layout back.
    void leave();

private:
    void enter(QDockWidget* dock, QAction* action);

    QMainWindow& m_window;
    QAction* m_open = nullptr;
    QByteArray m_usualLayout;
};

} // namespace zoo
