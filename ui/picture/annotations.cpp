#include "ui/picture/annotations.h"

#include "ui/picture/task_ui.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"
#include "ui/support/widgets.h"

namespace zoo {
namespace {

QColor inkOn(const Scenery& scenery)
{
    return qGray(scenery.sky) < 128 ? 0xeef1f5 : 0x1d232b;
}

/// The leader first, down the right-hand side.
void paintStandings(QPainter& painter, const Shot& shot, const QSizeF& size)
{
    const QFontMetricsF metrics(painter.font(), painter.device());
    const double line = 1.15 * metrics.height();
    const auto score = [](const Actor& actor) { return actor.recording->score(actor.frame()); };
    Cast order = shot.cast;
    std::ranges::stable_sort(order, std::greater(), score);
    double widest = 0;
    for (const Actor& actor : order)
        widest = std::min(std::max(widest, metrics.horizontalAdvance(toQt(actor.name))), size.width() / 3);
    QRectF row(0, 0.6 * line, widest + 1.4 * line + metrics.horizontalAdvance("00.0 points"), line);
    row.moveRight(size.width() - 0.7 * line);
    for (const Actor& actor : order) {
        painter.fillRect(row.adjusted(-4, 0, 4, 0), withAlpha(shot.scenery.sky, 0.8));
        painter.fillRect(QRectF(row.left(), row.top() + 0.2 * line, 0.6 * line, 0.6 * line),
                         QColor(actor.tint.value_or(0)));
        painter.setPen(inkOn(shot.scenery));
        painter.drawText(row.adjusted(line, 0, 0, 0), Qt::AlignVCenter,
                         metrics.elidedText(toQt(actor.name), Qt::ElideMiddle, widest + 1));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight,
                         toQt(actor.recording->describeScore(score(actor))));
        row.translate(0, line);
    }
}

} // namespace

void paintNameTags(QPainter& painter, const Shot& shot, const QSizeF& size, const QRectF& caption)
{
    constexpr size_t kMostTags = 5; // More would hide the creatures.
    if (shot.cast.size() > kMostTags)
        return paintStandings(painter, shot, size);
    const QFontMetricsF metrics(painter.font(), painter.device());
    const double line = metrics.height();
    std::vector<QRectF> taken;
    const auto isTaken = [&](const QRectF& room) {
        return std::ranges::any_of(taken, [&](const QRectF& other) { return other.intersects(room); });
    };
    for (const Actor& actor : shot.cast) {
        const Eigen::Vector3d above =
            actor.steadyCentre() + Eigen::Vector3d(0, 0, 1.2 * actor.recording->body().bounds().sizes().z());
        const Eigen::Vector3d seen = shot.camera.project(above, {size.width(), size.height()});
        if (actor.name.empty() || seen.z() <= 0)
            continue;
        const QString text = metrics.elidedText(toQt(actor.name), Qt::ElideMiddle, size.width() / 3) + " · " +
                             toQt(actor.recording->describeScore(actor.recording->score(actor.frame())));
        QRectF tag(0, 0, metrics.horizontalAdvance(text) + line, 1.25 * line);
        tag.moveCenter({seen.x(), seen.y() - line});
        tag.moveLeft(std::max(0.0, std::min(tag.left(), size.width() - tag.width())));
        tag.moveTop(std::clamp(tag.top(), 0.0, size.height()));
        while (isTaken(tag))
            tag.translate(0, -2);
        while (tag.top() < 0 || caption.intersects(tag) || isTaken(tag))
            tag.translate(0, 2);
        taken.push_back(tag);

        painter.setPen(QPen(QColor(actor.tint.value_or(shot.scenery.creature)), line / 9));
        painter.setBrush(withAlpha(shot.scenery.sky, 0.85));
        painter.drawRoundedRect(tag, line / 3, line / 3);
        painter.setPen(inkOn(shot.scenery));
        painter.drawText(tag, Qt::AlignCenter, text);
    }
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
        if (!lines[i].isEmpty())
            painter.drawText(QRectF(margin, top, size.width() - 2 * margin, size.height()), Qt::TextWordWrap,
                             lines[i], &used);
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
    const std::string& name = experiment.body->name;
    return toQt(experiment.title().empty() ? name : experiment.title() + " (" + name + ")");
}

QString timeAndScore(const Actor& actor)
{
    return QString("%1 s · %2")
        .arg(actor.time, 0, 'f', 2)
        .arg(toQt(actor.recording->describeScore(actor.recording->score(actor.frame()))));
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
    if (settings.slope != 0)
        notes << QString("%1° %2, seen square to the ground")
                     .arg(std::abs(settings.slope))
                     .arg(settings.slope > 0 ? "uphill" : "downhill");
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
