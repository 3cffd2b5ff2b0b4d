#pragma once

#include "core/dissect/ablation.h"
#include "core/evolve/run.h"
#include "ui/export/figure.h"
#include "ui/export/filming.h"

namespace zoo {

// The window's plots, dressed for paper. They are widgets, so make and paint them on the GUI thread.

Figure fitnessFigure(const Run& run);
Figure footprintFigure(const Footage& footage);
Figure pathFigure(const Footage& footage);
Figure ablationFigure(const Footage& footage, const std::vector<Ablation>& rows);

/// Pixels across a plot's PNG: 300 dots to the inch.
constexpr int kPlotPixels = 2125;

} // namespace zoo
