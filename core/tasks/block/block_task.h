#pragma once

#include "core/trial/task.h"

namespace zoo {

/// The creature finds a block by its landscape, and moves it as far as it can.
std::unique_ptr<Task> makeBlockTask();

/// On the grid, between these distances from the block, facing any way.
Start randomBlockStart(Random& random, double nearest, double furthest);
/// The nearest start to this one that has both on the grid, and the block clear of the body.
Start tidiedBlockStart(Start start, const Body& body);

} // namespace zoo
