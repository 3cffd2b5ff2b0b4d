#pragma once

#include "ui/export/strip.h"

namespace zoo {

/// A strip whose moments have been chosen.
struct StripPlan {
    Footage footage;
    StripOptions options;
    std::vector<double> times;
    QString note; ///< "one stride of 0.84 s"
    Progress progress;
};

StripPlan planStrip(const Footage& footage, const StripOptions& options, const Progress& progress);

/// `aspect` is each frame's width ÷ height, if that is not to suit the creature.
Figure gridFigure(const StripPlan& plan, std::optional<double> aspect = {});
/// Grids with frames of one shape, one under the other.
Figure rowsFigure(const std::vector<StripPlan>& plans);
Figure discFigure(const StripPlan& plan);
Figure exposureFigure(const StripPlan& plan);

} // namespace zoo
