#pragma once

#include "ui/state/lab.h"

#include <QAction>
#include <QMenu>

namespace zoo {

class SceneView;

// Each fills a menu, and returns the actions that also have buttons. The menu owns them.

struct FileActions {
    QAction* open;
    QAction* save;
};
FileActions addFileActions(QMenu& menu, Lab& lab, QWidget& window);

struct EvolutionActions {
    QAction* evolve;
    QAction* pause;
    QAction* stop;
    QAction* carryOn;
    QAction* followNewest;
    QAction* randomBrain;
};
EvolutionActions addEvolutionActions(QMenu& menu, Lab& lab, QWidget& window);

struct PlaybackActions {
    QAction* play;
    QAction* stepBack;
    QAction* stepForward;
};
PlaybackActions addPlaybackActions(QMenu& menu, Playback& playback);

struct BenchActions {
    QAction* fromCursor;
    QAction* restore;
    QAction* audit;
    QAction* standardTrial;
    QAction* approach;
    QAction* control;
};
BenchActions addBenchActions(QMenu& menu, Bench& bench);

void addRaceActions(QMenu& menu, Lab& lab, QWidget& window);
/// Returns the one that makes the grid of paths.
QAction* addExportActions(QMenu& menu, Lab& lab, SceneView& view);
void addViewActions(QMenu& menu, SceneView& view);
void addHelpActions(QMenu& menu, QWidget& window);

} // namespace zoo
