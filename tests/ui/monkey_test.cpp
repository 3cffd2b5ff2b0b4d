#include "tests/ui/driver.h"
#include "ui/dialogs/export_dialog.h"
#include "ui/study/study_panel.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

/// Clicks, drags and types at random. It acts from a timer, so that it can work menus too, which block.
class Monkey : public QObject {
    Q_OBJECT
public:
    /// While its `favourite` is in sight, that gets most of the clicks.
    Monkey(const Driver& user, QWidget& favourite, int seed, int acts)
        : m_user(user), m_favourite(favourite), m_random(seed), m_actsLeft(acts)
    {
        QDesktopServices::setUrlHandler("file", this, "ignoreUrl");
        wake();
    }
    ~Monkey() override { QDesktopServices::unsetUrlHandler("file"); }

    bool isDone() const { return m_actsLeft < 0 && !topmost(); }
    int actsWhileEvolving = 0;
    int actsWhileExporting = 0;

public slots:
    void ignoreUrl(const QUrl& /*report*/) {}

private:
    /// The open menu or dialog, if any. It may be running an event loop of its own, until it is closed.
    static QWidget* topmost()
    {
        return QApplication::activePopupWidget() ? QApplication::activePopupWidget()
                                                 : QApplication::activeModalWidget();
    }

    int below(qsizetype count) { return std::uniform_int_distribution<int>(0, count - 1)(m_random); }
    QPoint pointIn(const QWidget& widget) { return {below(widget.width() + 1), below(widget.height() + 1)}; }

    void wake()
    {
        QTimer::singleShot(below(12), this, [this] {
            wake();
            if (--m_actsLeft >= 0)
                act();
            else if (QWidget* top = topmost())
                top->close();
        });
    }

    void act()
    {
        actsWhileEvolving += m_user.lab().evolver.activity() == Evolver::Activity::Evolving;
        QWidget* top = topmost();
        if (!top && !m_favourite.visibleRegion().isEmpty() && below(8) > 0)
            return poke(m_favourite);
        if (!top)
            return below(3) == 0 ? useMenus() : poke(m_user.window());
        auto* exporting = qobject_cast<ExportDialog*>(top);
        actsWhileExporting += exporting && exporting->isSaving();
        // It may touch only its own folder, and must not quit.
        if (top->inherits("QFileDialog") || top->inherits("QMenu") || below(8) == 0)
            top->close();
        else if (exporting && below(3) == 0)
            exporting->saveTo(
                m_user.scratch().path(QString("export.") + std::array{"png", "svg", "csv", "gif"}[below(4)]));
        else
            poke(*top);
    }

    void useMenus()
    {
        static const std::vector<std::vector<Assignment>> kinds = {
            {{"search", "cma-es"}, {"evolve_body", "no"}, {"terrain", "flat"}},
            {{"search", "cma-es"}, {"evolve_body", "shape"}, {"terrain", "flat"}},
            {{"search", "cma-es"}, {"evolve_body", "size"}, {"terrain", "rough"}},
            {{"search", "map-elites"}, {"evolve_body", "no"}, {"terrain", "steps"}}};
        Lab& lab = m_user.lab();
        if (below(30) == 0) // These bring tabs of their own.
            return lab.opener.open(below(2) ? "example:spider-map" : "example:blob");
        if (lab.evolver.isIdle() && !lab.bench.inspected() && below(3) == 0) {
            Settings small = lab.draft.settings();
            small.population = 32;
            small.steps = 100;
            if (small.task == "walk")
                applyAssignments(small, kinds[below(std::ssize(kinds))]);
            lab.draft.setSettings(small);
            return lab.evolver.evolve();
        }
        QList<QAction*> actions = m_user.window().findChildren<QAction*>();
        actions.removeIf([](const QAction* action) {
            return !action->isEnabled() || !action->parent()->inherits("QMenu") ||
                   action->objectName() == "Quit";
        });
        if (QAction& video = m_user.find<QAction>(below(2) ? "Video" : "Frame strip");
            video.isEnabled() && below(12) == 0)
            return video.trigger();
        actions[below(actions.size())]->trigger();
    }

