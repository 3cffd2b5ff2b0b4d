#include "app/commands/commands.h"
#include "app/window.h"
#include "core/support/platform/system.h"

int main(int argc, char** argv)
{
    using namespace zoo;
    platform::prepareProcess();

    const auto declare = [](Command& program) {
        addBodiesCommand(program);
        addCheckCommand(program);
        addConvertCommand(program);
        addEvolveCommand(program);
        addResumeCommand(program);
        addMotifCommand(program);
        addReplayCommand(program);
        addGaitCommand(program);
        addAblateCommand(program);
        addAuditCommand(program);
        addRecoverCommand(program);
        addRaceCommand(program);
        addStudyCommand(program);
        addReportCommand(program);
        addLessonCommand(program);
        addStripCommand(program);
        addVideoCommand(program);
        addAnimateCommand(program);
        addPlotCommand(program);
        addExportCommand(program);
        addControllerCommand(program);
    };
    return runCommandLine(argc, argv, declare,
                          [argv](const std::string& file) { return runWindow(argv[0], file); });
}
