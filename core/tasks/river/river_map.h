#pragma once

#include <Eigen/Core>

#include <array>
#include <cstdint>

namespace zoo {

/// A bridge is a stone in water. It is walked on, and sensed, as grass.
enum class Cell : uint8_t { Grass, Food, Stone, Water, Trap, Bridge };

/// The river task's worlds, in the order that evolution meets them.
enum class Stage { Food, Sprint, Hazards, Bridge, NarrowRiver, WideRiver };

/// The river task's grid. Cells are 1 m wide and centred on whole numbers. To the physics it is all level
/// ground.
struct Terrain {
    static constexpr int kSide = 20;

    Stage stage = Stage::Food;
    bool painted = false; ///< By a user, so that its stage's goal and patience no longer apply.
    std::array<Cell, size_t{kSide} * kSide> cells{};

    Cell& at(const Eigen::Vector2i& place) { return cells[place.y() * kSide + place.x()]; }
    Cell at(const Eigen::Vector2i& place) const { return cells[place.y() * kSide + place.x()]; }
    static Eigen::Vector2i placeOf(int index) { return {index % kSide, index / kSide}; }

    bool operator==(const Terrain&) const = default;
};

} // namespace zoo
