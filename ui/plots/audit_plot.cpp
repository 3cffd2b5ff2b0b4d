#include "ui/plots/audit_plot.h"

#include "core/analysis/statistics.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {

void AuditPlot::setAudit(const Audit& audit)
{
    m_groups = {{audit.shown}, audit.nudged, audit.finer};
    QCPRange range(0, 0.1);
    for (std::vector<double>& group : m_groups) {
        std::erase(group, kDivergedScore);
        for (const double score : group)
            range.expand(score);
    }
    labelRows(yAxis, {"trial on show", "new starts", "finer physics"});
    xAxis->setLabel(toQt(audit.scale.label) + "; bars are medians");
    xAxis->setRange(range.lower - 0.04 * range.size(), range.upper + 0.04 * range.size());
    refresh();
}

void AuditPlot::paintData(QCPPainter& painter)
{
    for (int row = 0; row < std::ssize(m_groups); ++row) {
        const std::vector<double>& scores = m_groups[row];
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(accent(), 0.55));
        for (int i = 0; i < std::ssize(scores); ++i)
            painter.drawEllipse(at(scores[i], 0.5 * ((i + 0.5) / std::ssize(scores) - 0.5) - row),
                                2 + weight(), 2 + weight());
        if (!scores.empty()) {
            painter.setPen(QPen(ink(), 2 * weight()));
            painter.drawLine(
                QLineF(at(quantile(scores, 0.5), 0.36 - row), at(quantile(scores, 0.5), -0.36 - row)));
        }
    }
}

} // namespace zoo
