#include "core/tasks/walk/walk_environment.h"

#include "core/support/units.h"

namespace zoo {

WalkEnvironment::WalkEnvironment(std::shared_ptr<const Body> body, const std::string& formula, double step)
    : m_body(std::move(body)),
      m_formula(formula, "fitness"),
      m_step(step),
      m_watchesPose(m_formula.uses(&WalkMeasures::height) || m_formula.uses(&WalkMeasures::uprightness) ||
                    m_formula.uses(&WalkMeasures::turn)),
      m_watchesEnergy(m_formula.uses(&WalkMeasures::energy)),
      m_watchesAir(m_formula.uses(&WalkMeasures::airTime))
{
}

void WalkEnvironment::begin(const Physics& physics, int lane, const Start& start,
                            std::span<const float> /*genome*/)
{
    m_courses.resize(physics.lanes());
    m_courses[lane] = {trackedPosition(trackedLinkPose(physics, lane)), start.placement().linear().col(0),
                       start.heading};
    m_lastAngles.resizeLike(physics.readings().angles);
}

void WalkEnvironment::sense(const Physics& physics, const LaneArray& /*live*/, LaneArray& inputs)
{
    senseBody(*m_body, physics, inputs);
    for (int lane = 0; lane < std::ssize(m_courses); ++lane)
        watch(physics, lane);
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
        const double heading = std::atan2(pose(1, 0), pose(0, 0));
        course.sums.height += trackedPosition(pose).z();
        course.sums.uprightness += pose(2, 2);
        course.sums.turn += std::remainder(heading - std::exchange(course.heading, heading), toRadians(360));
    }
    if (m_watchesAir && stepped && (readings.touching.col(lane) == 0).all())
        course.sums.airTime += m_step;
    for (int motor = 0; m_watchesEnergy && stepped && motor < std::ssize(m_body->motors); ++motor) {
        const int axis = m_body->motors[motor];
        course.sums.energy += std::abs(readings.torques(motor, lane) *
                                       (readings.angles(axis, lane) - m_lastAngles(axis, lane)));
    }
}

double WalkEnvironment::score(const Physics& physics, int lane) const
{
    const Course& course = m_courses[lane];
    const Eigen::Vector3d moved = trackedPosition(trackedLinkPose(physics, lane)) - course.origin;
    WalkMeasures measures = course.sums;
    measures.forward = moved.dot(course.forward);
    measures.sideways = course.forward.cross(moved).z();
    measures.distance = moved.head<2>().norm();
    measures.height /= course.moments;
    measures.uprightness /= course.moments;
    measures.turn = toDegrees(measures.turn);
    measures.time = (course.moments - 1) * m_step;
    return m_formula(measures);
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
