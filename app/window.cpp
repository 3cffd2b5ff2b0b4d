#include "app/window.h"

#include "ui/main_window.h"
#include "ui/support/application.h"
#include "ui/support/qt_text.h"

namespace zoo {

int runWindow(char* programName, const std::string& file)
{
    // Qt would abort.
    if (qEnvironmentVariableIsEmpty("DISPLAY") && qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") &&
        qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM"))
        throw std::runtime_error(
            "there is no display to open the window on. The commands need none: see zoopraxis --help");
    int argc = 1;
    std::array<char*, 2> argv = {programName, nullptr};
    const Application application(argc, argv.data());
    MainWindow window(toQt(file));
    window.show();
    return Application::exec();
}

} // namespace zoo
