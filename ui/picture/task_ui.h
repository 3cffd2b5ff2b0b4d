#pragma once

#include "render/shot.h"

#include <QAction>
#include <QPainter>

namespace zoo {

struct Lab;
class Plot;

/// What lies under a creature's path, seen from above.
struct Ground {
    QRectF bounds;                             ///< m
    std::vector<std::pair<QPen, QString>> key; ///< For paper.
    std::function<void(QPainter&, const Plot&)> paint;
};

/// What a task adds to the window and to figures. There is one of each, which every thread shares.
class TaskUi {
public:
    virtual ~TaskUi() = default;

    /// The 3D view's line of help, and the fitness plot's words, where they are not the usual ones.
    struct Labels {
        QString hint = "Click a sensor to cut it, or a limb to injure it · drag the creature to shove it";
        QString scoreAxis;
        QString champion = "champion";
    };
    virtual Labels labels() const { return {}; }
    /// For captions: "bridge stage", "carrying a stone".
    virtual QStringList describeWorld(const Actor& /*actor*/) const { return {}; }
    /// The colours and names of the things in its world.
    virtual std::vector<std::pair<QPen, QString>> key() const { return {}; }
    virtual std::optional<Ground> groundOf(const Recording& /*trial*/) const { return {}; }
    /// Where a body stands for its picture in the gallery.
    virtual Start portraitStart(const Body& /*body*/) const { return {}; }
    /// The trial to play once a prop has been dragged to `place` in the 3D view, if any.
    virtual std::optional<Start> propDropped(const Actor& /*actor*/, const Eigen::Vector2d& /*place*/) const
    {
        return {};
    }
    /// What the Paths panel shows in place of its plain map, if anything. The actions are "As scored", one
    /// for each of the task's named trials, and the grid of paths.
    virtual QWidget* makePathsPage(Lab& /*lab*/, const QList<QAction*>& /*actions*/) const { return nullptr; }
};

/// One that adds nothing, unless ui/tasks/registration.cpp lists the task.
const TaskUi& taskUi(const std::string& task);

inline const TaskUi& taskUi(const Recording& trial)
{
    return taskUi(trial.experiment().settings.task);
}

} // namespace zoo
