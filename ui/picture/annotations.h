#pragma once

#include "render/programme.h"

#include <QPainter>

namespace zoo {

// What is written over a 3D picture, in the window and in videos, in the painter's font.

QColor inkOn(const Scenery& scenery);

/// The same text, in which a line cannot break between a number and its unit.
QString keptWithUnits(QString text);

/// Lines of text in the top left corner. The first is a heading. Returns the room that they take.
QRectF paintCaption(QPainter& painter, const QStringList& lines, const Scenery& scenery, const QSizeF& size);

void paintArrow(QPainter& painter, const QPointF& from, const QPointF& to);

/// An arrow on the subject for a moment after each shove.
void paintShoves(QPainter& painter, const Shot& shot, const QSizeF& size);

/// m/s of the whole body for each metre of a shove's arrow.
constexpr double kShovePerMetre = 2;

/// "Spider", or the body's name if it has no title.
QString bodyTitle(const Experiment& experiment);

/// "4.20 s · 3.10 m so far"
QString timeAndScore(const Actor& actor);

/// "bridge stage · carrying a stone", or "10° uphill" and any formula, or nothing if all is as usual.
QString describeWorld(const Actor& actor);
/// "champion at generation 40, with earlier champions"
QString describeAct(const Act& act, bool inStory);
/// The motor that a sweep is moving, if this is one.
QString describeSweep(const Actor& actor);
/// "T1 cut: 2.10 m in this trial, against 4.00 m intact". Empty if nothing has been done to it.
QString describeChange(const Recording& trial, const Recording* intact);

} // namespace zoo
