#pragma once

#include "core/physics/physics.h"

#include <array>
#include <cstdint>

namespace zoo {

/// A bridge is a stone in water. It is walked on, and sensed, as grass.
enum class Cell : uint8_t { Grass, Food, Stone, Water, Trap, Bridge };

/// The curriculum's worlds, in the order that evolution meets them.
enum class Stage { Food, Sprint, Hazards, Bridge, NarrowRiver, WideRiver };

/// The river task's grid. Cells are 1 m wide and centred on whole numbers. To the physics it is all level
/// ground.
struct RiverMap {
    static constexpr int kSide = 20;

    Stage stage = Stage::Food;
    bool painted = false; ///< By a user, so that its stage's goal and patience no longer apply.
    std::array<Cell, size_t{kSide} * kSide> cells{};

    Cell& at(const Eigen::Vector2i& place) { return cells[place.y() * kSide + place.x()]; }
    Cell at(const Eigen::Vector2i& place) const { return cells[place.y() * kSide + place.x()]; }
    static Eigen::Vector2i placeOf(int index) { return {index % kSide, index / kSide}; }

    bool operator==(const RiverMap&) const = default;
};

/// The map that a start is on, or bare grass if it has none.
inline RiverMap mapOf(const Start& start)
{
    return start.layout.get<RiverMap>() ? *start.layout.get<RiverMap>() : RiverMap();
}

} // namespace zoo
