#pragma once

#include "core/trial/task.h"

namespace zoo {

/// Bongard & Pfeifer (2002): a recurrent network, bred by generations, walks forward.
std::unique_ptr<Task> makeWalkTask();

} // namespace zoo
