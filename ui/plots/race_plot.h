#pragma once

#include "render/shot.h"
#include "ui/plots/time_plot.h"

namespace zoo {

/// Each runner's distance through a race.
class RacePlot : public TimePlot {
    Q_OBJECT
public:
    using TimePlot::TimePlot;
    void setCast(Cast cast);

protected:
    void paintData(QCPPainter& painter) override;

private:
    Cast m_cast;
};

} // namespace zoo
