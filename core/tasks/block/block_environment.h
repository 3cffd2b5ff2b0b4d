#pragma once

#include "core/tasks/field/field_senses.h"
#include "core/trial/environment.h"

namespace zoo {

constexpr int kBlockGridCells = 40;     ///< Along each side.
constexpr double kBlockStartRadius = 5; ///< m. How far from the block a creature usually begins.

/// The landscape with the block in a cell. Each is computed once, and shared by all threads.
const Landscape& blockLandscape(const Eigen::Vector2i& cell);

/// Counts how far the block has been moved.
class Odometer {
public:
    enum class Rule {
        WholeMoves, ///< A move counts once the block is a whole cell from where one last did, so vibration
                    ///< earns nothing.
        CellChanges ///< Every change of cell counts: our reading of the paper.
    };

    Odometer(Rule rule, const Eigen::Vector2f& origin) : m_rule(rule), m_counted(origin), m_latest(origin) {}

    void moveTo(const Eigen::Vector2f& place);
    int count() const { return m_count; }
    /// The count, and the part of the next move that has been made.
    double progress() const { return m_count + (m_latest - m_counted).norm(); }

private:
    Rule m_rule;
    Eigen::Vector2f m_counted;
    Eigen::Vector2f m_latest;
    int m_count = 0;
};

/// Stanton & Channon's task: sense the landscape that rises to the block, and move the block as far as
/// possible.
class BlockEnvironment final : public Environment {
public:
    /// `step` is in s.
    BlockEnvironment(std::shared_ptr<const Body> body, Odometer::Rule rule, Training training, double step);

    void begin(const Physics& physics, int lane, const Start& start, std::span<const float> genome) override;
    void sense(const Physics& physics, const LaneArray& live, LaneArray& inputs) override;
    double score(const Physics& physics, int lane) const override;
    double trainingScore(const Physics& physics, int lane) const override;

private:
    struct Lane {
        Odometer odometer;
        Eigen::Vector2d origin; ///< The creature's.
        Eigen::Vector2i cell{-1, -1};
        const Landscape* landscape = nullptr;
        PosturePenalty posture;
    };

    std::shared_ptr<const Body> m_body;
    Odometer::Rule m_rule;
    Training m_training;
    double m_step;
    std::vector<Lane> m_lanes;
};

} // namespace zoo
