#include "core/tasks/walk/walk_environment.h"

#include "core/support/units.h"

#include <utility>

namespace zoo {

WalkEnvironment::WalkEnvironment(const Experiment& experiment)
    : m_body(experiment.body),
      m_formula(experiment.settings.fitness, "fitness"),
      m_descriptors(experiment),
      m_footing(*m_body),
      m_step(experiment.settings.step),
      m_steps(experiment.settings.steps),
      m_weight(m_body->mass() * experiment.settings.gravity),
      m_mishapsEnd(experiment.settings.own.at("falls") == "end"),
      m_shaped(experiment.settings.own.at("shaping") == "on"),
      m_turnsByNose(experiment.settings.own.at("turn_by") == "nose"),
      m_watchesPose(needs(&WalkMeasures::height) || needs(&WalkMeasures::uprightness) ||
                    needs(&WalkMeasures::turn)),
      m_watchesEnergy(needs(&WalkMeasures::energy)),
      m_watchesAir(needs(&WalkMeasures::airTime)),
      m_watchesJolt(needs(&WalkMeasures::jolt))
{
}

void WalkEnvironment::begin(const Physics& physics, int lane, const Start& start,
                            std::span<const float> /*genome*/)
{
    m_courses.resize(physics.lanes());
    m_courses[lane] = {start.placement(), trackedPosition(trackedLinkPose(physics, lane)),
                       start.placement().linear().col(0), start.heading, start.velocity};
    m_descriptors.begin(physics, lane);
    m_lastAngles.resizeLike(physics.readings().angles);
}

void WalkEnvironment::sense(const Physics& physics, const LaneArray& /*live*/, LaneArray& inputs)
{
    senseBody(*m_body, physics, inputs);
    m_descriptors.watch(physics.readings());
    for (int lane = 0; lane < std::ssize(m_courses); ++lane) {
        watch(physics, lane);
        watchForMishaps(physics, lane);
    }
    if (m_watchesEnergy)
        m_lastAngles = physics.readings().angles;
}

void WalkEnvironment::watch(const Physics& physics, int lane)
{
    const Readings& readings = physics.readings();
    Course& course = m_courses[lane];
    const bool stepped = course.moments++ > 0;
    if (m_watchesPose) {
        const Eigen::Isometry3d pose = trackedLinkPose(physics, lane);
        const double heading = headingOf(pose, course.heading);
        course.sums.height += trackedPosition(pose).z();
        course.sums.uprightness += pose(2, 2);
        course.sums.turn += std::remainder(heading - std::exchange(course.heading, heading), toRadians(360));
    }
    if (m_watchesJolt) {
        const Eigen::Vector3d velocity =
            physics.linkState(m_body->parts[m_body->trackedPart].link, lane).velocity;
        course.sums.jolt += (velocity - std::exchange(course.velocity, velocity)).norm() / m_step;
    }
    if (m_watchesAir && stepped && (readings.touching.col(lane) == 0).all())
        course.sums.airTime += m_step;
    for (int motor = 0; m_watchesEnergy && stepped && motor < std::ssize(m_body->motors); ++motor) {
        const int axis = m_body->motors[motor];
        course.sums.energy += std::abs(readings.torques(motor, lane) *
                                       (readings.angles(axis, lane) - m_lastAngles(axis, lane)));
    }
}

/// The twist about the vertical, which a body that points up cannot earn by wobbling. One that is nearly on
/// its back has none.
double WalkEnvironment::headingOf(const Eigen::Isometry3d& pose, double before) const
{
    if (m_turnsByNose)
        return std::atan2(pose(1, 0), pose(0, 0));
    return pose(2, 2) < -0.5 ? before : std::atan2(pose(1, 0) - pose(0, 1), pose(0, 0) + pose(1, 1));
}

void WalkEnvironment::watchForMishaps(const Physics& physics, int lane)
{
    constexpr double kInterval = 0.25; // s
    Course& course = m_courses[lane];
    if (!course.mishap.empty())
        return;
    if (m_footing.hasFallen(physics.readings(), lane))
        course.mishap = kFell;
    else if (physics.readings().tangled[lane])
        course.mishap = kTangled;
    if (m_mishapsEnd && course.moments % static_cast<int>(std::ceil(kInterval / m_step)) == 0) {
        std::shift_left(course.recentScores.begin(), course.recentScores.end(), 1);
        course.recentScores.back() = m_formula(measure(physics, lane));
    }
}

/// A mishap forfeits the second that led up to it, so that a dive earns nothing.
double WalkEnvironment::score(const Physics& physics, int lane) const
{
    const double now = m_formula(measure(physics, lane));
    return ending(lane).empty() ? now : std::min(now, m_courses[lane].recentScores.front());
}

/// Leaning forward earns a metre at once, and would hide the first small steps from search, so only the
/// hindmost link's progress counts. A mishap halves the score, and an early one costs more than a late one.
double WalkEnvironment::trainingScore(const Physics& physics, int lane) const
{
    constexpr double kCostOfFallingAtOnce = 1;
    if (!m_shaped)
        return score(physics, lane);
    const Course& course = m_courses[lane];
    WalkMeasures hindmost = measure(physics, lane);
    for (int link = 0; link < std::ssize(m_body->links); ++link) {
        const Eigen::Vector3d moved =
            physics.linkState(link, lane).position - course.placement * m_body->links[link].centre;
        hindmost.forward = std::min(hindmost.forward, moved.dot(course.forward));
    }
    const double earned = std::min(score(physics, lane), m_formula(hindmost));
    if (ending(lane).empty())
        return earned;
    return std::min(earned, earned / 2) - kCostOfFallingAtOnce * (1 - (course.moments - 1.0) / m_steps);
}

NamedValues WalkEnvironment::measures(const Physics& physics, int lane) const
{
    constexpr std::array kAlwaysKept = {&WalkMeasures::forward, &WalkMeasures::sideways,
                                        &WalkMeasures::distance, &WalkMeasures::time};
    const WalkMeasures all = measure(physics, lane);
    NamedValues kept;
    for (const NamedWalkMeasure& each : kWalkMeasures)
        if (std::ranges::count(kAlwaysKept, each.member) > 0 || m_formula.uses(each.member))
            kept.emplace_back(each.name, all.*each.member);
    return kept;
}

WalkMeasures WalkEnvironment::measure(const Physics& physics, int lane) const
{
    const Course& course = m_courses[lane];
    const Eigen::Vector3d moved = trackedPosition(trackedLinkPose(physics, lane)) - course.origin;
    WalkMeasures measures = course.sums;
    measures.forward = moved.dot(course.forward);
    measures.sideways = course.forward.cross(moved).z();
    measures.distance = moved.head<2>().norm();
    measures.height /= course.moments;
    measures.uprightness /= course.moments;
    measures.jolt /= course.moments;
    measures.weight = m_weight;
    measures.turn = toDegrees(measures.turn);
    measures.time = (course.moments - 1) * m_step;
    return measures;
}

Eigen::Isometry3d WalkEnvironment::trackedLinkPose(const Physics& physics, int lane) const
{
    return physics.linkState(m_body->parts[m_body->trackedPart].link, lane).pose();
}

Eigen::Vector3d WalkEnvironment::trackedPosition(const Eigen::Isometry3d& linkPose) const
{
    return m_body->partPose(m_body->trackedPart, linkPose).translation();
}

} // namespace zoo
