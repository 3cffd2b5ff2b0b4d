#pragma once

#include "ui/picture/task_ui.h"

namespace zoo {

/// Dragging the block and the start, in the 3D view and on the map.
const TaskUi& blockUi();

} // namespace zoo
