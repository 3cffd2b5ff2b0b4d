#pragma once

#include "ui/picture/task_ui.h"

namespace zoo {

/// The map of cells, the editor that paints puzzles on it, and how a crossing is going.
const TaskUi& riverUi();

} // namespace zoo
