#include "ui/panels/ablation_panel.h"

#include "ui/support/widgets.h"

namespace zoo {

AblationPanel::AblationPanel(Lab& lab, QWidget* parent)
    : TrialPanel(lab.bench, parent), m_draft(lab.draft), m_note(noteLabel())
{
    QScrollArea* area = scrolling(m_plot);
    QVBoxLayout* layout = panelLayout(this);
    layout->addWidget(m_note);
    layout->addWidget(progressOf(m_job));
    layout->addWidget(area, 1);

    connect(&m_job, &Job::failed, &lab.messages, &Messages::failed);
    connect(m_plot, &AblationPlot::rowChosen, this, [this, area](int row) {
        area->ensureVisible(0, qRound(m_plot->placeOf(row).center().y()), 0, 20);
        bench().replaceCuts(m_plot->rows()[row].cuts);
        bench().playback().seek(0);
        bench().playback().setPlaying(true);
    });
    // The rows are one subject's, and must not be clicked for another.
    connect(&bench(), &Bench::subjectChanged, this, [this] {
        m_job.cancel();
        m_computedFor.reset();
        m_plot->setRows({}, bench().subject()->experiment);
    });
}

void AblationPanel::showTrial()
{
    const Subject& subject = *bench().subject();
    const Scenario scenario = bench().scenario().intact();
    constexpr size_t kMostSensors = 24; // 302 rows: about as many as should start without being asked for.
    const bool tooMany = subject.experiment.body->sensors.size() > kMostSensors;
    m_note->setText(tooMany ? "With this many sensors the table takes long to compute. Make it with Export ▸ "
                              "Plot or Export ▸ Table."
                    : subject.experiment.body->sensors.empty()
                        ? "This body has no sensors to cut. Give it some with Edit body."
                        : "Click a cut to replay it. Pale ones do no more than a nudge.");
    if (!tooMany && std::exchange(m_computedFor, scenario) != scenario) {
        m_plot->setRows({}, subject.experiment);
        m_job.start(
            [subject, scenario, threads = m_draft.threads()](const Progress& progress) {
                return measureCuts(subject.experiment, subject.genome, scenario, threads, progress);
            },
            [this](const std::vector<Ablation>& rows) {
                m_plot->setRows(rows, bench().subject()->experiment);
                markRows();
            });
    }
    markRows();
}

void AblationPanel::markRows()
{
    m_plot->mark(bench().cuts(), bench().selectedSensor());
}

} // namespace zoo
