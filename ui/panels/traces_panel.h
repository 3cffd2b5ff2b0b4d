#pragma once

#include "ui/panels/trial_panel.h"
#include "ui/plots/trace_plot.h"

namespace zoo {

/// Traces of the sensors, neurons, joints or torques.
class TracesPanel : public TrialPanel {
    Q_OBJECT
public:
    explicit TracesPanel(Bench& bench, QWidget* parent = nullptr);

protected:
    void showTrial() override;

private:
    QComboBox* m_kind = new QComboBox;
    TracePlot* m_plot = new TracePlot;
};

} // namespace zoo
