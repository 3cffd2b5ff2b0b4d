#include "app/commands/commands.h"

#include <csignal>

int main(int argc, char** argv)
{
    using namespace zoo;
    // These would kill the program where a failed write should be reported.
    std::signal(SIGXFSZ, SIG_IGN);
    std::signal(SIGPIPE, SIG_IGN);

    const auto declare = [](Command& program) {
        addBodiesCommand(program);
        addCheckCommand(program);
        addEvolveCommand(program);
        addResumeCommand(program);
        addReplayCommand(program);
        addExportCommand(program);
    };
    return runCommandLine(argc, argv, declare, [&](const std::string&) { return 0; });
}
