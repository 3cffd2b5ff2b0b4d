#pragma once

#include "render/shot.h"

#include <QPainter>

namespace zoo {

/// How a sensor looks, in the 3D view, the checklist and the brain diagram alike.
struct BeadLook {
    int sensor = 0;
    QString name;
    double signal = 0; ///< From -1 to 1. The higher, the brighter it glows.
    bool cut = false;
    bool selected = false;
};

BeadLook beadLook(const Recording& trial, int frame, int sensor, std::optional<int> selected);
void paintBead(QPainter& painter, const QPointF& centre, double radius, const BeadLook& look);

/// "T1: touch, front left foot"
QString describeSensor(const Sensor& sensor);

/// A sensor's place on the screen. Beads stand in columns on either side of the creature, as the labels of an
/// anatomical plate do, and keep their order as it moves, so that each can always be read and clicked.
struct BeadPlace {
    QPointF anchor; ///< On the creature.
    QPointF centre;
};
std::vector<BeadPlace> placeBeads(const Actor& actor, const Camera& camera, const QSizeF& size,
                                  double radius);
/// The line from a bead to its sensor.
void paintLeader(QPainter& painter, const BeadPlace& place, const BeadLook& look);

} // namespace zoo
