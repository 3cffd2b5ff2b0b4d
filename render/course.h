#pragma once

#include "render/canvas.h"

namespace zoo {

/// The ground and the sky, or a plate's wall.
void drawStage(Canvas& canvas);

/// The start line and numbered metres, and any lanes, finish and flag.
void drawCourse(Canvas& canvas);

} // namespace zoo
