#pragma once

#include "core/tasks/shunting.h"
#include "render/shot.h"

#include <osg/Geometry>
#include <osg/Texture2D>

namespace zoo {

/// The landscape that the subject senses, as a patch of ground.
class HeatMap {
public:
    HeatMap();

    osg::Node* node() const { return m_patch; }
    /// It is hidden unless the subject has a block, and a world to itself.
    void show(const Shot& shot);

private:
    osg::ref_ptr<osg::Geometry> m_patch;
    osg::ref_ptr<osg::Image> m_heights = new osg::Image;
    const Landscape* m_shown = nullptr;
};

} // namespace zoo
