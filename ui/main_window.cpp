#include "ui/main_window.h"

#include "core/store/run_reader.h"
#include "ui/editor/editor_panel.h"
#include "ui/editor/modeller.h"
#include "ui/lesson/lesson_bar.h"
#include "ui/lesson/lesson_player.h"
#include "ui/panels/ablation_panel.h"
#include "ui/panels/audit_panel.h"
#include "ui/panels/brain_panel.h"
#include "ui/panels/evolution_panel.h"
#include "ui/panels/family_panel.h"
#include "ui/panels/gallery_panel.h"
#include "ui/panels/map_panel.h"
#include "ui/panels/paths_panel.h"
#include "ui/panels/sensor_panel.h"
#include "ui/panels/timeline_panel.h"
#include "ui/panels/traces_panel.h"
#include "ui/study/study_panel.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"
#include "ui/view/scene_view.h"

namespace zoo {
namespace {

constexpr int kLayoutVersion = 3; // Raise it when panels change, so that stale layouts are dropped.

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

    connect(&m_lab.openRun, &OpenRun::replaced, this, &MainWindow::showTitle);
    connect(&m_lab.openRun, &OpenRun::updated, this, &MainWindow::showTitle);
    connect(&m_lab.messages, &Messages::notice, this,
            [this](const QString& message) { m_notices->showMessage(message, 12'000); });
    connect(&m_lab.messages, &Messages::failed, this, [this](const QString& message) {
        m_closeWhenSaved = false;
        showError(this, message);
        if (!m_lab.bench.subject())
            m_lab.opener.open(toQt(kOpeningRun));
    });
    connect(&m_lab.opener, &Opener::imported, this, [this](const QStringList& notes) {
        showNotes(this, "The robot has been imported, with these changes.", notes);
    });
    connect(&m_lab.evolver, &Evolver::activityChanged, this, [this] {
        if (m_closeWhenSaved && m_lab.evolver.isIdle())
            close();
    });
    showTitle();
    m_lab.opener.open(file.isEmpty() ? toQt(kOpeningRun) : file);
}

MainWindow::~MainWindow()
{
    // The panels refer to the members, which go next. Qt's own tab bars and splitters stay, as its layout
    // uses them to the last.
    const auto isOurs = [](const QWidget* child) {
        return !child->inherits("QTabBar") && !child->objectName().startsWith("qt_");
    };
    const QList<QWidget*> children = findChildren<QWidget*>(Qt::FindDirectChildrenOnly);
    for (const QPointer<QWidget>& child : QList<QPointer<QWidget>>(children.begin(), children.end()))
        if (child && isOurs(child))
            delete child;
}

void MainWindow::assemble()
{
    auto* view = new SceneView(m_lab.bench, m_lab.openRun, m_renderer);
    setCentralWidget(view);
    view->setFocus();

    m_editor = new EditorPanel(m_lab);
    new Modeller(m_editor->document(), m_lab.bench, *view, m_renderer);
    const QList<QAction*> file = addFileActions(addMenu("&File"), m_lab, *m_editor, *this);
    const EvolutionActions evolution = addEvolutionActions(addMenu("&Evolution"), m_lab, *m_editor, *this);
    const QList<QAction*> playback = addPlaybackActions(addMenu("&Playback"), m_lab.playback);
    QMenu& benchMenu = addMenu("&Bench");
    const BenchActions bench = addBenchActions(benchMenu, m_lab.bench);
    QMenu& raceMenu = addMenu("&Race");
    addRaceActions(raceMenu, m_lab, *this);
    QMenu& exportMenu = addMenu("E&xport");
    QAction* pathGrid = addExportActions(exportMenu, m_lab, *view);
    QMenu& lessonMenu = addMenu("&Lessons");
    QMenu& viewMenu = addMenu("&View");
    addViewActions(viewMenu, *view);
    addHelpActions(addMenu("&Help"), *this);

    addPanels(evolution, playback, bench, pathGrid);
    addOccasionalPanels(benchMenu, exportMenu, pathGrid);
    m_docks.reveal("Sensors");
    auto* studies = new StudyPanel(m_lab);
    const QList<QAction*> workspaces = {addEditor(), addStudies(studies)};
    viewMenu.addActions(workspaces);
    addPanelActions(viewMenu, m_docks, m_presenter, *this);
    auto* player =
        new LessonPlayer({m_lab, *view, m_docks, m_presenter, *studies, *bench.audit}, &lessonMenu);
    m_lab.opener.delegate(DocumentKind::Lesson, [player](const QString& name) { player->open(name); });
    const QList<QAction*> lesson = addLessonActions(lessonMenu, *player, evolution, *this);

    auto* tools = new QToolBar;
    tools->setIconSize({18, 18});
    tools->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    tools->addActions(file);
    tools->addSeparator();
    tools->addActions({evolution.evolve, evolution.pause, evolution.stop, evolution.carryOn});
    tools->addSeparator();
    tools->addActions({bench.restore, bench.audit});
    tools->addWidget(menuButton(raceMenu, "race", "Race champions side by side"));
    tools->addWidget(menuButton(exportMenu, "export", "Export strips, videos, plots and tables"));
    tools->addSeparator();
    tools->addActions(workspaces);
    tools->addWidget(menuButton(lessonMenu, "lesson", "Follow a lesson, make one, or present"));
    addHeader(tools, new LessonBar(*player, lesson));
}

void MainWindow::addPanels(const EvolutionActions& evolution, const QList<QAction*>& playback,
                           const BenchActions& bench, QAction* pathGrid)
{
    setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
    setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    setAnimated(false);
    auto* gallery = new GalleryPanel(m_lab.draft, m_lab.opener, m_renderer, evolution.randomBrain);
    m_docks.add("Bodies", gallery, Qt::LeftDockWidgetArea, false);
    connect(gallery, &GalleryPanel::picked, &m_presenter, &Presenter::leaveGallery);
    m_docks.add("Timeline", new TimelinePanel(m_lab.bench, playback), Qt::BottomDockWidgetArea, false);
    m_docks.add("Evolution",
                new EvolutionPanel(m_lab, {evolution.crowd, evolution.followNewest, evolution.story}),
                Qt::RightDockWidgetArea, false);
    m_docks.add("Sensors", new SensorPanel(m_lab.bench, bench.fromCursor, bench.restore),
                Qt::RightDockWidgetArea, false);
    m_docks.addTab("Brain", new BrainPanel(m_lab.bench));
    m_docks.addTab("Traces", new TracesPanel(m_lab.bench));
    m_docks.addTab("Paths", new PathsPanel(m_lab, bench.trials + QList{pathGrid}));
    m_docks.addTab("Ablation", new AblationPanel(m_lab));
    m_docks.addTab("Audit", new AuditPanel(m_lab, bench.audit));
    connect(bench.audit, &QAction::triggered, this, [this] { m_docks.reveal("Audit"); });
    connect(&m_lab.evolver, &Evolver::activityChanged, this, [this] {
        if (m_presenter.isPresenting() && m_lab.evolver.activity() == Evolver::Activity::Evolving)
            m_docks.reveal("Evolution");
    });
}

/// Each is there only while the open run has something to put in it.
void MainWindow::addOccasionalPanels(QMenu& benchMenu, QMenu& exportMenu, QAction* platesBefore)
{
    const auto add = [&]<class Panel>(const QString& title, Panel* panel) {
        m_docks.addTab(title, panel);
        m_docks.offer(title, false);
        connect(panel, &Panel::wanted, this, [this, title](bool wanted) { m_docks.offer(title, wanted); });
        exportMenu.insertAction(platesBefore, panel->plateAction());
        return panel;
    };
    benchMenu.addActions(add("Map", new MapPanel(m_lab))->recoveryActions());
    add("Family", new FamilyPanel(m_lab, m_renderer));
}

/// These stand outside the docks' layout, so that saving and restoring it leaves them alone.
void MainWindow::addHeader(QToolBar* tools, QWidget* lessonBar)
{
    auto* header = new QWidget;
    auto* rows = new QVBoxLayout(header);
    rows->setContentsMargins({});
    rows->setSpacing(0);
    auto* top = new QHBoxLayout; // Notices share the menus' row, which leaves the view a line more.
    top->addWidget(backstage(m_menus));
    top->addWidget(backstage(m_notices), 1);
    m_notices->setSizeGripEnabled(false);
    m_menus->setSizePolicy(QSizePolicy::Maximum, QSizePolicy::Preferred);
    rows->addLayout(top);
    rows->addWidget(backstage(tools));
    rows->addWidget(lessonBar);
    setMenuWidget(header);
    // A hidden menu bar's keys are dead, unless the window has its menus too.
    addActions(m_menus->actions());
}

QAction* MainWindow::addEditor()
{
    QAction* action = makeAction(this, "Edit &body", "Change this body, or build one of your own",
                                 Qt::CTRL | Qt::Key_B, {}, "edit");
    m_docks.addWorkspace(m_editor, action);
    connect(action, &QAction::toggled, m_editor, [this, action](bool open) {
        if (!open || m_lab.evolver.activity() != Evolver::Activity::Evolving)
            return open ? m_editor->enter() : m_editor->leave();
        action->setChecked(false);
        askToConfirm(this,
                     "Editing the body stops the evolution. The run is saved, and can be continued later.",
                     "Stop and edit", [this, action] {
                         m_lab.evolver.stop();
                         m_lab.evolver.whenIdle([action] { action->setChecked(true); });
                     });
    });
    connect(&m_presenter, &Presenter::presentingChanged, action, &QAction::setDisabled);
    connect(m_editor, &EditorPanel::finished, action, [action] { action->setChecked(false); });
    return action;
}

QAction* MainWindow::addStudies(StudyPanel* panel)
{
    QAction* action =
        makeAction(this, "S&tudies", "Compare conditions over many seeds, and see both papers' results",
                   Qt::CTRL | Qt::Key_T, {}, "study");
    m_docks.addWorkspace(panel, action, Qt::BottomDockWidgetArea);
    m_lab.opener.delegate(DocumentKind::Study, [panel, action](const QString& name) {
        panel->open(name, {});
        action->setChecked(true);
    });
    return action;
}

QMenu& MainWindow::addMenu(const QString& title)
{
    QMenu* menu = m_menus->addMenu(title);
    menu->setToolTipsVisible(true);
    return *menu;
}

void MainWindow::showTitle()
{
    setWindowTitle(m_lab.openRun.run() ? QFileInfo(m_lab.openRun.name()).fileName() + " – Zoopraxis"
                                       : "Zoopraxis");
}

/// The window stays until an evolving run is saved, so that a failure to save can still be shown.
void MainWindow::closeEvent(QCloseEvent* event)
{
    finishTyping();
    if (m_editor->document().isModified()) {
        event->ignore();
        return m_editor->afterAsking([this] { close(); });
    }
    m_lab.evolver.stop();
    m_closeWhenSaved = !m_lab.evolver.isIdle();
    event->setAccepted(!m_closeWhenSaved);
    QSettings settings;
    settings.setValue("geometry", m_presenter.usualGeometry());
    m_presenter.setPresenting(false);
    m_docks.leaveWorkspace();
    settings.setValue("layout", saveState(kLayoutVersion));
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event)
{
    event->setAccepted(!droppedFile(*event).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event)
{
    m_lab.opener.open(droppedFile(*event));
    event->acceptProposedAction();
}

} // namespace zoo
