#include "ui/picture/labels.h"

#include "core/trial/damage.h"
#include "ui/picture/annotations.h"
#include "ui/picture/task_ui.h"
#include "ui/support/qt_text.h"
#include "ui/support/theme.h"

namespace zoo {
namespace {

QString scoreOf(const Actor& actor)
{
    const std::string failure = actor.isOut() ? actor.recording->describeFailure() : "";
    return toQt(actor.recording->describeScore(actor.score()) + (failure.empty() ? "" : ", " + failure));
}

constexpr double kStandingsRow = 1.1;          // Lines of text.
constexpr QMarginsF kStandingsRim(5, 3, 5, 3); // Pixels.

double widestName(const Cast& cast, const QSizeF& size, const QFontMetricsF& metrics)
{
    double widest = 0;
    for (const Actor& actor : cast)
        widest = std::max(widest, metrics.horizontalAdvance(toQt(actor.name)));
    return std::min(widest, size.width() / 3);
}

/// The leader comes first.
void paintStandings(QPainter& painter, const Shot& shot, const QSizeF& size)
{
    const QFontMetricsF metrics(painter.font(), painter.device());
    const double line = kStandingsRow * metrics.height();
    const double widest = widestName(shot.cast, size, metrics);
    Cast order = shot.cast;
    std::ranges::stable_sort(order, std::greater(), &Actor::score);
    const QRectF table = placeStandings(shot.cast, size, metrics);
    QRectF row = table - kStandingsRim;
    row.setHeight(line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(shot.scenery.sky, 0.8));
    painter.drawRoundedRect(table, 5, 5);
    for (const Actor& actor : order) {
        painter.fillRect(QRectF(row.left(), row.top() + 0.2 * line, 0.6 * line, 0.6 * line),
                         QColor(actor.colour()));
        painter.setPen(withAlpha(inkOn(shot.scenery), actor.isOut() ? 0.5 : 1));
        painter.drawText(row.adjusted(line, 0, 0, 0), Qt::AlignVCenter,
                         metrics.elidedText(toQt(actor.name), Qt::ElideMiddle, widest + 1));
        painter.drawText(row, Qt::AlignVCenter | Qt::AlignRight,
                         toQt(actor.recording->describeScore(actor.score())));
        row.translate(0, line);
    }
}

/// Behind, above, below and ahead of an outline, in that order of liking.
std::array<QRectF, 4> placesBeside(const QRectF& outline, const QSizeF& tag)
{
    const QPointF centred = outline.center() - QPointF(tag.width(), tag.height()) / 2;
    return {QRectF({outline.left() - tag.width() - 2, centred.y()}, tag),
            QRectF({centred.x(), outline.top() - tag.height() - 2}, tag),
            QRectF({centred.x(), outline.bottom() + 2}, tag),
            QRectF({outline.right() + 2, centred.y()}, tag)};
}

void paintTag(QPainter& painter, const QRectF& tag, const QString& text, Colour colour,
              const Scenery& scenery)
{
    painter.setPen(QPen(QColor(colour), tag.height() / 11));
    painter.setBrush(withAlpha(scenery.sky, 0.85));
    painter.drawRoundedRect(tag, tag.height() / 4, tag.height() / 4);
    painter.setPen(inkOn(scenery));
    painter.drawText(tag, Qt::AlignCenter, text);
}

} // namespace

QRectF steadyOutline(const Actor& actor, const Camera& camera, const QSizeF& size)
{
    const Eigen::Vector3d extent = actor.recording->body().bounds().sizes();
    const Eigen::Vector3d middle = camera.project(
        actor.steadyCentre() + Eigen::Vector3d(0, 0, extent.z() / 2), {size.width(), size.height()});
    if (middle.z() <= 0)
        return {};
    const Eigen::Vector3d seen = camera.axes().transpose().cwiseAbs2() * extent.cwiseAbs2();
    const double scale = 1.15 * size.height() / (2 * middle.z() * std::tan(camera.viewpoint.fieldOfView / 2));
    QRectF outline(0, 0, scale * std::sqrt(seen.x()), scale * std::sqrt(seen.y()));
    outline.moveCenter({middle.x(), middle.y()});
    return outline;
}

QRectF placeStandings(const Cast& cast, const QSizeF& size, const QFontMetricsF& metrics)
{
    const double line = kStandingsRow * metrics.height();
    const QString longestScore = toQt(cast.front().recording->describeScore(888));
    QRectF rows(0, 0, widestName(cast, size, metrics) + 1.6 * line + metrics.horizontalAdvance(longestScore),
                cast.size() * line);
    const double footer = (cast.front().recording->hasField() ? 3.6 : 2) * line; // A world has a key there.
    rows.moveBottomRight({size.width() - 0.9 * line, size.height() - footer});
    return rows + kStandingsRim;
}

void paintNameTags(QPainter& painter, const Shot& shot, const QSizeF& size, const QRectF& caption)
{
    const QFontMetricsF metrics(painter.font(), painter.device());
    const auto tagFor = [&](const QString& text) {
        return QSizeF(metrics.horizontalAdvance(text) + metrics.height(), 1.25 * metrics.height());
    };
    if (shot.flag) {
        const Eigen::Vector3d top = shot.camera.project(
            {shot.flag->x(), shot.flag->y(), flagHeight(shot.cast)}, {size.width(), size.height()});
        if (top.z() > 0)
            paintTag(painter, placesBeside({top.x(), top.y(), 0, 0}, tagFor("record"))[1], "record",
                     kRecordColour, shot.scenery);
    }
    const bool tabled = shot.cast.front().role == Actor::Role::Racer && shot.cast.size() > 3;
    std::vector<QRectF> taken;
    for (const Actor& actor : shot.cast)
        taken.push_back(steadyOutline(actor, shot.camera, size));
    taken.push_back(caption);
    if (tabled) {
        paintStandings(painter, shot, size);
        taken.push_back(placeStandings(shot.cast, size, metrics));
    }
    const auto isFree = [&](const QRectF& room) {
        return QRectF({}, size).contains(room) &&
               std::ranges::none_of(taken, [&](const QRectF& other) { return other.intersects(room); });
    };
    for (size_t index = 0; index < shot.cast.size(); ++index) {
        const Actor& actor = shot.cast[index];
        if (actor.name.empty() || !taken[index].intersects(QRectF({}, size)))
            continue;
        const QString text = metrics.elidedText(toQt(actor.name), Qt::ElideMiddle, size.width() / 3) +
                             (tabled && !actor.isOut() ? "" : " · " + scoreOf(actor));
        std::array<QRectF, 4> places = placesBeside(taken[index], tagFor(text));
        if (!actor.lane)
            std::swap(places[0], places[1]);
        const auto free = std::ranges::find_if(places, isFree);
        if (free != places.end() || !tabled) // The table has those that find no room.
            paintTag(painter, taken.emplace_back(free != places.end() ? *free : places[0]), text,
                     actor.colour(), shot.scenery);
    }
}

std::vector<InjuryTag> placeInjuryTags(const Shot& shot, const QSizeF& size, const QFontMetricsF& metrics)
{
    const Actor& subject = shot.cast.front();
    const double line = metrics.height();
    std::vector<InjuryTag> tags;
    QPointF corner(0.8 * line, size.height() - 3.4 * line);
    for (const Intervention& injury :
         subject.role == Actor::Role::Subject ? subject.injuries() : Interventions()) {
        const int axis = injury.jam() ? injury.jam()->axis : injury.slacken() ? injury.slacken()->axis : -1;
        const QString text = toQt(describeInjury({injury.what}, subject.recording->experiment()) +
                                  (axis < 0 ? "" : " (" + subject.recording->body().axes[axis].name + ")"));
        const QSizeF room(metrics.horizontalAdvance(text) + line, 1.4 * line);
        if (!tags.empty() && corner.x() + room.width() > size.width())
            corner = {0.8 * line, corner.y() - 1.7 * line};
        const Eigen::Vector3d seen =
            shot.camera.project(subject.placeOf(injury), {size.width(), size.height()});
        tags.push_back({injury, text, {corner, room}, seen.z() > 0 ? QPointF(seen.x(), seen.y()) : corner});
        corner.rx() += room.width() + 0.4 * line;
    }
    return tags;
}

void paintInjuryTags(QPainter& painter, const Shot& shot, const QSizeF& size)
{
    const std::vector<InjuryTag> tags =
        placeInjuryTags(shot, size, QFontMetricsF(painter.font(), painter.device()));
    painter.setBrush(QColor(kCutColour));
    for (const InjuryTag& tag : tags) {
        painter.setPen(QPen(QColor(kCutColour), tag.box.height() / 14));
        painter.drawLine(tag.box.center(), tag.anchor);
        painter.drawEllipse(tag.anchor, tag.box.height() / 7, tag.box.height() / 7);
    }
    for (const InjuryTag& tag : tags) {
        painter.setPen(Qt::NoPen);
        painter.drawRoundedRect(tag.box, 5, 5);
        painter.setPen(Qt::white);
        painter.drawText(tag.box, Qt::AlignCenter, tag.text);
    }
}

void paintWorldKey(QPainter& painter, const Shot& shot, const QPointF& bottomRight)
{
    const Actor& subject = shot.cast.front();
    const std::vector<std::pair<QPen, QString>> key =
        subject.lane ? std::vector<std::pair<QPen, QString>>() : taskUi(*subject.recording).key();
    const QFontMetricsF metrics(painter.font(), painter.device());
    const double line = metrics.height();
    QRectF row(bottomRight.x(), bottomRight.y() - 1.2 * line, 0, 1.2 * line);
    for (const auto& [pen, name] : key)
        row.setLeft(row.left() - metrics.horizontalAdvance(name) - 1.7 * line);
    painter.setPen(Qt::NoPen);
    painter.setBrush(withAlpha(shot.scenery.sky, 0.8));
    painter.drawRoundedRect(row, 4, 4);
    for (const auto& [pen, name] : key) {
        painter.fillRect(QRectF(row.left() + 0.4 * line, row.top() + 0.3 * line, 0.6 * line, 0.6 * line),
                         pen.color());
        painter.setPen(inkOn(shot.scenery));
        painter.drawText(row.adjusted(1.25 * line, 0, 0, 0), Qt::AlignVCenter, name);
        row.setLeft(row.left() + metrics.horizontalAdvance(name) + 1.7 * line);
    }
}

} // namespace zoo
