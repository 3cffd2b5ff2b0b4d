#include "core/tasks/walk_task.h"

namespace zoo {

void WalkTask::begin(const Physics& physics, std::span<const Start> starts)
{
    m_courses.clear();
    for (int lane = 0; lane < std::ssize(starts); ++lane)
        m_courses.push_back({trackedPosition(physics, lane), starts[lane].placement().linear().col(0)});
}

void WalkTask::sense(const Physics& physics, LaneArray& inputs)
{
    const Readings& readings = physics.readings();
    for (int index = 0; index < std::ssize(m_body->sensors); ++index) {
        const Sensor& sensor = m_body->sensors[index];
        if (sensor.kind == SensorKind::Touch) {
            inputs.row(index) = 2 * readings.touching.row(sensor.source) - 1;
        } else {
            const JointAxis& axis = m_body->axes[sensor.source];
            const auto fromMiddle = readings.angles.row(sensor.source) - static_cast<float>(axis.middle());
            inputs.row(index) = (fromMiddle * static_cast<float>(1 / axis.halfRange())).max(-1).min(1);
        }
    }
}

double WalkTask::score(const Physics& physics, int lane) const
{
    return (trackedPosition(physics, lane) - m_courses[lane].origin).dot(m_courses[lane].forward);
}

Eigen::Vector3d WalkTask::trackedPosition(const Physics& physics, int lane) const
{
    const int part = m_body->trackedPart;
    return m_body->partPose(part, physics.linkState(m_body->parts[part].link, lane).pose()).translation();
}

} // namespace zoo
