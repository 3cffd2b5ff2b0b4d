#pragma once

#include "render/heat_map.h"
#include "render/shot.h"

namespace zoo {

/// Where a task draws. The groups keep what is put in them until another task is drawn.
struct Props {
    HeatMap heatMap;
    osg::ref_ptr<osg::Group> flats = new osg::Group; ///< Painted on the ground.
    osg::ref_ptr<osg::Group> solids = new osg::Group;
};

/// What a task adds to the picture of a creature that has a world to itself. Each scene has its own.
class TaskArt {
public:
    virtual ~TaskArt() = default;
    virtual void show(const Actor& /*subject*/, const Scenery& /*scenery*/, Props& /*props*/) {}
};

/// One that draws nothing, unless render/tasks/registration.cpp lists the task.
std::unique_ptr<TaskArt> makeTaskArt(const std::string& task);

} // namespace zoo
