#pragma once

#include "core/tasks/field/field_senses.h"
#include "core/tasks/river/crossing.h"

namespace zoo {

/// The 3D river crossing of Stanton & Channon: each robot's place is projected onto the grid of a Crossing,
/// and it senses that crossing's landscape.
class RiverEnvironment final : public Environment {
public:
    /// `step` and `timeAllowed` are in s.
    RiverEnvironment(std::shared_ptr<const Body> body, Training training, double step, double timeAllowed);

    void begin(const Physics& physics, int lane, const Start& start, std::span<const float> genome) override;
    void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) override;
    double score(const Physics& physics, int lane) const override;
    double trainingScore(const Physics& physics, int lane) const override;
    std::string_view ending(int lane) const override;
    Eigen::ArrayXf neurons(int lane) const override { return m_lanes[lane]->crossing.network().activity(); }
    std::shared_ptr<const Snapshot> snapshot(int lane,
                                             const std::shared_ptr<const Snapshot>& last) const override;

private:
    struct Lane {
        Crossing crossing;
        Eigen::Vector2f origin;
        PosturePenalty posture;
        int steps = -1; ///< The first sensing comes before any.
    };

    std::shared_ptr<const Body> m_body;
    Training m_training;
    double m_step;
    double m_timeAllowed;
    std::vector<std::optional<Lane>> m_lanes;
};

} // namespace zoo
