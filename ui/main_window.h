#pragma once

#include "ui/state/lab.h"
#include "ui/support/workspaces.h"
#include "ui/view/render_thread.h"

#include <QMainWindow>

namespace zoo {

/// Assembles the menus and panels round one Lab, and remembers their layout.
class MainWindow : public QMainWindow {
    Q_OBJECT
public:
    /// Opens `file`, or else an example.
    explicit MainWindow(const QString& file = {});
    ~MainWindow() override;

    Lab& lab() { return m_lab; }

protected:
    void closeEvent(QCloseEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void assemble();
    QAction* addEditor();
    QAction* addStudies();
    QMenu& addMenu(const QString& title);
    QDockWidget* addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area, bool titled = true);
    void showTitle();

    Lab m_lab;
    RenderThread m_renderer;
    Workspaces m_workspaces{*this};
    class EditorPanel* m_editor = nullptr;
    bool m_closeWhenSaved = false;
};

} // namespace zoo
