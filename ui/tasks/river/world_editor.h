#pragma once

#include "ui/state/lab.h"

#include <QWidget>

class QComboBox;

namespace zoo {

/// In the order of Cell.
inline constexpr std::array kCellNames = {"grass", "food", "stone", "water", "trap", "bridge"};

/// The river's controls: a fresh world of any stage, a brush for the map, and saving the result as a puzzle.
class WorldEditor : public QWidget {
    Q_OBJECT
public:
    WorldEditor(Bench& bench, Messages& messages, const QList<QAction*>& more);

    /// `start`, with the brush applied to a cell.
    Start painted(Start start, const Eigen::Vector2i& cell) const;

private:
    void showFreshWorld();
    void savePuzzle();

    Bench& m_bench;
    Messages& m_messages;
    QComboBox* m_stages;
    QComboBox* m_brushes;
    int m_worlds = 0; ///< The seed of the last fresh world.
};

} // namespace zoo
