#include "ui/picture/annotations.h"

#include "ui/picture/task_ui.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"
#include <QRegularExpression>

namespace zoo {

QColor inkOn(const Scenery& scenery)
{
    return qGray(scenery.sky) < 128 ? 0xeef1f5 : 0x1d232b;
}

QString keptWithUnits(QString text)
{
    static const QRegularExpression quantity(R"((\d) (m|s|points)\b)");
    return text.replace(quantity, "\\1\u00a0\\2");
}

QRectF paintCaption(QPainter& painter, const QStringList& lines, const Scenery& scenery, const QSizeF& size)
{
    const QFont plain = painter.font();
    const double margin = 0.8 * QFontMetricsF(plain, painter.device()).height();
    double top = 0.7 * margin;
    QRectF whole;
    painter.setPen(inkOn(scenery));
    for (qsizetype i = 0; i < lines.size(); ++i) {
        painter.setFont(i == 0 ? scaledFont(plain, 1.35, QFont::Bold) : plain);
        QRectF used;
        if (!lines[i].isEmpty()) {
            const QRectF room(margin, top, size.width() - 2 * margin, size.height());
            const QString text = keptWithUnits(lines[i]);
            used = painter.boundingRect(room, Qt::TextWordWrap, text);
            painter.fillRect(used.adjusted(-3, 0, 3, 1),
                             withAlpha(scenery.sky, 0.55)); // In case a creature is behind it.
            painter.drawText(room, Qt::TextWordWrap, text);
        }
        top += used.height() + 1;
        whole |= used;
    }
    painter.setFont(plain);
    return whole;
}

void paintArrow(QPainter& painter, const QPointF& from, const QPointF& to)
{
    const double head = QFontMetricsF(painter.font(), painter.device()).height();
    painter.setPen(QPen(QColor(0xd55e00), head / 4, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(from, to);
    for (const double sweep : {-28, 28})
        painter.drawLine(QLineF::fromPolar(head, QLineF(to, from).angle() + sweep).translated(to));
}

void paintShoves(QPainter& painter, const Shot& shot, const QSizeF& size)
{
    const Actor& actor = shot.cast.front();
    const Recording& trial = *actor.recording;
    const auto onScreen = [&](const Eigen::Vector3d& point) {
        const Eigen::Vector3d seen = shot.camera.project(point, {size.width(), size.height()});
        return QPointF(seen.x(), seen.y());
    };
    for (const Intervention& event : trial.scenario().interventions) {
        const Shove* shove = event.shove();
        if (const double since = actor.time - event.fromStep * trial.step();
            shove && since >= -trial.step() && since < 2 * Shove::kDuration) {
            const Eigen::Vector3d point = trial.linkPoseAt(actor.time, shove->link) * shove->point;
            paintArrow(painter, onScreen(point),
                       onScreen(point + shove->impulse / (kShovePerMetre * trial.body().mass())));
        }
    }
}

QString bodyTitle(const Experiment& experiment)
{
    return toQt(experiment.title().empty() ? experiment.body->name : experiment.title());
}

QString timeAndScore(const Actor& actor)
{
    // A curriculum's champions have points for their stages too, so a trial's own would be a second score.
    const bool staged = !actor.recording->experiment().curriculum().stages.empty();
    return QString("%1 s").arg(actor.time, 0, 'f', 2) +
           (staged ? "" : " · " + toQt(actor.recording->describeScore(actor.score())) + " so far");
}

QString describeAct(const Act& act, bool inStory)
{
    const QString generation =
        toQt(act.cast.front().recording->experiment().settings.describeGeneration(act.generation));
    const QString others = act.cast.size() == 1            ? ""
                           : inStory && act.generation > 0 ? ", with earlier champions"
                           : inStory                       ? ", with others that it began among"
                                                           : ", with others from gold to blue by rank";
    return (inStory && act.generation > 0 ? "champion at " : "the best of ") + generation + others +
           (act.pace > 1 ? QString(" · %1× speed").arg(act.pace) : "");
}

QString describeSweep(const Actor& actor)
{
    const Body& body = actor.recording->body();
    const auto motor = static_cast<size_t>(actor.time / kSweepSeconds);
    if (actor.recording->scenario().drive != Drive::Sweep || motor >= body.motors.size())
        return {};
    return QString("M%1: ").arg(motor + 1) + toQt(body.axes[body.motors[motor]].name);
}

QString describeWorld(const Actor& actor)
{
    const Settings& settings = actor.recording->experiment().settings;
    QStringList notes = taskUi(settings.task).describeWorld(actor);
    if (settings.fitness != Settings(settings.task).fitness) {
        const std::string goal = findSetting("fitness", {}).shorthandOf(settings.fitness);
        notes << toQt(goal.empty() ? "scored as " + settings.fitness : "goal: " + goal);
    }
    if (const double slope = actor.recording->experiment().world().slope; slope != 0)
        notes << QString("%1° %2")
                     .arg(std::abs(toDegrees(slope)), 0, 'g', 2)
                     .arg(slope > 0 ? "uphill" : "downhill");
    if (const Relief& relief = actor.recording->terrain().relief(); !relief.isLevel())
        notes << QString("%1 of %2 cm")
                     .arg(relief.kind == Relief::Kind::Rough ? "bumps" : "steps")
                     .arg(100 * relief.height);
    return notes.join(" · ");
}

QString describeChange(const Recording& trial, const Recording* intact)
{
    QString text = toQt(describeInterventions(trial.scenario().interventions, trial.experiment()));
    if (text.isEmpty() || !trial.outcome())
        return text;
    text += ": " + toQt(trial.describeScore(trial.outcome()->fitness)) + " in this trial";
    if (intact && intact->outcome())
        text += QString(", against %1 intact").arg(toQt(trial.describeScore(intact->outcome()->fitness)));
    return text;
}

} // namespace zoo
