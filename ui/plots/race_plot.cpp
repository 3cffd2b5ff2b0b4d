#include "ui/plots/race_plot.h"

#include "ui/support/qt_text.h"

#include <set>

namespace zoo {

void RacePlot::setCast(Cast cast)
{
    m_cast = std::move(cast);
    QCPRange scores(0, 0.1);
    double longest = 0;
    std::set<std::string_view> labels;
    for (const Actor& actor : m_cast) {
        for (int frame = 0, frames = actor.recording->frameCount(); frame < frames; ++frame)
            scores.expand(actor.recording->score(frame));
        longest = std::max(longest, actor.recording->duration());
        labels.insert(actor.recording->experiment().settings.scoreLabel());
    }
    if (longest > 0)
        setDuration(longest);
    yAxis->setLabel(labels.size() == 1 ? toQt(*labels.begin()) : "m or points");
    yAxis->setRange(scores.lower, scores.upper + 0.05 * scores.size());
    refresh();
}

void RacePlot::paintData(QCPPainter& painter)
{
    for (const Actor& actor : m_cast) {
        const Recording& trial = *actor.recording;
        painter.setPen(QPen(QColor(actor.tint.value_or(0)), 2 * weight()));
        painter.drawPolyline(
            curve(trial.frameCount(), trial.step(), [&](int frame) { return trial.score(frame); }));
    }
}

} // namespace zoo
