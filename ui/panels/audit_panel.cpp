#include "ui/panels/audit_panel.h"

#include "ui/support/qt_text.h"
#include "ui/support/widgets.h"

namespace zoo {

AuditPanel::AuditPanel(Lab& lab, QAction* auditAction, QWidget* parent)
    : QWidget(parent), m_lab(lab), m_verdict(boldLabel()), m_details(plainLabel())
{
    m_verdict->setObjectName("verdict");
    m_verdict->setWordWrap(true);
    m_details->setWordWrap(true);
    m_plot->setMinimumHeight(90);

    auto* heading = new QHBoxLayout;
    heading->addWidget(m_verdict, 1);
    heading->addWidget(backstage(buttonFor(auditAction)));
    QVBoxLayout* layout = panelLayout(this);
    layout->addLayout(heading);
    layout->addWidget(progressOf(m_job));
    layout->addWidget(m_details);
    layout->addWidget(m_plot, 1);
    layout->addStretch();

    connect(auditAction, &QAction::triggered, this, &AuditPanel::start);
    connect(&m_job, &Job::failed, &lab.messages, &Messages::failed);
    connect(&lab.openRun, &OpenRun::replaced, this,
            &AuditPanel::reset); // Within a run, the verdict names its generation.
    connect(&lab.openRun, &OpenRun::shownGenerationChanged, this, [this] {
        if (!m_lab.openRun.shownGeneration())
            reset();
    });
    reset();
}

void AuditPanel::reset()
{
    m_job.cancel();
    m_verdict->setText("Is this champion for real?");
    m_details->setText(QString("An audit runs it from %1 new starts, and again with physics %2 times finer. "
                               "A sound gait keeps 80% of its distance, stays up, and keeps its limbs apart.")
                           .arg(Audit::kStarts)
                           .arg(Audit::kSubsteps));
    m_plot->hide();
}

void AuditPanel::start()
{
    const Subject* subject = m_lab.bench.subject();
    if (!subject)
        return;
    reset();
    m_verdict->setText("Auditing…");
    m_job.start(
        [audited = *subject, threads = m_lab.draft.threads()](const Progress& progress) {
            return audit(audited.experiment, audited.genome, threads, progress);
        },
        [this, caption = subject->caption](const Audit& found) { showAudit(found, caption); });
}

void AuditPanel::showAudit(const Audit& found, const QString& caption)
{
    const QString verdict = toQt(verdictName(found.verdict));
    m_verdict->setText(verdict.left(1).toUpper() + verdict.mid(1) + " (" + caption + ")");
    m_details->setText(toQt(found.explanation + "\n" + describeErrors(found)));
    m_plot->setAudit(found);
    m_plot->show();
}

} // namespace zoo
