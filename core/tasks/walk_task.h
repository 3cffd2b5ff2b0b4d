#pragma once

#include "core/tasks/task.h"

#include <memory>

namespace zoo {

/// Bongard & Pfeifer's task: the score is how many metres the tracked part moves along the start's heading.
class WalkTask final : public Task {
public:
    explicit WalkTask(std::shared_ptr<const Body> body) : m_body(std::move(body)) {}

    void begin(const Physics& physics, int lane, const Start& start, std::span<const float> genome) override;
    void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) override;
    double score(const Physics& physics, int lane) const override;

private:
    struct Course {
        Eigen::Vector3d origin;
        Eigen::Vector3d forward;
    };

    Eigen::Vector3d trackedPosition(const Physics& physics, int lane) const;

    std::shared_ptr<const Body> m_body;
    std::vector<Course> m_courses;
};

} // namespace zoo
