#pragma once

#include "ui/plots/audit_plot.h"
#include "ui/state/lab.h"

namespace zoo {

/// Audits the subject when asked, and gives the verdict.
class AuditPanel : public QWidget {
    Q_OBJECT
public:
    AuditPanel(Lab& lab, QAction* auditAction, QWidget* parent = nullptr);

private:
    void start();
    void reset();
    void showAudit(const Audit& found, const QString& caption);

    Lab& m_lab;
    QLabel* m_verdict;
    QLabel* m_details;
    AuditPlot* m_plot = new AuditPlot;
    Job m_job;
};

} // namespace zoo
