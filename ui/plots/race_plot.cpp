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
        longest = std::max(longest, actor.recording->plannedSteps() * actor.recording->step());
        labels.insert(actor.recording->experiment().settings.scoreLabel());
    }
    if (longest > 0)
        setDuration(longest, longest);
    yAxis->setLabel(labels.size() == 1 ? toQt(*labels.begin()) : "m or points");
    yAxis->ticker()->setTickCount(2);
    yAxis->setRange(scores.lower, scores.upper + 0.05 * scores.size());
    refresh();
}

void RacePlot::paintCursor(QCPPainter& painter)
{
    for (size_t index = m_cast.size(); index-- > 0;) { // The first goes on top.
        const Actor& actor = m_cast[index];
        const Recording& trial = *actor.recording;
        painter.setPen(QPen(QColor(actor.colour()),
                            (actor.role == Actor::Role::Crowd && actor.tint ? 1 : 2) * weight()));
        painter.drawPolyline(
            curve(trial.frameAt(time()) + 1, trial.step(), [&](int frame) { return trial.score(frame); }));
    }
    TimePlot::paintCursor(painter);
}

} // namespace zoo
