#pragma once

#include "render/shot.h"

#include <QPainter>

namespace zoo {

/// Each of the subject's joint axes as a line, and its range as a fan. Those of the selected part are bold.
void paintJointMarks(QPainter& painter, const Shot& shot, const QSizeF& size);

} // namespace zoo
