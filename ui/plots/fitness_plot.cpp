#include "ui/plots/fitness_plot.h"

#include "ui/picture/task_ui.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

double bandBottom(const Generation& generation)
{
    return generation.mean - generation.deviation;
}

/// No genome is above the best.
double bandTop(const Generation& generation)
{
    return std::min(generation.mean + generation.deviation, generation.best);
}

} // namespace

FitnessPlot::FitnessPlot(QWidget* parent) : Plot(parent)
{
    setAccessibleName("Fitness by generation");
    xAxis->setLabel("generation");
    yAxis->setLabel("distance (m)");
    countAlong(xAxis);
    setCursor(Qt::PointingHandCursor);
}

void FitnessPlot::setRun(const Run* run)
{
    m_run = run;
    QCPRange scores(0, 0.1);
    if (run) {
        for (const Generation& generation : run->history)
            for (const double score : {generation.champion->fitness, generation.best, generation.mean,
                                       bandBottom(generation), bandTop(generation)})
                if (score != kDivergedScore)
                    scores.expand(score);
    }
    if (run && !run->history.empty())
        scores.expand(run->experiment.curriculum().pointsPerStage * (run->history.back().stage + 1));
    const Settings settings = run ? run->experiment.settings : Settings();
    const int last = onPaper() && run ? static_cast<int>(run->history.size()) - 1 : settings.lastGeneration();
    m_spacing = settings.unitsPerGeneration();
    xAxis->setLabel(toQt(settings.searchUnit()));
    const QString axis = taskUi(settings.task).labels().scoreAxis;
    yAxis->setLabel(axis.isEmpty() ? toQt(settings.scoreLabel()) : axis);
    xAxis->setRange(0, 1.0 * std::max(1, last) * m_spacing);
    yAxis->setRange(scores.lower - 0.02 * scores.size(), scores.upper + 0.08 * scores.size());
    refresh();
}

void FitnessPlot::setMarkedGeneration(std::optional<int> generation)
{
    m_marked = generation;
    cursorMoved();
}

void FitnessPlot::paintData(QCPPainter& painter)
{
    if (!m_run || m_run->history.empty()) {
        painter.setPen(faintInk());
        painter.drawText(axisRect()->rect(), Qt::AlignCenter,
                         m_run ? "No generation has been scored yet." : "Evolve (Ctrl+E) starts a run.");
        return;
    }
    const std::vector<Generation>& history = m_run->history;
    const auto line = [&](auto score) {
        QPolygonF points = curve(static_cast<int>(history.size()), m_spacing, [&](int i) {
            return std::max(std::invoke(score, history[i]), yAxis->range().lower);
        });
        return points.size() == 1 ? points << points[0] + QPointF(6, 0) : points;
    };
    paintStages(painter);
    const QColor band = mixed(palette().base().color(), accent(), 0.2);
    QPolygonF outline = line(bandBottom);
    std::ranges::reverse(outline);
    painter.setPen(Qt::NoPen);
    painter.setBrush(band);
    painter.drawPolygon(outline + line(bandTop));

    const QPen mean = dataPen(accent(), onPaper() ? Qt::DashLine : Qt::SolidLine);
    const QPen best(ink(), 1.8 * weight());
    painter.setPen(mean);
    const TaskUi::Labels labels = taskUi(m_run->experiment.settings.task).labels();
    const bool steadyState = m_spacing > 1; // Then the search's scores are for training, and not comparable.
    painter.drawPolyline(
        line([&](const Generation& generation) { return m_run->recentMean(generation.index); }));
    painter.setPen(best);
    painter.drawPolyline(line([](const Generation& generation) { return generation.champion->fitness; }));
    std::vector<std::pair<QPen, QString>> key = {{best, labels.champion}};
    // The search's own best is one lucky trial, or for a chaotic gait one that only its engine repeats.
    const auto apart = [](const Generation& generation) {
        return generation.best > 1.01 * std::abs(generation.champion->fitness);
    };
    if (!steadyState && std::ranges::any_of(history, apart)) {
        key.emplace_back(dataPen(faintInk(), Qt::DotLine), "luckiest");
        painter.setPen(key.back().first);
        painter.drawPolyline(line(&Generation::best));
    }
    key.emplace_back(mean, steadyState ? "training" : "mean");
    key.emplace_back(QPen(band, 9), "± s.d.");
    paintLegend(painter, key);
}

/// A stage is a step of the staircase: it spans its generations, and its points.
void FitnessPlot::paintStages(QCPPainter& painter) const
{
    const std::vector<Generation>& history = m_run->history;
    const Curriculum course = m_run->experiment.curriculum();
    if (course.stages.empty())
        return;
    painter.setFont(scaledFont(font(), 0.85));
    for (auto first = history.begin(); first != history.end();) {
        const auto end = std::ranges::upper_bound(history, first->stage, {}, &Generation::stage);
        const double credit = course.pointsPerStage * first->stage;
        const QRectF step =
            QRectF(at(std::max(0, first->index - 1) * m_spacing, credit + course.pointsPerStage),
                   at(std::prev(end)->index * m_spacing, credit)) &
            axisRect()->rect();
        painter.fillRect(step, withAlpha(seriesColour(first->stage % 2 == 0 ? 0 : 2), 0.22));

        // Beside the step, where the curves are not.
        const QString name = toQt(course.stages[first->stage]);
        const double width = painter.fontMetrics().horizontalAdvance(name) + 6;
        const bool before = step.left() - width > axisRect()->left();
        const double left =
            before ? step.left() - width
                   : std::min(step.right() + 0.04 * axisRect()->width(), axisRect()->right() - width);
        painter.setPen(ink());
        painter.drawText(QPointF(left, step.center().y() + painter.fontMetrics().capHeight() / 2.0), name);
        first = end;
    }
}

void FitnessPlot::paintCursor(QCPPainter& painter)
{
    if (!m_run || !m_marked || *m_marked >= std::ssize(m_run->history))
        return;
    const QPointF point = at(*m_marked * m_spacing,
                             std::max(m_run->history[*m_marked].champion->fitness, yAxis->range().lower));
    const QColor colour(seriesColour(5));
    painter.setClipping(false);
    painter.setPen(QPen(colour, weight()));
    painter.drawLine(QLineF(point, at(*m_marked * m_spacing, yAxis->range().lower)));
    painter.setBrush(colour);
    painter.drawEllipse(point, 3 + weight(), 3 + weight());
}

std::optional<int> FitnessPlot::generationAt(const QMouseEvent& event) const
{
    if (!m_run || m_run->history.empty())
        return std::nullopt;
    return std::clamp(qRound(xAxis->pixelToCoord(event.position().x()) / m_spacing), 0,
                      m_run->history.back().index);
}

void FitnessPlot::mousePressEvent(QMouseEvent* event)
{
    if (const std::optional<int> generation = generationAt(*event))
        emit generationClicked(*generation);
}

void FitnessPlot::mouseMoveEvent(QMouseEvent* event)
{
    const std::optional<int> index = generationAt(*event);
    if (!index)
        return;
    const Generation& generation = m_run->history[*index];
    setToolTip(QString("At %1: champion %2, mean %3. Click to replay its champion.")
                   .arg(toQt(m_run->experiment.settings.describeGeneration(*index)))
                   .arg(toQt(m_run->experiment.settings.describeTypical(generation.champion->fitness)),
                        toQt(m_run->experiment.settings.describeScore(generation.mean))));
}

} // namespace zoo
