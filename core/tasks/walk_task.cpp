#include "core/tasks/walk_task.h"

namespace zoo {

void WalkTask::begin(const Physics& physics, int lane, const Start& start, std::span<const float> /*genome*/)
{
    m_courses.resize(physics.lanes());
    m_courses[lane] = {trackedPosition(physics, lane), start.placement().linear().col(0)};
}

void WalkTask::sense(const Physics& physics, const LaneArray& /*live*/, LaneArray& inputs)
{
    senseBody(*m_body, physics.readings(), inputs);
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
