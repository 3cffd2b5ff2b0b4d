#pragma once

#include "render/canvas.h"

namespace zoo {

/// Its parts, its eyes, struts across any gaps between its parts, and its block.
void drawCreature(Canvas& canvas, const Actor& actor);

/// The marks that it has left on the ground so far: its footprints, and its path.
void drawTracks(Canvas& canvas, const Actor& actor);

} // namespace zoo
