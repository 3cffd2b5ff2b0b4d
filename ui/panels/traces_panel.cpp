#include "ui/panels/traces_panel.h"

#include "ui/support/widgets.h"

namespace zoo {

TracesPanel::TracesPanel(Bench& bench, QWidget* parent) : TrialPanel(bench, parent)
{
    m_kind->setObjectName("traceKind");
    m_kind->setToolTip("Which signals to show");
    m_kind->addItems(
        {"Sensors", "Neurons", "Joint angles and their targets", "Torques"}); // As in TracePlot::Kind.
    follow(*m_plot, bench.playback());
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(m_kind);
    layout->addWidget(scrolling(m_plot), 1);

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
        if (trial())
            showTrial();
    });
    connect(m_plot, &TimePlot::rowClicked, this,
            [this, &bench](int row) { bench.selectSensor(m_plot->sensorOfRow(row)); });
}

void TracesPanel::showTrial()
{
    m_plot->setTrial(trial(), static_cast<TracePlot::Kind>(m_kind->currentIndex()));
    m_plot->setSelectedSensor(bench().selectedSensor());
}

} // namespace zoo
