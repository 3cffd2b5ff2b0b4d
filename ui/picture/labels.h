#pragma once

#include "render/shot.h"

#include <QPainter>

namespace zoo {

/// The rectangle that an actor fills in a picture, steadied so that it does not pulse with each step.
QRectF steadyOutline(const Actor& actor, const Camera& camera, const QSizeF& size);

/// The room for a race's table of standings. It is at the bottom right, over the empty track ahead.
QRectF placeStandings(const Cast& cast, const QSizeF& size, const QFontMetricsF& metrics);

/// Names each named actor, clear of the creatures and of the caption, and labels the flag. A large race also
/// gets a table of standings.
void paintNameTags(QPainter& painter, const Shot& shot, const QSizeF& size, const QRectF& caption = {});

/// An injury's name, which stands in a row under the creature.
struct InjuryTag {
    Intervention injury;
    QString text;
    QRectF box;
    QPointF anchor; ///< On the creature.
};
/// Of the subject's injuries that have begun.
std::vector<InjuryTag> placeInjuryTags(const Shot& shot, const QSizeF& size, const QFontMetricsF& metrics);
void paintInjuryTags(QPainter& painter, const Shot& shot, const QSizeF& size);

/// What the colours of the task's own world mean, in a row that ends at `bottomRight`.
void paintWorldKey(QPainter& painter, const Shot& shot, const QPointF& bottomRight);

} // namespace zoo
