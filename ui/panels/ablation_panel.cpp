#include "ui/panels/ablation_panel.h"

#include "ui/support/widgets.h"
#include <QComboBox>

namespace zoo {

AblationPanel::AblationPanel(Lab& lab, QWidget* parent)
    : TrialPanel(lab.bench, parent), m_draft(lab.draft), m_kind(new QComboBox), m_note(noteLabel())
{
    QScrollArea* area = scrolling(m_plot);
    QVBoxLayout* layout = panelLayout(this);
    m_kind->setObjectName("ablated");
    m_kind->setAccessibleName("What is tried");
    m_kind->setToolTip("Try each cut and each pair, or each injury");
    m_kind->addItems({"Cuts", "Injuries"});
    auto* heading = new QHBoxLayout;
    heading->addWidget(m_kind, 0, Qt::AlignTop);
    heading->addWidget(m_note, 1);
    layout->addLayout(heading);
    layout->addWidget(progressOf(m_job));
    layout->addWidget(area, 1);

    connect(m_kind, &QComboBox::currentIndexChanged, this, [this] {
        m_job.cancel();
        m_computedFor.reset();
        if (bench().subject())
            showTrial();
    });
    connect(&m_job, &Job::busyChanged, m_plot, &QWidget::setHidden);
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
    const bool injuries = m_kind->currentIndex() == 1;
    const bool tooMany = !injuries && subject.experiment.body->sensors.size() > kMostSensors;
    m_note->setText(tooMany ? "With this many sensors the table takes long to compute. Make it with Export ▸ "
                              "Plot or Export ▸ Table."
                    : !injuries && subject.experiment.body->sensors.empty()
                        ? "This body has no sensors to cut. Give it some with Edit body."
                        : "Click one to replay it. Faint ones do no more than a nudge.");
    if (tooMany)
        m_plot->setRows({}, subject.experiment);
    else if (std::exchange(m_computedFor, scenario) != scenario) {
        m_plot->setRows({}, subject.experiment);
        m_job.start(
            [subject, scenario, injuries, threads = m_draft.threads()](const Progress& progress) {
                return (injuries ? measureInjuries : measureCuts)(subject.experiment, subject.genome,
                                                                  scenario, threads, progress);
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
