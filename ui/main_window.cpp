#include "ui/main_window.h"

#include "ui/actions/actions.h"
#include "ui/editor/editor_panel.h"
#include "ui/panels/ablation_panel.h"
#include "ui/panels/audit_panel.h"
#include "ui/panels/brain_panel.h"
#include "ui/panels/evolution_panel.h"
#include "ui/panels/gallery_panel.h"
#include "ui/panels/paths_panel.h"
#include "ui/panels/sensor_panel.h"
#include "ui/panels/timeline_panel.h"
#include "ui/panels/traces_panel.h"
#include "ui/study/study_panel.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"
#include "ui/view/scene_view.h"

namespace zoo {
namespace {

constexpr const char* kOpeningRun = "example:agent-3";
constexpr int kLayoutVersion = 2; // Raise it when panels change, so that stale layouts are dropped.

QString droppedFile(const QDropEvent& event)
{
    const QList<QUrl> urls = event.mimeData()->urls();
    return urls.size() == 1 ? urls.front().toLocalFile() : QString();
}

} // namespace

MainWindow::MainWindow(const QString& file)
{
    const QSettings settings;
    applyTheme(static_cast<Theme>(settings.value("theme").toInt()));
    setAcceptDrops(true);
    resize(QSize(1440, 900).boundedTo(screen()->availableSize()));
    if (size() == screen()->availableSize())
        setWindowState(Qt::WindowMaximized); // Or its frame would push it off the screen.
    assemble();
    restoreGeometry(settings.value("geometry").toByteArray());
    restoreState(settings.value("layout").toByteArray(), kLayoutVersion);

    connect(&m_lab, &Lab::runReplaced, this, &MainWindow::showTitle);
    connect(&m_lab, &Lab::runUpdated, this, &MainWindow::showTitle);
    connect(&m_lab, &Lab::notice, this,
            [this](const QString& message) { statusBar()->showMessage(message, 12'000); });
    connect(&m_lab, &Lab::failed, this, [this](const QString& message) {
        m_closeWhenSaved = false;
        showError(this, message);
        if (!m_lab.bench().subject())
            m_lab.open(kOpeningRun);
    });
    connect(&m_lab, &Lab::imported, this, [this](const QStringList& notes) {
        showNotes(this, "The robot has been imported, with these changes.", notes);
    });
    connect(&m_lab, &Lab::activityChanged, this, [this] {
        if (m_closeWhenSaved && m_lab.activity() == Lab::Activity::Idle)
            close();
    });
    showTitle();
    m_lab.open(file.isEmpty() ? kOpeningRun : file);
}

MainWindow::~MainWindow()
{
    // The panels refer to the members, which go next.
    while (const QWidget* child = findChild<QWidget*>({}, Qt::FindDirectChildrenOnly))
        delete child;
}

void MainWindow::assemble()
{
    auto* view = new SceneView(m_lab, m_renderer);
    setCentralWidget(view);
    view->setFocus();

    const FileActions file = addFileActions(addMenu("&File"), m_lab, *this);
    const EvolutionActions evolution = addEvolutionActions(addMenu("&Evolution"), m_lab, *this);
    const PlaybackActions playback = addPlaybackActions(addMenu("&Playback"), m_lab.playback());
    const BenchActions bench = addBenchActions(addMenu("&Bench"), m_lab.bench());
    QMenu& raceMenu = addMenu("&Race");
    addRaceActions(raceMenu, m_lab, *this);
    QMenu& exportMenu = addMenu("E&xport");
    QAction* pathGrid = addExportActions(exportMenu, m_lab, *view);
    QMenu& viewMenu = addMenu("&View");
    addViewActions(viewMenu, *view);
    addHelpActions(addMenu("&Help"), *this);

    QToolBar* tools = addToolBar("Toolbar");
    tools->setObjectName("Toolbar");
    tools->setMovable(false);
    tools->setIconSize({18, 18});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->addActions({file.open, file.save});
    tools->addSeparator();
    tools->addActions({evolution.evolve, evolution.pause, evolution.stop, evolution.carryOn});
    tools->addSeparator();
    tools->addActions({bench.restore, bench.audit});
    tools->addWidget(menuButton(raceMenu, "race", "Race champions side by side"));
    tools->addWidget(menuButton(exportMenu, "export", "Export strips, videos, plots and tables"));
    statusBar()->setSizeGripEnabled(false);

    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    addPanel("Bodies", new GalleryPanel(m_lab, m_renderer, evolution.randomBrain), Qt::LeftDockWidgetArea);
    addPanel("Timeline", new TimelinePanel(m_lab, playback), Qt::BottomDockWidgetArea, false);
    addPanel("Evolution", new EvolutionPanel(m_lab, evolution.followNewest), Qt::RightDockWidgetArea);
    QDockWidget* sensors = addPanel("Sensors", new SensorPanel(m_lab, bench), Qt::RightDockWidgetArea, false);
    const auto addTab = [&](const QString& title, QWidget* panel) {
        QDockWidget* dock = addPanel(title, panel, Qt::RightDockWidgetArea, false);
        tabifyDockWidget(sensors, dock);
        return dock;
    };
    addTab("Brain", new BrainPanel(m_lab));
    addTab("Traces", new TracesPanel(m_lab));
    addTab("Paths", new PathsPanel(m_lab, bench, pathGrid));
    addTab("Ablation", new AblationPanel(m_lab));
    QDockWidget* audit = addTab("Audit", new AuditPanel(m_lab, bench.audit));
    sensors->raise();
    connect(bench.audit, &QAction::triggered, audit, [audit] {
        audit->show();
        audit->raise();
    });

    tools->addSeparator();
    for (QAction* action : {addEditor(), addStudies()}) {
        tools->addAction(action);
        viewMenu.addAction(action);
    }

    QMenu* panels = viewMenu.addMenu("&Panels");
    for (const QDockWidget* dock : findChildren<QDockWidget*>())
        panels->addAction(dock->toggleViewAction());
    viewMenu.addAction(makeAction(this, "&Reset the layout", "Put the panels back where they began", {},
                                  [this, original = saveState()] {
                                      m_workspaces.leave();
                                      restoreState(original);
                                  }));
}

QAction* MainWindow::addEditor()
{
    QAction* action = makeAction(this, "Edit &body", "Change this body, or build one of your own",
                                 Qt::CTRL | Qt::Key_B, {}, "edit");
    m_editor = new EditorPanel(m_lab);
    m_workspaces.add(m_editor, action);
    connect(action, &QAction::toggled, m_editor,
            [this](bool open) { open ? m_editor->enter() : m_editor->leave(); });
    connect(m_editor, &EditorPanel::finished, action, [action] { action->setChecked(false); });
    return action;
}

QAction* MainWindow::addStudies()
{
    QAction* action =
        makeAction(this, "S&tudies", "Compare conditions over many seeds, and see both papers' results",
                   Qt::CTRL | Qt::Key_T, {}, "study");
    m_workspaces.add(new StudyPanel(m_lab), action);
    connect(&m_lab, &Lab::studyWanted, action, [action] { action->setChecked(true); });
    return action;
}

QMenu& MainWindow::addMenu(const QString& title)
{
    QMenu* menu = menuBar()->addMenu(title);
    menu->setToolTipsVisible(true);
    return *menu;
}

QDockWidget* MainWindow::addPanel(const QString& title, QWidget* panel, Qt::DockWidgetArea area, bool titled)
{
    auto* dock = new QDockWidget(title, this);
    dock->setObjectName(title);
    dock->setWidget(panel);
    if (!titled) {
        dock->setTitleBarWidget(new QWidget);
        dock->setFeatures(QDockWidget::DockWidgetClosable);
    }
    addDockWidget(area, dock);
    return dock;
}

void MainWindow::showTitle()
{
    setWindowTitle(m_lab.run() ? QFileInfo(m_lab.runName()).fileName() + " – Zoopraxis" : "Zoopraxis");
}

/// The window stays until an evolving run is saved, so that a failure to save can still be shown.
void MainWindow::closeEvent(QCloseEvent* event)
{
    if (m_editor->document().isModified()) {
        event->ignore();
        return m_editor->afterAsking([this] { close(); });
    }
    m_lab.stop();
    m_closeWhenSaved = m_lab.activity() != Lab::Activity::Idle;
    event->setAccepted(!m_closeWhenSaved);
    m_workspaces.leave();
    QSettings settings;
    settings.setValue("geometry", saveGeometry());
    settings.setValue("layout", saveState(kLayoutVersion));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_lab.open(droppedFile(*event));
    event->acceptProposedAction();
}

} // namespace zoo
