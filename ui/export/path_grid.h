#pragma once

#include "core/support/progress.h"
#include "ui/export/figure.h"
#include "ui/plots/path_plot.h"

namespace zoo {

/// The paths of one trial under each ablation.
struct PathGrid {
    struct Cell {
        QString title;
        std::vector<TracedPath> paths;
    };
    QString title;
    std::vector<Cell> cells;
};

/// A grid for each of the task's named trials, as in the 2016 paper's Figure 8, or else one for this trial.
std::vector<PathGrid> tracePathGrids(const Recording& trial, const Progress& progress);

/// Its panels are widgets, so make and paint it on the GUI thread.
Figure pathGridFigure(const QString& title, const std::vector<PathGrid>& grids, const Paper& paper = {});

} // namespace zoo
