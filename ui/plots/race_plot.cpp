#include "ui/plots/race_plot.h"

namespace zoo {

void RacePlot::setCast(Cast cast)
{
    m_cast = std::move(cast);
    QCPRange scores(0, 0.1);
    for (const Actor& actor : m_cast) {
        for (int frame = 0, frames = actor.recording->frameCount(); frame < frames; ++frame)
            scores.expand(actor.recording->score(frame));
        setDuration(actor.recording->duration());
    }
    yAxis->setLabel("distance (m)");
    yAxis->setRange(scores.lower, scores.upper + 0.05 * scores.size());
    refresh();
}

void RacePlot::paintData(QCPPainter& painter)
{
    for (const Actor& actor : m_cast) {
        const Recording& trial = *actor.recording;
        painter.setPen(QPen(QColor(actor.tint.value_or(0)), 2));
        painter.drawPolyline(
            curve(trial.frameCount(), trial.step(), [&](int frame) { return trial.score(frame); }));
    }
}

} // namespace zoo
