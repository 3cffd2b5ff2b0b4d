#pragma once

#include "ui/state/lab.h"

#include <QAction>
#include <QMainWindow>
#include <QMenu>

namespace zoo {

class Docks;
class EditorPanel;
class LessonPlayer;
class Presenter;
class SceneView;

// Each fills a menu, and returns the actions that also have buttons. The menu owns them.

/// While a body is being edited, Save and Evolve mean that body.
QList<QAction*> addFileActions(QMenu& menu, Lab& lab, EditorPanel& editor, QWidget& window);

struct EvolutionActions {
    QAction* evolve;
    QAction* pause;
    QAction* stop;
    QAction* carryOn;
    QAction* followNewest;
    QAction* randomBrain;
    QAction* earlier;
    QAction* later;
    QAction* crowd;
    QAction* story;
};
EvolutionActions addEvolutionActions(QMenu& menu, Lab& lab, EditorPanel& editor, QWidget& window);

QList<QAction*> addPlaybackActions(QMenu& menu, Playback& playback);

struct BenchActions {
    QAction* fromCursor;
    QAction* restore;
    QAction* audit;
    QList<QAction*> trials; ///< "As scored", and then each named trial, with its task's name as its data.
};
BenchActions addBenchActions(QMenu& menu, Bench& bench);

QList<QAction*> addLessonActions(QMenu& menu, LessonPlayer& player, const EvolutionActions& evolution,
                                 QWidget& window);

/// Setting a lab, and marking it.
void addClassActions(QMenu& menu, Lab& lab, QWidget& window);
void addRaceActions(QMenu& menu, Lab& lab, QWidget& window);
/// Returns the one that makes the grid of paths.
QAction* addExportActions(QMenu& menu, Lab& lab, SceneView& view);
void addViewActions(QMenu& menu, SceneView& view);
/// Call it once all panels are in their usual places.
void addPanelActions(QMenu& menu, Docks& docks, const Presenter& presenter, QMainWindow& window);
void addHelpActions(QMenu& menu, QWidget& window);

} // namespace zoo
