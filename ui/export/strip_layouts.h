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

Figure gridFigure(const StripPlan& plan);
Figure discFigure(const StripPlan& plan);
Figure exposureFigure(const StripPlan& plan);

} // namespace zoo
