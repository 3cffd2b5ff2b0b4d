#pragma once

#include "core/tasks/river/crossing.h"
#include "core/trial/environment.h"

#include <memory>

namespace zoo {

/// The 3D river crossing of Stanton & Channon: each robot's place is projected onto the grid of a Crossing,
/// and it senses that crossing's landscape.
class RiverTask final : public Task {
public:
    /// `step` and `timeAllowed` are in s.
    RiverTask(std::shared_ptr<const Body> body, Training training, double step, double timeAllowed);

    void begin(const Physics& physics, int lane, const Start& start, std::span<const float> genome) override;
    void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) override;
    double score(const Physics& physics, int lane) const override;
    double trainingScore(const Physics& physics, int lane) const override;
    const Crossing* crossing(int lane) const override { return &m_lanes[lane]->crossing; }

private:
    struct Lane {
        Crossing crossing;
        Eigen::Vector2f origin;
        Poise poise;
        int steps = -1; ///< The first sensing comes before any.
    };

    std::shared_ptr<const Body> m_body;
    Training m_training;
    double m_step;
    double m_timeAllowed;
    std::vector<std::optional<Lane>> m_lanes;
};

} // namespace zoo
