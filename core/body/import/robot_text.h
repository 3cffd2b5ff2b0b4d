#pragma once

#include "core/body/import/robot.h"

namespace zoo {

struct RobotText {
    std::string toml;
    std::vector<std::string> notes;
};

/// Gives a complete robot its sensors and settings, and spells it as a body's file.
RobotText writeRobot(Robot robot);

} // namespace zoo
