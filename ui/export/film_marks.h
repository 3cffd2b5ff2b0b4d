#pragma once

#include "render/shot.h"

#include <QPainter>

namespace zoo {

// What a film has in place of the window's panels.

/// The beads of those sensors alone that are cut.
void paintCuts(QPainter& painter, const Shot& shot, const QSize& size);

/// A story's fitness curve, as far as it has been told.
void paintScores(QPainter& painter, const QPolygonF& scores, int generation, const Shot& shot,
                 const QSize& size);

} // namespace zoo
