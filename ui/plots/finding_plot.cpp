#include "ui/plots/finding_plot.h"

#include "ui/picture/annotations.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

constexpr int kWidestTag = 290; // Pixels.

QCPRange padded(const QCPRange& range, double before, double after)
{
    const double size = std::max(range.size(), 1e-3);
    return {range.lower - before * size, range.upper + after * size};
}

/// Of all that the figure draws.
QCPRange rangeOfValues(const Finding& finding)
{
    const Analysis& analysis = finding.analysis;
    const bool scatter = analysis.kind == Analysis::Kind::Correlate && !analysis.ofMeans;
    const bool withRuns = scatter || analysis.kind == Analysis::Kind::Compare;
    QCPRange range(0, 0);
    for (const Series& series : finding.series) {
        if (!scatter)
            range.expand({series.estimate.low, series.estimate.high});
        for (const Observation& observation : withRuns ? series.observations : std::vector<Observation>())
            range.expand(observation.value);
        for (const Estimate& point : series.curve)
            range.expand({point.low, point.high});
    }
    return range;
}

} // namespace

FindingPlot::FindingPlot(QWidget* parent) : Plot(parent)
{
    setAccessibleName("The study's figure");
    setFocusPolicy(Qt::StrongFocus);
}

void FindingPlot::setFinding(Finding finding, const Study& study)
{
    m_finding = std::move(finding);
    m_places = study.places;
    m_key = SeriesKey(m_finding, study, onPaper());

    for (QCPAxis* axis : {xAxis, yAxis}) {
        axis->setTicker(QSharedPointer<QCPAxisTicker>::create());
        axis->grid()->setVisible(true);
    }
    axisRect()->setMinimumMargins({8, 8, 18, 8});
    needLines(12);
    if (m_finding.analysis.kind == Analysis::Kind::Curves)
        fitCurves(study);
    else if (m_finding.analysis.kind == Analysis::Kind::Correlate)
        fitPoints();
    else
        fitBars(study);
    thinOutTicks();
    refresh();
}

Finding FindingPlot::namedFinding() const
{
    Finding named = m_finding;
    std::map<std::string, std::string> names;
    for (qsizetype index = 0; Series& series : named.series)
        series.label = names[series.label] = m_key.names()[index++].toStdString();
    for (Comparison& comparison : named.comparisons)
        for (std::string* label : {&comparison.first, &comparison.second})
            if (const auto name = names.find(*label); name != names.end())
                *label = name->second;
    return named;
}

void FindingPlot::makeRoomForNames()
{
    const QFontMetrics metrics(scaledFont(font(), 0.9));
    int widest = 0;
    int lines = 0;
    for (const QString& name : m_key.names()) {
        const QString shown = SeriesKey::folded(name, metrics, roomForName(kWidestTag));
        widest = std::max(widest, metrics.size(0, shown).width());
        lines += 1 + static_cast<int>(shown.count('\n'));
    }
    axisRect()->setMinimumMargins({8, 8, widest + 18, 8});
    if (onPaper())
        needLines(std::max(12.0, 0.9 * lines + 4));
}

void FindingPlot::fitCurves(const Study& study)
{
    int last = 1;
    for (const Series& series : m_finding.series) {
        const Settings& settings = study.conditions[series.condition].experiment.settings;
        m_spacing = settings.unitsPerGeneration();
        xAxis->setLabel(toQt(settings.searchUnit()));
        last = std::max(last, settings.lastGeneration());
    }
    makeRoomForNames();
    countAlong(xAxis);
    xAxis->setRange(0, last * m_spacing);
    yAxis->setLabel(toQt(m_finding.analysis.unit));
    yAxis->setRange(padded(rangeOfValues(m_finding), 0.01, 0.04));
}

void FindingPlot::fitBars(const Study& study)
{
    QStringList names = m_key.names();
    qsizetype linesInRow = 1;
    for (qsizetype row = 0; row < names.size(); ++row) {
        const Series& series = m_finding.series[row];
        if (const Experiment& experiment = study.conditions[series.condition].experiment;
            onPaper() && series.label == experiment.body->name && !experiment.title().empty())
            names[row] = bodyTitle(experiment) + " (" + names[row] + ")";
        names[row] =
            SeriesKey::folded(names[row], QFontMetrics(yAxis->tickLabelFont()), roomForName(kWidestTag));
        linesInRow = std::max(linesInRow, 1 + names[row].count('\n'));
    }
    labelRows(yAxis, names, kWidestTag);
    yAxis->setLabel({});
    xAxis->setLabel(toQt(m_finding.analysis.unit));
    xAxis->setRange(padded(rangeOfValues(m_finding), 0.01, 0.03));
    needLines(std::max(8.0, 0.93 * ((1.2 * linesInRow - 0.2) * names.size() + 3)));
}

