#pragma once

#include "app/command_line.h"

namespace zoo {

void addBodiesCommand(Command& program);
void addCheckCommand(Command& program);
void addConvertCommand(Command& program);
void addEvolveCommand(Command& program);
void addResumeCommand(Command& program);
void addMotifCommand(Command& program);
void addReplayCommand(Command& program);
void addGaitCommand(Command& program);
void addAblateCommand(Command& program);
void addAuditCommand(Command& program);
void addRecoverCommand(Command& program);
void addRaceCommand(Command& program);
void addStudyCommand(Command& program);
void addReportCommand(Command& program);
void addLessonCommand(Command& program);
void addStripCommand(Command& program);
void addVideoCommand(Command& program);
void addAnimateCommand(Command& program);
void addPlotCommand(Command& program);
void addExportCommand(Command& program);
void addControllerCommand(Command& program);

} // namespace zoo
