#pragma once

#include "core/tasks/walk/formula.h"
#include "core/trial/environment.h"

namespace zoo {

/// Bongard & Pfeifer's task, in which the score is how many metres the tracked part moves along the start's
/// heading; or any other formula of the walk's measures.
class WalkEnvironment final : public Environment {
public:
    /// `step` is in s.
    WalkEnvironment(std::shared_ptr<const Body> body, const std::string& formula, double step);

    void begin(const Physics& physics, int lane, const Start& start, std::span<const float> genome) override;
    void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) override;
    double score(const Physics& physics, int lane) const override;

private:
    struct Course {
        Eigen::Vector3d origin;
        Eigen::Vector3d forward;
        double heading = 0; ///< rad, of the tracked part at the last moment.
        int moments = 0;    ///< Steps, and the start.
        WalkMeasures sums;  ///< Of those that build up, as far as the formula needs them.
    };

    Eigen::Isometry3d trackedLinkPose(const Physics& physics, int lane) const;
    Eigen::Vector3d trackedPosition(const Eigen::Isometry3d& linkPose) const;
    void watch(const Physics& physics, int lane);

    std::shared_ptr<const Body> m_body;
    Formula m_formula;
    double m_step;
    bool m_watchesPose;
    bool m_watchesEnergy;
    bool m_watchesAir;
    std::vector<Course> m_courses;
    LaneArray m_lastAngles;
};

} // namespace zoo
