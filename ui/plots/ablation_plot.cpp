#include "ui/plots/ablation_plot.h"

#include "render/palette.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {

AblationPlot::AblationPlot(QWidget* parent) : Plot(parent)
{
    setAccessibleName("Score with each set of sensors cut");
    setToolTip("Click a row, or use the up and down keys, to replay it.");
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    yAxis->setLabel("sensors cut");
    yAxis2->setVisible(true);
}

void AblationPlot::setRows(std::vector<Ablation> rows, const Experiment& experiment)
{
    m_rows = std::move(rows);
    QStringList names;
    QStringList scores;
    QCPRange range(0, 0.1);
    for (const Ablation& row : m_rows) {
        names << toQt(describeCuts(row.cuts, experiment));
        scores << toQt(experiment.settings.describeScore(row.fitness));
        if (row.fitness != kDivergedScore)
            range.expand(row.fitness);
    }
    xAxis->setLabel(toQt(experiment.settings.scoreLabel()) + "; the dashed line is the intact score");
    labelRows(yAxis, names);
    labelRows(yAxis2, scores);
    xAxis->setRange(1.05 * range.lower, 1.05 * range.upper);
    needLines(1.1 * (m_rows.size() + 3));
    refresh();
}

void AblationPlot::mark(const Interventions& cuts, std::optional<int> sensor)
{
    const auto found = std::ranges::find(m_rows, cuts, &Ablation::cuts);
    m_markedRow = found == m_rows.end() ? -1 : static_cast<int>(found - m_rows.begin());
    m_markedSensor = sensor;
    refresh();
}

void AblationPlot::paintData(QCPPainter& painter)
{
    for (int index = 0; index < std::ssize(m_rows); ++index) {
        const Ablation& row = m_rows[index];
        if (m_markedSensor && stepOfCut(row.cuts, *m_markedSensor))
            highlightRow(painter, index);
        const double score = row.fitness == kDivergedScore ? 0 : row.fitness;
        const QRectF bar = QRectF(at(0, 0.36 - index), at(score, -0.36 - index)).normalized();
        painter.fillRect(bar, faintInk());
        // One or two cuts take their sensors' colours, one above the other.
        for (size_t i = 0; row.cuts.size() <= 2 && i < row.cuts.size(); ++i)
            painter.fillRect(bar.adjusted(0, bar.height() * i / 2, 0, 0),
                             QColor(seriesColour(row.cuts[i].cut()->sensor)));
        if (index == m_markedRow) {
            painter.setPen(QPen(ink(), 1.5));
            painter.drawRect(
                QRectF(at(xAxis->range().lower, 0.5 - index), at(xAxis->range().upper, -0.5 - index)));
        }
    }
    if (!m_rows.empty() && m_rows[0].fitness != kDivergedScore) {
        painter.setPen(dataPen(ink(), Qt::DashLine));
        painter.drawLine(
            QLineF(at(m_rows[0].fitness, yAxis->range().lower), at(m_rows[0].fitness, yAxis->range().upper)));
    }
}

void AblationPlot::choose(int row)
{
    if (row >= 0 && row < std::ssize(m_rows))
        emit rowChosen(row);
}

void AblationPlot::mousePressEvent(QMouseEvent* event)
{
    choose(qRound(-yAxis->pixelToCoord(event->position().y())));
}

void AblationPlot::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        choose(m_markedRow + (event->key() == Qt::Key_Down ? 1 : -1));
    else
        event->ignore();
}

} // namespace zoo