void FindingPlot::fitPoints()
{
    std::optional<QCPRange> across;
    for (const Series& series : m_finding.series)
        for (const Observation& observation : series.observations)
            across.emplace(across.value_or(QCPRange(observation.against, observation.against))
                               .expanded(observation.against));
    const Analysis& analysis = m_finding.analysis;
    xAxis->setLabel(toQt(analysis.against ? analysis.against->label : ""));
    xAxis->setRange(padded(across.value_or(QCPRange(0, 1)), 0.06, analysis.ofMeans ? 0.18 : 0.06));
    yAxis->setLabel(toQt(analysis.unit));
    if (xAxis->range().size() > 4)
        countAlong(xAxis);
    if (!analysis.ofMeans && m_finding.series.size() > 1)
        makeRoomForNames();
    yAxis->setRange(padded(rangeOfValues(m_finding), 0.03, 0.08));
}

QString FindingPlot::keyTo(const Analysis& analysis)
{
    switch (analysis.kind) {
    case Analysis::Kind::Curves:
        return "Lines are means over runs; bands are 95% intervals.";
    case Analysis::Kind::Correlate:
        return analysis.ofMeans ? "Points are means over runs, with 95% intervals." : "Each point is a run.";
    default:
        return "Bars are means, with 95% intervals; each dot is a run.";
    }
}

void FindingPlot::paintData(QCPPainter& painter)
{
    m_marks.clear();
    painter.setFont(scaledFont(font(), 0.9));
    if (std::ranges::all_of(m_finding.series, [](const Series& series) {
            return series.observations.empty() && series.curve.empty();
        })) {
        painter.setPen(faintInk());
        painter.drawText(axisRect()->rect(), Qt::AlignCenter, "None of these runs has finished yet.");
    } else if (m_finding.analysis.kind == Analysis::Kind::Curves) {
        paintCurves(painter);
    } else if (m_finding.analysis.kind == Analysis::Kind::Correlate) {
        paintPoints(painter);
    } else {
        paintBars(painter);
    }
}

void FindingPlot::paintCurves(QCPPainter& painter)
{
    std::vector<Tag> tags;
    for (int index = 0; index < std::ssize(m_finding.series); ++index) {
        const Series& series = m_finding.series[index];
        const auto line = [&](double Estimate::* field) {
            return curve(static_cast<int>(series.curve.size()), m_spacing,
                         [&](int generation) { return series.curve[generation].*field; });
        };
        if (series.curve.empty())
            continue;
        QPolygonF band = line(&Estimate::low);
        std::ranges::reverse(band);
        painter.setPen(Qt::NoPen);
        painter.setBrush(withAlpha(colourOf(index), m_finding.series.size() > 4 ? 0.1 : 0.2));
        painter.drawPolygon(band + line(&Estimate::high));
        const QPolygonF middle = line(&Estimate::mean);
        painter.setPen(QPen(colourOf(index), 1.8 * weight(), m_key.dashes(index)));
        painter.drawPolyline(middle.size() > 1 ? middle : QPolygonF{middle[0], middle[0] + QPointF(6, 0)});
        tags.push_back({{1.0 * axisRect()->right(), middle.last().y()}, index});
        // Before any has finished, the curve is the first run's.
        const int run = series.bestRun().value_or(series.condition);
        for (qsizetype point = middle.size(); point-- > 0;)
            m_marks.push_back(
                {QRectF(middle[point], middle[std::max<qsizetype>(0, point - 1)]).normalized(), run, index});
    }
    paintTags(painter, std::move(tags));
}

void FindingPlot::paintBars(QCPPainter& painter)
{
    for (int row = 0; row < std::ssize(m_finding.series); ++row) {
        const Series& series = m_finding.series[row];
        const std::optional<int> best = series.bestRun();
        if (!best)
            continue;
        const QRectF bar = QRectF(at(0, 0.38 - row), at(series.estimate.mean, -0.38 - row)).normalized();
        painter.fillRect(bar, withAlpha(colourOf(row), 0.35));
        for (int dot = 0; dot < std::ssize(series.observations); ++dot) {
            const Observation& seen = series.observations[dot];
            paintDot(painter,
                     at(seen.value, 0.6 * (0.5 - (dot + 0.5) / std::ssize(series.observations)) - row),
                     std::clamp(bar.height() / 8, 1.6, 2.5 + weight()), seen.run, row);
        }
        m_marks.push_back({bar, *best, row});
        painter.setPen(QPen(ink(), 1.4 * weight(), Qt::SolidLine, Qt::FlatCap));
        painter.drawLine(QLineF(at(series.estimate.low, -row), at(series.estimate.high, -row)));
        painter.drawLine(QLineF(at(series.estimate.mean, 0.38 - row), at(series.estimate.mean, -0.38 - row)));
    }
}

