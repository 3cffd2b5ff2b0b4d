#pragma once

#include "core/support/random.h"
#include "core/tasks/river/river_map.h"

#include <string>

namespace zoo {

/// A trial scores up to this, and a run's fitness gains as much for each stage that it has passed.
constexpr double kPointsPerStage = 100;

/// What a stage's worlds hold, and what solves one. docs/river.md gives the reasons.
struct StageRules {
    std::string_view name;
    int food;
    int meals;       ///< To eat this many solves it.
    double patience; ///< s. After this long with no progress, the creature gives up.
    int traps = 0;
    int stones = 0;
    int riverWidth = 0;
    bool bridged = false;
};

const StageRules& rulesOf(Stage stage);
/// In the stages' order.
std::vector<std::string> stageNames();

/// A fresh world of a stage, and the creature's place in it.
Start randomRiverStart(Stage stage, Random& random);

} // namespace zoo
