#include "core/tasks/block/block_environment.h"

#include <mutex>

namespace zoo {

const Landscape& blockLandscape(const Eigen::Vector2i& cell)
{
    static std::array<std::pair<std::once_flag, Landscape>, size_t{kBlockGridCells} * kBlockGridCells> known;
    auto& entry = known[cell.x() * kBlockGridCells + cell.y()];
    std::call_once(entry.first, [&] {
        Landscape saliency = Landscape::Zero(kBlockGridCells, kBlockGridCells);
        saliency(cell.x(), cell.y()) = kMostActivity;
        entry.second = shunt(saliency);
    });
    return entry.second;
}

void Odometer::moveTo(const Eigen::Vector2f& place)
{
    m_latest = place;
    const bool moved = m_rule == Rule::WholeMoves
                           ? (place - m_counted).squaredNorm() >= 1
                           : gridCell(place, kBlockGridCells) != gridCell(m_counted, kBlockGridCells);
    if (moved) {
        ++m_count;
        m_counted = place;
    }
}

BlockEnvironment::BlockEnvironment(std::shared_ptr<const Body> body, Odometer::Rule rule, Training training,
                                   double step)
    : m_body(std::move(body)), m_rule(rule), m_training(training), m_step(step)
{
}

void BlockEnvironment::begin(const Physics& physics, int lane, const Start& start,
                             std::span<const float> /*genome*/)
{
    const Lane fresh{Odometer(m_rule, start.block.cast<float>()), {start.x, start.y}};
    m_lanes.resize(physics.lanes(), fresh);
    m_lanes[lane] = fresh;
}

void BlockEnvironment::sense(const Physics& physics, const LaneArray& live, LaneArray& inputs)
{
    const Readings& readings = physics.readings();
    for (int index = 0; index < std::ssize(m_lanes); ++index) {
        Lane& lane = m_lanes[index];
        const Eigen::Vector2f block = readings.blockPlace.col(index);
        lane.odometer.moveTo(block);
        lane.posture.watch(physics, index, m_training);
        if (const Eigen::Vector2i cell = gridCell(block, kBlockGridCells); cell != lane.cell) {
            lane.cell = cell;
            lane.landscape = &blockLandscape(cell);
        }
        senseField(*m_body, readings, *lane.landscape, live, inputs, index);
    }
    senseBody(*m_body, physics, inputs);
}

double BlockEnvironment::score(const Physics& /*physics*/, int lane) const
{
    return m_lanes[lane].odometer.count();
}

double BlockEnvironment::trainingScore(const Physics& physics, int lane) const
{
    constexpr double kTouchingDistance = 1.2; // m, between centres. Nearer earns no more.
    if (m_training == Training::Plain)
        return score(physics, lane);
    const Lane& own = m_lanes[lane];
    const Eigen::Vector2d creature = physics.linkState(0, lane).position.head<2>();
    const Eigen::Vector2d block =
        physics.linkState(static_cast<int>(m_body->links.size()), lane).position.head<2>();
    const double approach = kBlockStartRadius - std::max((block - creature).norm(), kTouchingDistance);
    return own.posture.penalised(
        approach + 0.5 * (creature - own.origin).norm() + 2 * own.odometer.progress(), m_step);
}

} // namespace zoo
