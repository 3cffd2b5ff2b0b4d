#pragma once

#include "ui/actions/actions.h"
#include "ui/lesson/presenter.h"
#include "ui/picture/render_thread.h"
#include "ui/state/lab.h"

#include <QMenuBar>
#include <QStatusBar>
#include <QToolBar>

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
    void addPanels(const EvolutionActions& evolution, const QList<QAction*>& playback,
                   const BenchActions& bench, QAction* pathGrid);
    void addOccasionalPanels(QMenu& benchMenu, QMenu& exportMenu, QAction* platesBefore);
    void addHeader(QToolBar* tools, QWidget* lessonBar);
    QAction* addEditor();
    QAction* addStudies(class StudyPanel* panel);
    QMenu& addMenu(const QString& title);
    void showTitle();

    Lab m_lab;
    RenderThread m_renderer;
    Docks m_docks{*this};
    Presenter m_presenter{*this, m_docks};
    QMenuBar* m_menus = new QMenuBar;
    QStatusBar* m_notices = new QStatusBar;
    EditorPanel* m_editor = nullptr;
    bool m_closeWhenSaved = false;
};

} // namespace zoo
