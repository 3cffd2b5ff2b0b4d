#include "ui/panels/trial_panel.h"

#include "ui/plots/time_plot.h"
#include "ui/support/widgets.h"

#include <QEvent>

namespace zoo {

void follow(TimePlot& plot, Bench& bench)
{
    plot.setToolTip("Drag to move through time. Ctrl+scroll to zoom.");
    QObject::connect(&bench, &Bench::momentChanged, &plot, &TimePlot::setTime);
    QObject::connect(&plot, &TimePlot::scrubbed, &bench, &Bench::seekMoment);
    QObject::connect(&plot, &TimePlot::held, &bench.playback(), &Playback::hold);
    QObject::connect(&plot, &TimePlot::sensorClicked, &bench, &Bench::selectSensor);
    QObject::connect(&bench, &Bench::selectionChanged, &plot,
                     [&] { plot.setSelectedSensor(bench.selectedSensor()); });
}

TrialPanel::TrialPanel(Bench& bench, QWidget* parent)
    : QWidget(parent),
      m_bench(bench),
      m_raceNote(noteLabel("This panel is about one creature. Esc goes back to the champion."))
{
    m_raceNote->setParent(this);
    m_raceNote->setObjectName("raceNote");
    m_raceNote->setAlignment(Qt::AlignCenter);
    m_raceNote->setAutoFillBackground(true);
    m_raceNote->hide();
    for (const auto change : {&Bench::castChanged, &Bench::scenarioChanged, &Bench::selectionChanged}) {
        connect(&bench, change, this, [this] {
            m_outdated = true;
            setEnabled(m_bench.showsSubject());
            m_raceNote->setVisible(!m_bench.showsSubject());
            m_raceNote->raise();
            catchUp();
        });
    }
    connect(&bench.playback(), &Playback::timeChanged, this, [this] {
        if (m_trial && !m_outdated && !visibleRegion().isEmpty())
            showTime();
    });
}

bool TrialPanel::event(QEvent* event)
{
    m_outdated = m_outdated || event->type() == QEvent::FontChange;
    if (event->type() == QEvent::Paint && m_outdated)
        QMetaObject::invokeMethod(this, &TrialPanel::catchUp, Qt::QueuedConnection);
    if (event->type() == QEvent::Resize)
        m_raceNote->resize(size());
    return QWidget::event(event);
}

void TrialPanel::catchUp()
{
    // Until a new subject's first frames come, the trial on show is the last one's.
    const std::shared_ptr<const Recording> current = m_bench.trial();
    if (!m_outdated || !current || current->experiment().body != m_bench.subject()->experiment.body ||
        visibleRegion().isEmpty())
        return;
    m_outdated = false;
    m_trial = current;
    showTrial();
    showTime();
}

} // namespace zoo
