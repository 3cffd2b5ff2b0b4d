#pragma once

#include "render/shot.h"

namespace zoo {

class Canvas;

/// What a task adds to the picture of creatures that share its world. Every thread shares one of each.
class TaskArt {
public:
    virtual ~TaskArt() = default;

    virtual void draw(Canvas& /*canvas*/, const Actor& /*subject*/) const {}
    virtual Colour ground(const Scenery& scenery) const { return scenery.ground; }
    /// What the camera keeps in the picture besides the creature.
    virtual std::vector<Ball> surroundings(const Actor& /*subject*/) const { return {}; }
};

/// One that adds nothing, if the cast is in lanes or render/tasks/registration.cpp does not list its task.
const TaskArt& taskArt(const Cast& cast);

} // namespace zoo
