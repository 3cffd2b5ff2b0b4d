#pragma once

#include "render/canvas.h"

namespace zoo {

constexpr Colour kUnshaded = 0x808080;

/// Rough ground or steps: round a lone creature, or along each lane.
void drawRelief(Canvas& canvas);

} // namespace zoo
