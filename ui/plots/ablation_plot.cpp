#include "ui/plots/ablation_plot.h"

#include "render/palette.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

constexpr double kCellLines = 1.3; // A cell's height, in lines of text.
constexpr double kAxisLines = 2.6; // Between the bars and the matrix's heading.

double drawable(double score)
{
    return score == kDivergedScore ? 0 : score;
}

} // namespace

AblationPlot::AblationPlot(QWidget* parent) : Plot(parent)
{
    setAccessibleName("Score with each set of sensors cut");
    setToolTip("Click a bar or a cell, or use the up and down keys, to replay it.");
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::PointingHandCursor);
    yAxis->setLabel("sensors cut");
    yAxis2->setVisible(true);
}

void AblationPlot::setRows(std::vector<Ablation> rows, const Experiment& experiment)
{
    m_rows = std::move(rows);
    m_bars.clear();
    m_sensors.clear();
    const bool injuries = std::ranges::any_of(m_rows, &Ablation::injures);
    yAxis->setLabel(injuries ? "" : "sensors cut");
    if (!m_rows.empty() && !injuries && experiment.body->sensors.size() > 2)
        for (const Sensor& sensor : experiment.body->sensors)
            m_sensors << toQt(sensor.name);
    QStringList names;
    QStringList scores;
    QCPRange range(0, 0.1);
    for (int index = 0; index < std::ssize(m_rows); ++index) {
        const Ablation& row = m_rows[index];
        if (row.cuts.size() == 2 && !m_sensors.empty())
            continue;
        m_bars.push_back(index);
        names << toQt(row.injures() ? describeInterventions(row.cuts, experiment) : row.describe(experiment));
        scores << toQt(experiment.settings.describeScore(row.spread.median));
        for (const double score : {row.spread.low, row.spread.median, row.spread.high})
            range.expand(drawable(score));
    }
    xAxis->setLabel(toQt(experiment.settings.scoreLabel()) +
                    (onPaper() ? ": median, and 80% of starts" : ": median, 80% of starts"));
    labelRows(yAxis, names);
    labelRows(yAxis2, scores);
    xAxis->setRange(1.05 * range.lower, 1.05 * range.upper);
    makeRoom();
    refresh();
}

/// Its heading, its columns' names and its cells.
double AblationPlot::matrixLines() const
{
    return m_sensors.empty() ? 0 : kCellLines * (m_sensors.size() + 1) + 0.3;
}

void AblationPlot::makeRoom()
{
    axisRect()->setMinimumMargins({8, 8, 18, qRound((kAxisLines + matrixLines()) * fontMetrics().height())});
    needLines(1.1 * (m_bars.size() + 1) + kAxisLines + matrixLines());
}

void AblationPlot::changeEvent(QEvent* event)
{
    Plot::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        makeRoom();
}

/// The lesser of a pair's sensors is its column, and the greater its line. Line -1 is the heading's.
QRectF AblationPlot::cell(int column, int line) const
{
    const double text = fontMetrics().height();
    const double left = axisRect()->left();
    const QSizeF size((viewport().right() - 8 - left) / (m_sensors.size() - 1), kCellLines * text);
    return {
        {left + column * size.width(), axisRect()->bottom() + kAxisLines * text + (line + 1) * size.height()},
        size};
}

QRectF AblationPlot::placeOf(int row) const
{
    const auto bar = std::ranges::find(m_bars, row);
    if (bar == m_bars.end())
        return cell(m_rows[row].cuts[0].cut()->sensor, m_rows[row].cuts[1].cut()->sensor);
    const double middle = -1.0 * (bar - m_bars.begin());
    return {QPointF(axisRect()->left(), yAxis->coordToPixel(middle + 0.5)),
            QPointF(viewport().right() - 1, yAxis->coordToPixel(middle - 0.5))};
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
    if (m_rows.empty())
        return;
    painter.setClipping(false);
    painter.setFont(scaledFont(font(), 0.9));
    for (int row = 0; row < std::ssize(m_rows); ++row)
        std::ranges::count(m_bars, row) > 0 ? paintBar(painter, row) : paintCell(painter, row);
    paintMatrixLabels(painter);
    const double intact = drawable(m_rows[0].spread.median);
    painter.setPen(dataPen(ink(), Qt::DashLine));
    painter.drawLine(QLineF(at(intact, yAxis->range().lower), at(intact, yAxis->range().upper)));
    painter.setPen(QPen(ink(), 1.5));
    if (m_markedRow >= 0 && m_markedRow < std::ssize(m_rows))
        painter.drawRect(placeOf(m_markedRow));
}