void FindingPlot::paintPoints(QCPPainter& painter)
{
    std::vector<Tag> tags;
    for (int index = 0; index < std::ssize(m_finding.series); ++index) {
        const Series& series = m_finding.series[index];
        const std::optional<int> best = series.bestRun();
        if (!m_finding.analysis.ofMeans) {
            for (const Observation& seen : series.observations)
                paintDot(painter, at(seen.against, seen.value), 3 + weight(), seen.run, index);
            if (best && m_finding.series.size() > 1)
                tags.push_back({{1.0 * axisRect()->right(), at(0, series.estimate.mean).y()}, index});
        } else if (best) {
            painter.setPen(QPen(colourOf(index), 1.4 * weight()));
            painter.drawLine(
                QLineF(at(series.against, series.estimate.low), at(series.against, series.estimate.high)));
            paintDot(painter, at(series.against, series.estimate.mean), 3.5 + weight(), *best, index);
            tags.push_back({at(series.against, series.estimate.mean) + QPointF(3, 0), index});
        }
    }
    paintTags(painter, std::move(tags));
}

void FindingPlot::paintDot(QCPPainter& painter, const QPointF& place, double radius, int run, int series)
{
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(series));
    if (onPaper() && m_finding.analysis.kind == Analysis::Kind::Correlate)
        m_key.paintShape(painter, place, radius, series, ink());
    else
        painter.drawEllipse(place, radius, radius);
    m_marks.push_back({QRectF(place, place), run, series});
}

void FindingPlot::paintTags(QCPPainter& painter, std::vector<Tag> tags) const
{
    const Analysis& analysis = m_finding.analysis;
    SeriesKey::TagLayout layout{.room = roomForName(kWidestTag)};
    if (!analysis.ofMeans) {
        layout.columnBottom = axisRect()->outerRect().bottom();
        layout.withShapes = onPaper() && analysis.kind == Analysis::Kind::Correlate;
    }
    painter.setClipping(false);
    m_key.paintTags(painter, std::move(tags), layout, ink());
}

std::optional<QPointF> FindingPlot::placeOf(int run) const
{
    const auto found = std::ranges::find(m_marks, run, &Mark::run);
    return found == m_marks.end() ? std::nullopt : std::optional(found->area.center());
}

void FindingPlot::setMarkedRun(std::optional<int> run)
{
    m_marked = run;
    cursorMoved();
}

void FindingPlot::paintCursor(QCPPainter& painter)
{
    painter.setClipping(false);
    painter.setPen(QPen(ink(), 2));
    painter.setBrush(Qt::NoBrush);
    if (const std::optional<QPointF> place = m_marked ? placeOf(*m_marked) : std::nullopt)
        painter.drawEllipse(*place, 6.5, 6.5);
}

/// A dot within reach comes before the bar behind it.
const FindingPlot::Mark* FindingPlot::markAt(const QPointF& point) const
{
    constexpr double kReach = 9; // Pixels.
    const auto distance = [&](const Mark& mark) {
        const QPointF nearest(std::clamp(point.x(), mark.area.left(), mark.area.right()),
                              std::clamp(point.y(), mark.area.top(), mark.area.bottom()));
        return QLineF(point, nearest).length() + (mark.area.isNull() ? 0 : 4);
    };
    const auto nearest = std::ranges::min_element(m_marks, {}, distance);
    return nearest != m_marks.end() && distance(*nearest) <= kReach ? &*nearest : nullptr;
}

void FindingPlot::mousePressEvent(QMouseEvent* event)
{
    if (const Mark* mark = markAt(event->position()))
        emit runChosen(mark->run);
}

void FindingPlot::mouseMoveEvent(QMouseEvent* event)
{
    const Mark* mark = markAt(event->position());
    setCursor(mark ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setToolTip(mark ? literalTip(QString("%1, seed %2. Click to replay its champion.")
                                     .arg(toQt(m_finding.series[mark->series].label),
                                          QString::number(m_places[mark->run].first)))
                    : "Click a curve, bar or point to replay a champion. The up and down keys go through "
                      "each condition's best.");
}

void FindingPlot::keyPressEvent(QKeyEvent* event)
{
    std::vector<int> runs;
    for (const Series& series : m_finding.series)
        if (const std::optional<int> best = series.bestRun())
            runs.push_back(*best);
    if (runs.empty() || (event->key() != Qt::Key_Down && event->key() != Qt::Key_Up))
        return event->ignore();
    if (event->key() == Qt::Key_Up)
        std::ranges::reverse(runs);
    const auto next = std::ranges::find(runs, m_marked.value_or(-1)) - runs.begin() + 1;
    emit runChosen(runs[next < std::ssize(runs) ? next : 0]);
}

} // namespace zoo
