#pragma once

#include "ui/panels/trial_panel.h"
#include "ui/plots/ablation_plot.h"
#include "ui/state/lab.h"

class QComboBox;

namespace zoo {

/// The ablation table of the subject, computed whenever the panel is in sight. Clicking a row replays it.
class AblationPanel : public TrialPanel {
    Q_OBJECT
public:
    explicit AblationPanel(Lab& lab, QWidget* parent = nullptr);

protected:
    void showTrial() override;

private:
    void markRows();

    const Draft& m_draft;
    QComboBox* m_kind;
    QLabel* m_note;
    AblationPlot* m_plot = new AblationPlot;
    Job m_job;
    std::optional<Scenario> m_computedFor;
};

} // namespace zoo
