#pragma once

#include "ui/plots/path_plot.h"
#include "ui/state/lab.h"

namespace zoo {

/// The paths of whatever is on the bench.
class PathsPanel : public PathPlot {
    Q_OBJECT
public:
    explicit PathsPanel(Lab& lab, QWidget* parent = nullptr) : PathPlot(parent)
    {
        connect(&lab.bench(), &Bench::castChanged, this, [this, &lab] { setCast(lab.bench().cast()); });
        connect(&lab.playback(), &Playback::timeChanged, this, &PathPlot::setTime);
    }
};

} // namespace zoo
