#pragma once

#include "core/dissect/ablation.h"
#include "core/evolve/run.h"
#include "core/study/findings.h"
#include "ui/export/figure.h"
#include "ui/export/filming.h"

namespace zoo {

// The window's plots, dressed for paper. They are widgets, so make and paint them on the GUI thread.

Figure fitnessFigure(const Run& run, const Paper& paper = {});
Figure footprintFigure(const Footage& footage, const Paper& paper = {});
Figure pathFigure(const Footage& footage, const Paper& paper = {});
Figure ablationFigure(const Footage& footage, const std::vector<Ablation>& rows, const Paper& paper = {});
Figure findingFigure(const Finding& finding, const Study& study, const Paper& paper);

/// Pixels across a plot's PNG: 300 dots to the inch.
constexpr int kPlotPixels = 2125;

} // namespace zoo
