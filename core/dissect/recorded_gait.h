#pragma once

#include "core/analysis/gait.h"
#include "core/trial/recording.h"

namespace zoo {

/// Of a recording, less its first fifth (at most 2 s), in which the gait is still starting.
/// The feet are `recording.groundedParts()`.
Gait measureGait(const Recording& recording);

} // namespace zoo
