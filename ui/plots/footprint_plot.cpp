#include "ui/plots/footprint_plot.h"

#include "render/shot.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

#include <set>

namespace zoo {

FootprintPlot::FootprintPlot(QWidget* parent) : TimePlot(parent)
{
    setAccessibleName("Footprints");
    yAxis2->setLabel("duty · phase");
}

void FootprintPlot::setTrials(std::shared_ptr<const Recording> trial, std::shared_ptr<const Recording> intact)
{
    m_trial = std::move(trial);
    m_intact = std::move(intact);
    const Body& body = m_trial->body();
    std::set<int> parts;
    for (const auto& recording : {m_trial, m_intact})
        if (recording)
            std::ranges::copy(recording->groundedParts(), std::inserter(parts, parts.end()));
    m_rows.assign(parts.begin(), parts.end());
    std::ranges::stable_sort(
        m_rows, {}, [&](int part) { return body.sensorOf(SensorKind::Touch, part).value_or(kMostParts); });

    QStringList names;
    m_rowSensors.clear();
    for (const int part : m_rows) {
        const std::optional<int> sensor = m_rowSensors.emplace_back(body.sensorOf(SensorKind::Touch, part));
        names << toQt(body.parts[part].name + (sensor ? " · " + body.sensors[*sensor].name : ""));
    }
    labelRows(yAxis, names);
    setGait(std::nullopt);
    setDuration(
        std::max(m_trial->duration(), m_intact ? m_intact->duration() : 0)); // The ghost may outlast it.
    if (onPaper() && m_intact)
        xAxis->setLabel("time (s); the thin grey bars are the intact creature's");
    setToolTip(QString(m_intact ? "The thin grey bars are the intact creature's. " : "") +
               "Drag to move through time. Ctrl+scroll to zoom.");
    needLines(0.85 * m_rows.size() + 2);
    refresh();
}

void FootprintPlot::setGait(const std::optional<Gait>& gait)
{
    QStringList measures(std::ssize(m_rows), QString(18, ' ')); // Blanks keep the axes still until they come.
    for (const FootMeasures& foot : gait ? gait->feet : std::vector<FootMeasures>())
        if (const auto row = std::ranges::find(m_rows, foot.part); row != m_rows.end())
            measures[row - m_rows.begin()] =
                QString("%1% · %2")
                    .arg(qRound(100 * foot.dutyFactor))
                    .arg(foot.phase ? QString::number(*foot.phase, 'f', 2) : "–");
    labelRows(yAxis2, measures);
    yAxis2->setVisible(true);
    refresh();
}

void FootprintPlot::paintData(QCPPainter& painter)
{
    if (!m_trial)
        return;
    for (int row = 0; row < std::ssize(m_rows); ++row) {
        const std::optional<int> sensor = m_rowSensors[row];
        if (sensor && sensor == m_selectedSensor)
            highlightRow(painter, row);
        paintBars(painter, *m_trial, row, 0.36, m_intact ? -0.12 : -0.36,
                  QColor(colourOfFoot(m_trial->body(), m_rows[row]).value_or(ink().rgb())));
        if (m_intact)
            paintBars(painter, *m_intact, row, -0.17, -0.38, mixed(ink(), palette().base().color(), 0.55));
    }
    paintEvents(painter);
}

void FootprintPlot::paintBars(QCPPainter& painter, const Recording& trial, int row, double top, double bottom,
                              const QColor& colour) const
{
    const double finest =
        onPaper() ? 0.1 : 0.5; // Pixels. Narrower gaps are closed, which bounds the number of bars.
    const int first = trial.frameAt(xAxis->range().lower);
    const int last = trial.frameAt(xAxis->range().upper);
    const int shortestGap =
        static_cast<int>(finest * xAxis->range().size() / trial.step() / axisRect()->width());
    for (int start = first; start <= last; ++start) {
        if (!trial.touching(start, m_rows[row]))
            continue;
        int end = start;
        for (int frame = start; frame <= last && frame <= end + 1 + shortestGap; ++frame)
            end = trial.touching(frame, m_rows[row]) ? frame : end;
        painter.fillRect(QRectF(at(start * trial.step(), top - row),
                                at(std::min((end + 1) * trial.step(), xAxis->range().upper), bottom - row)),
                         colour);
        start = end;
    }
}

/// Marks the moments of shoves, and of cuts and injuries that begin partway through.
void FootprintPlot::paintEvents(QCPPainter& painter) const
{
    painter.setPen(QPen(QColor(kCutColour), 1.5, Qt::DashLine));
    for (const Intervention& event : m_trial->interventions()) {
        const double time = event.fromStep * m_trial->step();
        if ((event.fromStep > 0 || event.shove()) && event.fromStep <= m_trial->plannedSteps())
            painter.drawLine(QLineF(at(time, yAxis->range().lower), at(time, yAxis->range().upper)));
    }
}

} // namespace zoo