    void poke(QWidget& part)
    {
        const QWidget& window = *part.window();
        QList<QWidget*> widgets = part.findChildren<QWidget*>() << &part;
        widgets.removeIf([&](const QWidget* widget) {
            return widget != &part && (widget->window() != &window || widget->visibleRegion().isEmpty());
        });
        const QWidget& widget = *widgets[below(widgets.size())];
        const QPoint from = widget.mapTo(&window, pointIn(widget));
        const QPoint to = widget.mapTo(&window, pointIn(widget));
        const QPointer<QWindow> handle = window.windowHandle();
        constexpr std::array kKeys = {Qt::Key_Tab,   Qt::Key_Down,   Qt::Key_Up,     Qt::Key_Return,
                                      Qt::Key_Space, Qt::Key_Delete, Qt::Key_Escape, Qt::Key_PageDown,
                                      Qt::Key_1,     Qt::Key_0,      Qt::Key_Minus};
        if (below(4) == 0)
            return QTest::keyClick(handle, kKeys[below(kKeys.size())]);
        const bool drags = below(3) == 0;
        QTest::mousePress(handle, Qt::LeftButton, {}, from);
        if (handle && drags)
            QTest::mouseMove(handle, to);
        if (handle)
            QTest::mouseRelease(handle, Qt::LeftButton, {}, drags ? to : from);
    }

    const Driver& m_user;
    QWidget& m_favourite;
    std::mt19937 m_random;
    int m_actsLeft;
};

class MonkeyTest : public QObject {
    Q_OBJECT

    static QWidget& widgetOfClass(QWidget& window, const QString& name)
    {
        for (QWidget* widget : window.findChildren<QWidget*>() << &window)
            if (widget->inherits(qPrintable(name)))
                return *widget;
        throw std::runtime_error("the window has no " + name.toStdString());
    }

    int m_actsWhileEvolving = 0;
    int m_actsWhileExporting = 0;

private slots:
    void randomUseNeverCrashesOrSpoilsARun_data()
    {
        QTest::addColumn<QString>("file");
        QTest::addColumn<QStringList>("actions");
        QTest::addColumn<QString>("favourite");
        QTest::addColumn<int>("acts");
        QTest::newRow("anywhere") << "" << QStringList() << "zoo::MainWindow" << 300;
        QTest::newRow("crowd") << "" << QStringList{"Evolve"} << "zoo::SceneView" << 150;
        QTest::newRow("story") << "" << QStringList{"Story"} << "zoo::EvolutionPanel" << 150;
        QTest::newRow("export") << "" << QStringList{"Video"} << "zoo::SceneView" << 150;
        QTest::newRow("map") << "example:spider-map" << QStringList{"Cut all", "Recover"} << "zoo::MapPanel"
                             << 200;
        QTest::newRow("family") << "example:blob" << QStringList() << "zoo::FamilyPanel" << 150;
        QTest::newRow("sculpting") << "example:blob" << QStringList{"Edit body"} << "zoo::Modeller" << 300;
        QTest::newRow("lesson") << "lesson:recovery" << QStringList() << "zoo::LessonBar" << 150;
    }

    /// MONKEY_SEEDS=N tries more. A seed fixes the choices, though not what the workers have done by then.
    void randomUseNeverCrashesOrSpoilsARun()
    {
        QFETCH(QString, file);
        QFETCH(QStringList, actions);
        QFETCH(QString, favourite);
        QFETCH(int, acts);
        for (int seed = 1; seed <= std::max(1, qEnvironmentVariableIntValue("MONKEY_SEEDS")); ++seed) {
            const Driver user(file);
            for (QDockWidget* dock : user.window().findChildren<QDockWidget*>())
                dock->setFeatures(dock->features() &
                                  QDockWidget::DockWidgetClosable); // Dragging one grabs the real mouse.
            for (const QString& name : actions) {
                QAction& action = user.find<QAction>(name);
                QTRY_VERIFY_WITH_TIMEOUT(action.isEnabled(), kPatience);
                action.trigger();
            }
            QWidget& part = widgetOfClass(user.window(), favourite);
            QTRY_VERIFY_WITH_TIMEOUT(!part.visibleRegion().isEmpty(), kPatience);
            {
                const Monkey monkey(user, part, seed + static_cast<int>(qChecksum(QTest::currentDataTag())),
                                    acts);
                QVERIFY(QTest::qWaitFor([&] { return monkey.isDone(); }, 4 * kPatience));
                m_actsWhileEvolving += monkey.actsWhileEvolving;
                m_actsWhileExporting += monkey.actsWhileExporting;
            }
            user.lab().evolver.stop();
            QTRY_VERIFY_WITH_TIMEOUT(user.lab().evolver.isIdle(), kPatience);
            if (QDir(dataFolder("runs")).isEmpty())
                continue;
            const ProgramResult runs = runProgram({"check", dataFolder("runs")});
            QVERIFY2(runs.status == 0, qPrintable(runs.out + runs.err));
        }
    }

    void someOfItWasWhileEvolvingAndWhileExporting()
    {
        QVERIFY(m_actsWhileEvolving > 0);
        QVERIFY(m_actsWhileExporting > 0);
    }
};

ZOO_TEST_IN(Application, MonkeyTest)
#include "monkey_test.moc"
