#pragma once

#include "core/tasks/field/shunting.h"
#include "core/tasks/river/decision_network.h"
#include "core/trial/environment.h"

namespace zoo {

enum class Fate { Going, Solved, Trapped, Drowned, GaveUp };

/// "solved", "drowned" and so on. A creature that is still going at the end is "out of time".
std::string_view fateName(Fate fate);

/// One creature's trial on the river task's grid: the world's rules, with no physics.
///
/// On entering a cell the creature decides once whether to pick up or put down. Then the cell acts on it:
/// food is eaten, and a trap or water kills. Then it decides what it wants, which shapes the landscape.
class Crossing : public Snapshot {
public:
    /// How far it has got with a stone, since it last put one in water.
    enum class Errand { Begun, Found, Lifted };

    Crossing(const RiverMap& map, const DecisionNetwork& network, const Eigen::Vector2f& place);

    /// Where the creature is, so many seconds into the trial. Off the grid, it counts as in the nearest cell.
    void moveTo(const Eigen::Vector2f& place, double seconds);

    const RiverMap& map() const { return m_map; }
    const Landscape& saliency() const { return m_saliency; } ///< Each cell's ι.
    /// The shunting model's positive activity, so that what repels is a hole.
    const Landscape& landscape() const { return m_landscape; }
    const DecisionNetwork& network() const { return m_network; }
    bool carrying() const { return m_carrying; }
    Errand errand() const { return m_errand; }
    Fate fate() const { return m_fate; }
    int meals() const { return m_meals; }
    int bridges() const { return m_bridges; } ///< Stones put in water.
    /// Grows whenever any of the above changes.
    int revision() const { return m_revision; }

    /// From 0 to 1: the meals eaten, and the part of the way to the next that it has come at its nearest.
    double progress() const;

private:
    void enter(const Eigen::Vector2i& cell);
    void handleStone(Cell& underfoot);
    void reshape(const Decision& decision);
    void findNextMeal();
    void noteProgress();
    float distanceToFood() const;

    RiverMap m_map;
    DecisionNetwork m_network;
    Landscape m_saliency;
    Landscape m_landscape;
    Eigen::Vector2f m_place;
    Eigen::Vector2i m_cell{-1, -1};
    std::vector<Eigen::Vector2f> m_food;
    Fate m_fate = Fate::Going;
    bool m_carrying = false;
    Errand m_errand = Errand::Begun;
    int m_meals = 0;
    int m_mealsWanted = 0;
    int m_bridges = 0;
    int m_revision = 0;

    // m, to the nearest food.
    float m_firstDistance = 0;  ///< Just after the last meal.
    float m_leastDistance = 0;  ///< Since then.
    float m_markedDistance = 0; ///< When it last made progress.
    double m_seconds = 0;
    double m_progressedAt = 0; ///< s
};

} // namespace zoo
