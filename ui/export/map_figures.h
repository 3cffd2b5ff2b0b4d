#pragma once

#include "core/evolve/run.h"
#include "ui/export/figure.h"
#include "ui/export/filming.h"

namespace zoo {

/// The kinds of plot that `mapFigure` draws: cells by score, cells by gait, and speed against cost.
inline const std::vector<std::string> kMapPlotKinds = {"map", "map-gaits", "map-front"};
/// Those that a run has.
std::vector<std::string> mapPlotKinds(const Run& run);
/// Make and paint it on the GUI thread. Throws an InputError if the run has no plot of that kind.
Figure mapFigure(const Run& run, const std::string& kind, const Paper& paper = {});

constexpr int kContrastingRows = 5;
/// The rows of a plate of contrasting gaits. Throws Cancelled, or an InputError if the run has no map.
std::vector<Footage> filmContrastingGaits(const Run& run, const Progress& progress = {});

} // namespace zoo
