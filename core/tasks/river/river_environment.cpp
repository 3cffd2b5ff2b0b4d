#include "core/tasks/river/river_environment.h"

#include "core/tasks/river/stages.h"

namespace zoo {
namespace {

/// A ladder up to a bridge: a stone found, lifted, kept, and put in the river.
double withErrands(double points, const Crossing& crossing, int riverWidth)
{
    constexpr double kPointsPerRung = 8;
    constexpr double kWorthEmptyHanded = 0.1; // Or evolution settles for drowning as near the food as it can.
    const int bridges =
        crossing.fate() == Fate::Solved ? riverWidth : std::min(crossing.bridges(), riverWidth);
    const bool laden = crossing.carrying() && bridges < riverWidth;
    const int rungs =
        bridges > 0 || laden ? 2 + 2 * bridges + (laden ? 1 : 0) : static_cast<int>(crossing.errand());
    return kPointsPerRung * rungs + points * (bridges > 0 || laden ? 1 : kWorthEmptyHanded);
}

} // namespace

RiverEnvironment::RiverEnvironment(std::shared_ptr<const Body> body, Training training, double step,
                                   double timeAllowed)
    : m_body(std::move(body)), m_training(training), m_step(step), m_timeAllowed(timeAllowed)
{
}

void RiverEnvironment::begin(const Physics& physics, int lane, const Start& start,
                             std::span<const float> genome)
{
    const Eigen::Vector2f place = physics.readings().place.col(lane);
    m_lanes.resize(physics.lanes());
    m_lanes[lane] = Lane{Crossing(mapOf(start), DecisionNetwork(genome), place), place};
}

void RiverEnvironment::sense(const Physics& physics, const LaneArray& live, LaneArray& inputs)
{
    const Readings& readings = physics.readings();
    for (int index = 0; index < std::ssize(m_lanes); ++index) {
        Lane& lane = *m_lanes[index];
        lane.crossing.moveTo(readings.place.col(index), ++lane.steps * m_step);
        lane.posture.watch(physics, index, m_training);
        senseField(*m_body, readings, lane.crossing.landscape(), live, inputs, index);
    }
    senseBody(*m_body, physics, inputs);
}

std::string_view RiverEnvironment::ending(int lane) const
{
    const Fate fate = m_lanes[lane]->crossing.fate();
    return fate == Fate::Going ? std::string_view() : fateName(fate);
}

std::shared_ptr<const Snapshot> RiverEnvironment::snapshot(int lane,
                                                           const std::shared_ptr<const Snapshot>& last) const
{
    const Crossing& now = m_lanes[lane]->crossing;
    const bool same = last && static_cast<const Crossing&>(*last).revision() == now.revision();
    return same ? last : std::make_shared<const Crossing>(now);
}

/// Half is for getting there, and half for the time that is then left.
double RiverEnvironment::score(const Physics& /*physics*/, int lane) const
{
    const Lane& own = *m_lanes[lane];
    const double timeLeft = std::max(0.0, 1 - own.steps * m_step / m_timeAllowed);
    return kPointsPerStage / 2 *
           (own.crossing.progress() + (own.crossing.fate() == Fate::Solved ? timeLeft : 0));
}

double RiverEnvironment::trainingScore(const Physics& physics, int lane) const
{
    constexpr double kPointsPerMetre = 2; // Until the first meal, so that moving at all is a start.
    constexpr double kKeptInDeath = 0.8;
    const Lane& own = *m_lanes[lane];
    const Crossing& crossing = own.crossing;
    double points = score(physics, lane);
    if (m_training == Training::Plain)
        return points;

    if (const StageRules& rules = rulesOf(crossing.map().stage); rules.riverWidth > 0 && !rules.bridged)
        points = withErrands(points, crossing, rules.riverWidth);
    if (crossing.map().stage == Stage::Food && crossing.meals() == 0)
        points += kPointsPerMetre * (physics.readings().place.col(lane).matrix() - own.origin).norm();
    // To walk into the river with a stone is one mutation short of a bridge, so that death is free.
    if (crossing.fate() == Fate::Trapped || (crossing.fate() == Fate::Drowned && !crossing.carrying()))
        points *= kKeptInDeath;
    // As a share, since a cost for each second would reward an early death.
    return points * std::max(0.0, 1 - own.posture.stepsAstray() / (own.steps + 1.0));
}

} // namespace zoo
