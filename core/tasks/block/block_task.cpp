#include "core/tasks/block/block_task.h"

#include <numbers>

namespace zoo {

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

BlockTask::BlockTask(std::shared_ptr<const Body> body, Odometer::Rule rule, Training training, double step)
    : m_body(std::move(body)), m_rule(rule), m_training(training), m_step(step)
{
}

void BlockTask::begin(const Physics& physics, int lane, const Start& start, std::span<const float> /*genome*/)
{
    const Lane fresh{Odometer(m_rule, start.block.cast<float>()), {start.x, start.y}};
    m_lanes.resize(physics.lanes(), fresh);
    m_lanes[lane] = fresh;
}

void BlockTask::sense(const Physics& physics, const LaneArray& live, LaneArray& inputs)
{
    const Readings& readings = physics.readings();
    for (int index = 0; index < std::ssize(m_lanes); ++index) {
        Lane& lane = m_lanes[index];
        const Eigen::Vector2f block = readings.blockPlace.col(index);
        lane.odometer.moveTo(block);
        lane.poise.watch(physics, index, m_training);
        if (const Eigen::Vector2i cell = gridCell(block, kBlockGridCells); cell != lane.cell) {
            lane.cell = cell;
            lane.landscape = &blockLandscape(cell);
        }
        senseField(*m_body, readings, *lane.landscape, live, inputs, index);
    }
    senseBody(*m_body, physics, inputs);
}

double BlockTask::score(const Physics& /*physics*/, int lane) const
{
    return m_lanes[lane].odometer.count();
}

double BlockTask::trainingScore(const Physics& physics, int lane) const
{
    constexpr double kTouchingDistance = 1.2; // m, between centres. Nearer earns no more.
    if (m_training == Training::Plain)
        return score(physics, lane);
    const Lane& own = m_lanes[lane];
    const Eigen::Vector2d creature = physics.linkState(0, lane).position.head<2>();
    const Eigen::Vector2d block =
        physics.linkState(static_cast<int>(m_body->links.size()), lane).position.head<2>();
    const double approach = kBlockStartRadius - std::max((block - creature).norm(), kTouchingDistance);
    return own.poise.penalised(approach + 0.5 * (creature - own.origin).norm() + 2 * own.odometer.progress(),
                               m_step);
}

Start standardBlockStart()
{
    return {.x = Block::kHome - kBlockStartRadius, .y = Block::kHome};
}

Start randomBlockStart(Random& random, double nearest, double furthest)
{
    std::uniform_real_distribution<double> turn(-std::numbers::pi, std::numbers::pi);
    const double distance = std::uniform_real_distribution(nearest, furthest)(random);
    while (true) {
        const double bearing = turn(random);
        Start start{.x = Block::kHome + distance * std::cos(bearing),
                    .y = Block::kHome + distance * std::sin(bearing),
                    .heading = turn(random)};
        if (std::min(start.x, start.y) > 0 && std::max(start.x, start.y) < kBlockGridCells - 1)
            return start;
    }
}

Start tidiedBlockStart(Start start, const Body& body)
{
    const auto onGrid = [](const Eigen::Vector2d& place) {
        return place.cwiseMax(0.1).cwiseMin(kBlockGridCells - 1.1).eval();
    };
    const double room = (body.bounds().sizes().head<2>().norm() + std::sqrt(2) * Block::kSide) / 2;
    start.block = onGrid(start.block);
    Eigen::Vector2d creature = onGrid({start.x, start.y});
    if (const Eigen::Vector2d away = creature - start.block; away.norm() < room)
        creature = start.block + room * (away.isZero() ? Eigen::Vector2d(-1, 0) : away.normalized());
    start.x = creature.x();
    start.y = creature.y();
    return start;
}

Start approachStart()
{
    return {.x = 5, .y = 5};
}

Start controlStart()
{
    return {.x = 18, .y = 20};
}

} // namespace zoo
