#pragma once

#include "ui/state/lab.h"

#include <QWidget>

class QComboBox;

namespace zoo {

/// The river's controls: a fresh world of any stage, a brush for the map, and saving the result as a puzzle.
class WorldEditor : public QWidget {
    Q_OBJECT
public:
    explicit WorldEditor(Lab& lab, QAction* asScored, QWidget* parent = nullptr);

    /// `start`, with the brush applied to a cell.
    Start painted(Start start, const Eigen::Vector2i& cell) const;

private:
    void showFreshWorld();
    void savePuzzle();

    Lab& m_lab;
    QComboBox* m_stages;
    QComboBox* m_brushes;
    int m_worlds = 0; ///< The seed of the last fresh world.
};

} // namespace zoo
