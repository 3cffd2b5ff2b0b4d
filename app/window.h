#pragma once

#include <string>

namespace zoo {

/// Opens the window on `file`, or on an example if that is empty, and returns when it closes.
int runWindow(char* programName, const std::string& file);

} // namespace zoo
