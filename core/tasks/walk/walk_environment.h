#pragma once

#include "core/tasks/walk/footing.h"
#include "core/tasks/walk/formula.h"
#include "core/tasks/walk/walk_descriptors.h"
#include "core/trial/experiment.h"

namespace zoo {

/// Bongard & Pfeifer's task, in which the score is how many metres the tracked part moves along the start's
/// heading; or any other formula of the walk's measures.
class WalkEnvironment final : public Environment {
public:
    explicit WalkEnvironment(const Experiment& experiment);

    void begin(const Physics& physics, int lane, const Start& start, std::span<const float> genome) override;
    void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) override;
    double score(const Physics& physics, int lane) const override;
    double trainingScore(const Physics& physics, int lane) const override;
    std::string_view ending(int lane) const override
    {
        return m_mishapsEnd ? mishap(lane) : std::string_view();
    }
    std::string_view mishap(int lane) const override { return m_courses[lane].mishap; }
    std::vector<float> descriptors(const Physics& physics, int lane) const override
    {
        return m_descriptors.values(lane, measure(physics, lane));
    }
    std::string_view behaviour(int lane) const override { return m_descriptors.gaitName(lane); }
    NamedValues measures(const Physics& physics, int lane) const override;
    WalkMeasures measure(const Physics& physics, int lane) const;

private:
    struct Course {
        Eigen::Isometry3d placement;
        Eigen::Vector3d origin;
        Eigen::Vector3d forward;
        double heading = 0;       ///< rad, of the tracked part at the last moment,
        Eigen::Vector3d velocity; ///< and its link's velocity.
        int moments = 0;          ///< Steps, and the start.
        WalkMeasures sums;        ///< Of those that build up, as far as the formula needs them.
        std::string_view mishap;
        std::array<double, 5> recentScores{}; ///< At each of the last quarter seconds, the oldest first.
    };

    bool needs(double WalkMeasures::* member) const
    {
        return m_formula.uses(member) || m_descriptors.uses(member);
    }
    double headingOf(const Eigen::Isometry3d& pose, double before) const;
    void watchForMishaps(const Physics& physics, int lane);
    Eigen::Isometry3d trackedLinkPose(const Physics& physics, int lane) const;
    Eigen::Vector3d trackedPosition(const Eigen::Isometry3d& linkPose) const;
    void watch(const Physics& physics, int lane);

    std::shared_ptr<const Body> m_body;
    Formula m_formula;
    WalkDescriptors m_descriptors;
    Footing m_footing;
    double m_step;
    int m_steps;
    double m_weight; ///< N
    bool m_mishapsEnd;
    bool m_shaped;
    bool m_turnsByNose;
    bool m_watchesPose;
    bool m_watchesEnergy;
    bool m_watchesAir;
    bool m_watchesJolt;
    std::vector<Course> m_courses;
    LaneArray m_lastAngles;
};

} // namespace zoo
