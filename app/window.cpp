#include "app/window.h"

#include "core/support/platform/system.h"
#include "ui/main_window.h"
#include "ui/support/application.h"
#include "ui/support/qt_text.h"

#include <fmt/format.h>

namespace zoo {
namespace {

constexpr const char* kNoDisplay =
    "there is no display to open the window on. The commands need none: see zoopraxis --help";

/// Qt aborts when it cannot reach a display, which looks like a crash.
void exitOnFatal(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    fmt::print(stderr, "zoopraxis: {}\n", type == QtFatalMsg ? kNoDisplay : message.toStdString());
    if (type == QtFatalMsg)
        std::_Exit(1);
}

} // namespace

int runWindow(char* programName, const std::string& file)
{
    if (!platform::mayHaveDisplay() && qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw std::runtime_error(kNoDisplay);
    platform::closeOwnConsole();
    int argc = 1;
    std::array<char*, 2> argv = {programName, nullptr};
    qInstallMessageHandler(exitOnFatal);
    const Application application(argc, argv.data());
    qInstallMessageHandler(nullptr);
    MainWindow window(toQt(file));
    window.show();
    return Application::exec();
}

} // namespace zoo
