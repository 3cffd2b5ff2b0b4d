#include "tests/ui/driver.h"

#include <QAction>
#include <QLabel>
#include <QSettings>

using namespace zoo;
using namespace zoo::testing;

/// A suite of its own, since a process chooses its OpenGL driver only once.
class NoOpenglTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("__EGL_VENDOR_LIBRARY_FILENAMES", "/dev/null"); }

    void theWindowExplainsAndAllButThe3dViewWorks()
    {
        const Scratch scratch;
        QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, scratch.path("config"));
        MainWindow window;
        window.show();
        WAIT_UNTIL(window.findChild<SceneView*>()->failure().contains("libegl-mesa0"));
        WAIT_UNTIL(window.lab().bench.isSettled());
        window.lab().bench.cutAll();
        WAIT_UNTIL(window.lab().bench.intactTrial() && window.lab().bench.isSettled());
        window.findChild<QAction*>("Frame strip")->trigger();
        WAIT_UNTIL(window.findChild<QLabel*>("preview")->text().contains("OpenGL"));
    }

    void aCommandThatDrawsExplainsAndTheOthersWork()
    {
        const Scratch scratch;
        const ProgramResult strip = runProgram({"strip", "example:agent-3", "--out", scratch.path("a.png")});
        QCOMPARE(strip.status, 1);
        VERIFY_CONTAINS(strip.err, "OpenGL could not be started");
        QCOMPARE(runProgram({"plot", "example:agent-3", "--kind", "fitness", "--out", scratch.path("a.png")})
                     .status,
                 0);
    }

    void aDriverThatIsTooOldIsExplained()
    {
        const Scratch scratch;
        const QByteArray noDrivers = qgetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
        qunsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");
        const ProgramResult strip = runProgram({"strip", "example:agent-3", "--out", scratch.path("a.png")},
                                               {.environment = {{"MESA_GL_VERSION_OVERRIDE", "1.4"}}});
        qputenv("__EGL_VENDOR_LIBRARY_FILENAMES", noDrivers);
        QCOMPARE(strip.status, 1);
        VERIFY_CONTAINS(strip.err, "OpenGL 3.0");
    }

    void aDisplayThatCannotBeOpenedIsExplained()
    {
        const ProgramResult result = runProgram({}, {.environment = {{"QT_QPA_PLATFORM", "none"}}});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "The commands need none");
    }
};

ZOO_TEST_IN(Application, NoOpenglTest)
#include "no_opengl_test.moc"
