#include "core/tasks/block_task.h"

#include <numbers>

namespace zoo {

void Odometer::moveTo(const Eigen::Vector2f& place)
{
    m_latest = place;
    const bool moved = m_rule == Rule::WholeMoves ? (place - m_counted).squaredNorm() >= 1
                                                  : blockGridCell(place.x(), place.y()) !=
                                                        blockGridCell(m_counted.x(), m_counted.y());
    if (moved) {
        ++m_count;
        m_counted = place;
    }
}

BlockTask::BlockTask(std::shared_ptr<const Body> body, Odometer::Rule rule, Training training, double step)
    : m_body(std::move(body)), m_rule(rule), m_training(training), m_step(step)
{
}

void BlockTask::begin(const Physics& /*physics*/, std::span<const Start> starts)
{
    m_lanes.clear();
    for (const Start& start : starts)
        m_lanes.push_back({Odometer(m_rule, start.block.cast<float>()), {start.x, start.y}});
}

void BlockTask::sense(const Physics& physics, const LaneArray& live, LaneArray& inputs)
{
    constexpr double kLevelEnough = 0.94; // The cosine of 20°.
    const Readings& readings = physics.readings();
    for (int index = 0; index < std::ssize(m_lanes); ++index) {
        Lane& lane = m_lanes[index];
        const Eigen::Vector2f block = readings.blockPlace.col(index);
        lane.odometer.moveTo(block);
        lane.stepsInTheAir += (readings.touching.col(index) > 0).any() ? 0 : 1;
        if (m_training == Training::Steady &&
            (physics.linkState(0, index).attitude * Eigen::Vector3d::UnitZ()).z() < kLevelEnough)
            ++lane.stepsTilted;
        if (const Eigen::Vector2i cell = blockGridCell(block.x(), block.y()); cell != lane.cell) {
            lane.cell = cell;
            lane.landscape = &blockLandscape(cell);
        }
        for (int sensor = 0; sensor < inputs.rows(); ++sensor)
            if (m_body->sensors[sensor].kind == SensorKind::Field)
                inputs(sensor, index) = sampleLandscape(*lane.landscape, readings.sensorX(sensor, index),
                                                        readings.sensorY(sensor, index));
        normalise(live, inputs, index);
    }
    senseBody(*m_body, readings, inputs);
}

/// The landscape spans orders of magnitude, so the brain gets only its shape: each live sensor's contrast
/// with their mean, scaled to a fixed length. A cut sensor takes no part, so its reading cannot leak into the
/// others.
void BlockTask::normalise(const LaneArray& live, LaneArray& inputs, int lane) const
{
    const auto eachLive = [&](auto action) {
        for (int sensor = 0; sensor < inputs.rows(); ++sensor)
            if (m_body->sensors[sensor].kind == SensorKind::Field && live(sensor, lane) > 0)
                action(inputs(sensor, lane));
    };
    float sum = 0;
    float count = 0;
    eachLive([&](float value) {
        sum += value;
        ++count;
    });
    const float perMean = sum > 1e-30F ? count / sum : 0;
    float squares = 1e-6F;
    eachLive([&](float& value) {
        value = perMean > 0 ? value * perMean - 1 : 0;
        squares += value * value;
    });
    const float scale = std::sqrt(2 / squares);
    eachLive([&](float& value) { value *= scale; });
}

double BlockTask::score(const Physics& /*physics*/, int lane) const
{
    return m_lanes[lane].odometer.count();
}

double BlockTask::trainingScore(const Physics& physics, int lane) const
{
    constexpr double kTouchingDistance = 1.2; // m, between centres. Nearer earns no more.
    constexpr double kCostOfFlight =
        1; // For each second. Creatures that leap end on their backs in long trials.
    constexpr double kCostOfTilt = 20; // For each second.
    if (m_training == Training::Plain)
        return score(physics, lane);
    const Lane& own = m_lanes[lane];
    const Eigen::Vector2d creature = physics.linkState(0, lane).position.head<2>();
    const Eigen::Vector2d block =
        physics.linkState(static_cast<int>(m_body->links.size()), lane).position.head<2>();
    const double approach = kBlockStartRadius - std::max((block - creature).norm(), kTouchingDistance);
    return approach + 0.5 * (creature - own.origin).norm() + 2 * own.odometer.progress() -
           kCostOfFlight * own.stepsInTheAir * m_step - kCostOfTilt * own.stepsTilted * m_step;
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
