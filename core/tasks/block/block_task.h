#pragma once

#include "core/support/random.h"
#include "core/support/toml_value.h"
#include "core/tasks/field/shunting.h"
#include "core/trial/environment.h"

#include <memory>

namespace zoo {

/// Where the block's centre can be, along either axis.
constexpr NumberRange kBlockRange{Block::kLowWall + Block::kSide / 2, Block::kHighWall - Block::kSide / 2,
                                  "m"};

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
class BlockTask final : public Task {
public:
    /// `step` is in s.
    BlockTask(std::shared_ptr<const Body> body, Odometer::Rule rule, Training training, double step);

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
        Poise poise;
    };

    std::shared_ptr<const Body> m_body;
    Odometer::Rule m_rule;
    Training m_training;
    double m_step;
    std::vector<Lane> m_lanes;
};

/// Where the creature begins in the trial that a champion stores: 5 m from the block, facing it.
constexpr double kBlockStartRadius = 5;
Start standardBlockStart();
/// On the grid, between these distances from the block, facing any way.
Start randomBlockStart(Random& random, double nearest, double furthest);

/// The nearest start to this one that has both on the grid, and the block clear of the body.
Start tidiedBlockStart(Start start, const Body& body);

// The trials of the paper's Figure 8.
constexpr double kAblationSeconds = 120;
Start approachStart();
Start controlStart();

} // namespace zoo
