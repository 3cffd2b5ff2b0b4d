#include "core/tasks/river/crossing.h"

#include "core/tasks/river/stages.h"

#include <utility>

namespace zoo {

std::string_view fateName(Fate fate)
{
    return std::array<std::string_view, 5>{"out of time", kSolved, "trapped", "drowned",
                                           "gave up"}[static_cast<int>(fate)];
}

Crossing::Crossing(const RiverMap& map, const DecisionNetwork& network, const Eigen::Vector2f& place)
    : m_map(map),
      m_network(network),
      m_saliency(Landscape::Zero(RiverMap::kSide, RiverMap::kSide)),
      m_landscape(m_saliency),
      m_place(place)
{
    findNextMeal();
    m_mealsWanted = map.painted ? std::max(1, static_cast<int>(m_food.size())) : rulesOf(map.stage).meals;
    moveTo(place, 0);
}

void Crossing::moveTo(const Eigen::Vector2f& place, double seconds)
{
    constexpr float kStride = 1; // m. To come this much nearer to food is progress.
    if (m_fate != Fate::Going)
        return;
    m_place = place;
    m_seconds = seconds;
    if (const Eigen::Vector2i cell = gridCell(place, RiverMap::kSide); cell != m_cell)
        enter(cell);

    const float distance = distanceToFood();
    m_leastDistance = std::min(m_leastDistance, distance);
    if (distance < m_markedDistance - kStride)
        noteProgress();
    if (m_fate == Fate::Going && !m_map.painted && seconds - m_progressedAt > rulesOf(m_map.stage).patience) {
        m_fate = Fate::GaveUp;
        ++m_revision;
    }
}

void Crossing::enter(const Eigen::Vector2i& cell)
{
    m_cell = cell;
    ++m_revision;
    Cell& underfoot = m_map.at(cell);
    handleStone(underfoot);
    if (underfoot == Cell::Food) {
        underfoot = Cell::Grass;
        findNextMeal();
        if (++m_meals == m_mealsWanted)
            m_fate = Fate::Solved;
    } else if (underfoot == Cell::Trap || underfoot == Cell::Water) {
        m_fate = underfoot == Cell::Trap ? Fate::Trapped : Fate::Drowned;
    }
    if (m_fate == Fate::Going)
        reshape(m_network.decide(underfoot, m_carrying));
}

void Crossing::handleStone(Cell& underfoot)
{
    const int grip = m_network.decide(underfoot, m_carrying).grip;
    if (underfoot == Cell::Stone)
        m_errand = std::max(m_errand, Errand::Found);
    if (grip > 0 && !m_carrying && underfoot == Cell::Stone) {
        underfoot = Cell::Grass;
        m_carrying = true;
        if (std::exchange(m_errand, Errand::Lifted) !=
            Errand::Lifted) // Or it could juggle one stone for ever.
            noteProgress();
    } else if (grip < 0 && m_carrying && underfoot == Cell::Grass) {
        underfoot = Cell::Stone;
        m_carrying = false;
    } else if (grip < 0 && m_carrying && underfoot == Cell::Water) {
        underfoot = Cell::Bridge;
        m_carrying = false;
        m_errand = Errand::Begun;
        ++m_bridges;
        noteProgress();
    }
}

/// Most changes of cell leave every saliency as it was, and so cost no shunting.
void Crossing::reshape(const Decision& decision)
{
    bool changed = false;
    for (int index = 0; index < std::ssize(m_map.cells); ++index) {
        const float saliency = kMostActivity * decision.wishFor(m_map.cells[index]);
        changed |= std::exchange(m_saliency(index), saliency) != saliency;
    }
    if (changed)
        m_landscape = shunt(m_saliency).max(0);
}

void Crossing::findNextMeal()
{
    m_food.clear();
    for (int index = 0; index < std::ssize(m_map.cells); ++index)
        if (m_map.cells[index] == Cell::Food)
            m_food.emplace_back(RiverMap::placeOf(index).cast<float>());
    m_firstDistance = m_leastDistance = distanceToFood();
    noteProgress();
}

void Crossing::noteProgress()
{
    m_progressedAt = m_seconds;
    m_markedDistance = distanceToFood();
}

float Crossing::distanceToFood() const
{
    float least = 1e12F; // With no food left, as far as ever.
    for (const Eigen::Vector2f& food : m_food)
        least = std::min(least, (food - m_place).squaredNorm());
    return std::sqrt(least);
}

double Crossing::progress() const
{
    if (m_fate == Fate::Solved)
        return 1;
    return (m_meals + 1 - m_leastDistance / std::max(m_firstDistance, 1e-3F)) / m_mealsWanted;
}

} // namespace zoo
