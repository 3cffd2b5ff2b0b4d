#pragma once

#include "core/search/elite_map.h"
#include "ui/plots/footprint_plot.h"
#include "ui/support/job.h"

#include <QFrame>

class QLabel;

namespace zoo {

/// Floats over the window, with the name, score and footprints of the elite that is pointed at.
class GaitCard : public QFrame {
    Q_OBJECT
public:
    explicit GaitCard(QWidget* parent);

    /// Beside a widget of the same window, on whichever side has more room.
    void showElite(const Elite& elite, const EliteMap& map, const Experiment& experiment, QWidget& beside);
    void dismiss();

private:
    void moveBeside(const QWidget& widget);

    QLabel* m_title;
    QLabel* m_values;
    FootprintPlot* m_footprints = new FootprintPlot;
    Job m_recording;
};

} // namespace zoo
