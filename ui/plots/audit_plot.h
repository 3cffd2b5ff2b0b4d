#pragma once

#include "core/dissect/audit.h"
#include "ui/plots/plot.h"

namespace zoo {

/// An audit's trials as dots, with each group's median.
class AuditPlot : public Plot {
    Q_OBJECT
public:
    using Plot::Plot;
    void setAudit(const Audit& audit);

protected:
    void paintData(QCPPainter& painter) override;

private:
    std::vector<std::vector<double>> m_groups;
};

} // namespace zoo
