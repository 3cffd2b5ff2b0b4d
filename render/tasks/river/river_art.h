#pragma once

#include "render/task_art.h"

namespace zoo {

/// Grass, water, traps, stones and food, the stone that the creature carries, and the landscape that it
/// wants.
class RiverArt final : public TaskArt {
public:
    void draw(Canvas& canvas, const Actor& subject) const override;
    Colour ground(const Scenery& scenery) const override { return blend(scenery.ground, 0x7fb055, 0.45); }
    /// At first, the nearest food. Then just enough to see what it is steering by.
    std::vector<Ball> surroundings(const Actor& subject) const override;
};

} // namespace zoo
