#pragma once

#include "ui/state/lab.h"

#include <QWidget>

namespace zoo {

/// The map of the paths on the bench, or their task's own page. An action whose data is a task's name goes
/// only to that task.
class PathsPanel : public QWidget {
    Q_OBJECT
public:
    PathsPanel(Lab& lab, const QList<QAction*>& actions, QWidget* parent = nullptr);
};

} // namespace zoo
