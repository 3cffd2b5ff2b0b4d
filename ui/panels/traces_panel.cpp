#include "ui/panels/traces_panel.h"

#include "ui/support/widgets.h"

namespace zoo {

TracesPanel::TracesPanel(Bench& bench, QWidget* parent) : TrialPanel(bench, parent)
{
    m_kind->setObjectName("traceKind");
    m_kind->setToolTip("Which signals to show");
    m_kind->addItems(
        {"Sensors", "Neurons", "Joint angles and their targets", "Torques"}); // As in TracePlot::Kind.
    follow(*m_plot, bench);
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(m_kind);
    layout->addWidget(scrolling(m_plot), 1);

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
        if (trial())
            showTrial();
    });
}

void TracesPanel::showTrial()
{
    m_plot->setTrial(trial(), static_cast<TracePlot::Kind>(m_kind->currentIndex()));
}

} // namespace zoo
