#pragma once

#include "core/tasks/river/crossing.h"
#include "core/trial/task.h"

namespace zoo {

/// The creature gathers food among traps, and learns through a curriculum to bridge a river with stones.
std::unique_ptr<Task> makeRiverTask();

/// A recording's world in a frame. Null for another task's.
std::shared_ptr<const Crossing> crossingOf(const Recording& trial, int frame);

} // namespace zoo
