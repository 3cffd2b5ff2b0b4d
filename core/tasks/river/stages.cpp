#include "core/tasks/river/stages.h"

#include "core/support/units.h"

namespace zoo {
namespace {

constexpr int kRiverColumn = 14;
constexpr int kLastCell = RiverMap::kSide - 1;

constexpr std::array kStageRules = {
    StageRules{.name = "food", .food = 20, .meals = 4, .patience = 8},
    StageRules{.name = "sprint", .food = 1, .meals = 1, .patience = 8},
    StageRules{.name = "hazards", .food = 1, .meals = 1, .patience = 15, .traps = 7, .stones = 17},
    StageRules{.name = "bridge",
               .food = 1,
               .meals = 1,
               .patience = 20,
               .traps = 7,
               .stones = 17,
               .riverWidth = 1,
               .bridged = true},
    StageRules{.name = "narrow-river",
               .food = 1,
               .meals = 1,
               .patience = 20,
               .traps = 7,
               .stones = 18,
               .riverWidth = 1},
    StageRules{.name = "wide-river",
               .food = 1,
               .meals = 1,
               .patience = 20,
               .traps = 7,
               .stones = 20,
               .riverWidth = 3},
};

/// Between two columns, and off the edge rows.
Eigen::Vector2i randomCell(Random& random, int firstColumn, int lastColumn)
{
    const int column = randomWhole(random, firstColumn, lastColumn);
    return {column, randomWhole(random, 1, kLastCell - 1)};
}

} // namespace

const StageRules& rulesOf(Stage stage)
{
    return kStageRules[static_cast<int>(stage)];
}

std::vector<std::string> stageNames()
{
    std::vector<std::string> names;
    names.reserve(kStageRules.size());
    for (const StageRules& rules : kStageRules)
        names.emplace_back(rules.name);
    return names;
}

Start randomRiverStart(Stage stage, Random& random)
{
    const StageRules& rules = rulesOf(stage);
    RiverMap map{stage};
    const Eigen::Vector2i creature = randomCell(random, 2, 8);
    const auto scatter = [&](Cell kind, int count, int firstColumn, int lastColumn) {
        while (count > 0) {
            const Eigen::Vector2i place = randomCell(random, firstColumn, lastColumn);
            if (map.at(place) == Cell::Grass && (place - creature).cwiseAbs().maxCoeff() > 1) {
                map.at(place) = kind;
                --count;
            }
        }
    };

    const int bridgeRow = randomCell(random, 0, 0).y();
    for (int column = kRiverColumn; column < kRiverColumn + rules.riverWidth; ++column)
        for (int row = 0; row <= kLastCell; ++row)
            map.at({column, row}) = rules.bridged && row == bridgeRow ? Cell::Bridge : Cell::Water;
    scatter(Cell::Food, rules.food, rules.food > 1 ? 1 : kLastCell - 2, kLastCell - 1);
    // The bank itself stays clear, so that no trap can close the bridge.
    scatter(Cell::Trap, rules.traps, 0, kRiverColumn - 2);
    scatter(Cell::Stone, rules.stones, 0, kRiverColumn - 2);

    return {.x = 1.0 * creature.x(),
            .y = 1.0 * creature.y(),
            .heading = toRadians(randomWhole(random, -179, 180)) /* Whole, as a puzzle keeps it. */,
            .layout = AnyValue(map)};
}

} // namespace zoo
