#pragma once

#include "ui/state/open_run.h"

#include <QStringList>

namespace zoo {

/// The lines over the 3D view, for the moment of what is on the bench that `shot` shows. How a trial ends is
/// kept back unless `endIsKnown`.
QStringList captionOf(const Shot& shot, const Bench& bench, const OpenRun& open, bool endIsKnown);

} // namespace zoo
