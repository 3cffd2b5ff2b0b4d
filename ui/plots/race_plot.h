#pragma once

#include "render/shot.h"
#include "ui/plots/time_plot.h"

namespace zoo {

/// Each runner's score up to the cursor, so that it gives no result away.
class RacePlot : public TimePlot {
    Q_OBJECT
public:
    using TimePlot::TimePlot;
    void setCast(Cast cast);

protected:
    void paintData(QCPPainter& /*painter*/) override {}
    void paintCursor(QCPPainter& painter) override;

private:
    Cast m_cast;
};

} // namespace zoo