void AblationPlot::paintBar(QCPPainter& painter, int row) const
{
    const Ablation& cut = m_rows[row];
    const auto line = static_cast<int>(std::ranges::find(m_bars, row) - m_bars.begin());
    if (m_markedSensor && stepOfCut(cut.cuts, *m_markedSensor))
        highlightRow(painter, line);
    const QColor colour = cut.injures()          ? QColor(kCutColour)
                          : cut.cuts.size() == 1 ? QColor(seriesColour(cut.cuts[0].cut()->sensor))
                                                 : faintInk();
    painter.fillRect(QRectF(at(0, 0.36 - line), at(drawable(cut.spread.median), -0.36 - line)).normalized(),
                     withAlpha(colour, cut.matters || row == 0 ? 1 : 0.3));
    painter.setPen(dataPen(ink()));
    painter.drawLine(QLineF(at(drawable(cut.spread.low), -line), at(drawable(cut.spread.high), -line)));
    for (const double end : {drawable(cut.spread.low), drawable(cut.spread.high)})
        painter.drawLine(QLineF(at(end, 0.18 - line), at(end, -0.18 - line)));
}

/// The more that a pair changes, the stronger its colour: orange for a loss, and the accent for a gain.
void AblationPlot::paintCell(QCPPainter& painter, int row) const
{
    const Ablation& pair = m_rows[row];
    const QRectF box = placeOf(row).adjusted(1, 1, -1, -1);
    const double intact = drawable(m_rows[0].spread.median);
    const double change = (drawable(pair.spread.median) - intact) / std::max(0.1, std::abs(intact));
    painter.fillRect(box, pair.matters ? withAlpha(change < 0 ? QColor(0xd55e00) : accent(),
                                                   0.15 + 0.5 * std::min(1.0, std::abs(change)))
                                       : withAlpha(ink(), 0.05));
    if (m_markedSensor && stepOfCut(pair.cuts, *m_markedSensor)) {
        painter.setPen(QPen(QColor(kSelectionColour), 2));
        painter.drawRect(box);
    }
    const QString text = pair.spread.median == kDivergedScore
                             ? "–"
                             : QString::number(std::round(10 * pair.spread.median) / 10 + 0.0, 'f', 1);
    painter.setPen(pair.matters ? ink() : faintInk());
    if (painter.fontMetrics().horizontalAdvance(text) < box.width())
        painter.drawText(box, Qt::AlignCenter, text);
}

void AblationPlot::paintMatrixLabels(QCPPainter& painter) const
{
    const auto count = static_cast<int>(m_sensors.size());
    if (count == 0)
        return;
    painter.setPen(ink());
    painter.drawText(cell(0, -1) | cell(count - 2, -1), Qt::AlignVCenter, "Medians with two sensors cut");
    for (int sensor = 1; sensor < count; ++sensor) {
        const QRectF first = cell(0, sensor);
        painter.drawText(QRectF(0, first.top(), first.left() - 5, first.height()),
                         Qt::AlignVCenter | Qt::AlignRight, m_sensors[sensor]);
        // Where columns are narrow, only some are named.
        if ((sensor - 1) %
                qCeil(painter.fontMetrics().horizontalAdvance(m_sensors.back() + " ") / first.width()) ==
            0)
            painter.drawText(cell(sensor - 1, sensor - 1), Qt::AlignCenter | Qt::TextDontClip,
                             m_sensors[sensor - 1]);
    }
    if (onPaper()) // In the matrix's empty corner.
        painter.drawText(cell((count - 1) / 2, 0) | cell(count - 2, 1),
                         Qt::AlignTop | Qt::AlignRight | Qt::TextWordWrap,
                         "Pale cuts do no more than a nudge would.");
}

void AblationPlot::choose(int row)
{
    if (row >= 0 && row < std::ssize(m_rows))
        emit rowChosen(row);
}

void AblationPlot::mousePressEvent(QMouseEvent* event)
{
    for (int row = 0; row < std::ssize(m_rows); ++row)
        if (placeOf(row).contains(event->position()))
            return choose(row);
}

void AblationPlot::keyPressEvent(QKeyEvent* event)
{
    if (event->key() == Qt::Key_Down || event->key() == Qt::Key_Up)
        choose(m_markedRow + (event->key() == Qt::Key_Down ? 1 : -1));
    else
        event->ignore();
}

} // namespace zoo
