#include "core/tasks/walk_task.h"

namespace zoo {

void WalkTask::begin(const Physics& physics, std::span<const Start> starts)
{
    m_courses.clear();
    for (int lane = 0; lane < std::ssize(starts); ++lane)
        m_courses.push_back({trackedPosition(physics, lane), starts[lane].placement().linear().col(0)});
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
