// The shape of a champion's body in its rest pose, for studies in which bodies evolve.

#pragma once

#include "core/trial/task.h"

namespace zoo {

const std::vector<MeasureInfo>& bodyMeasureInfos();
Measures measureBody(const Body& body);

} // namespace zoo
