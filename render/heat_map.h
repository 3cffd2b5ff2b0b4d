#pragma once

#include "core/tasks/field/shunting.h"
#include "render/shot.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

namespace zoo {

/// The landscape that the subject senses, as a patch of ground.
class HeatMap {
public:
    HeatMap();

    osg::Node* node() const { return m_patch; }
    /// It is hidden unless the subject senses a field, and has a world to itself.
    void show(const Shot& shot);

private:
    void lay(const Landscape& landscape, float decades);

    osg::ref_ptr<osg::MatrixTransform> m_patch = new osg::MatrixTransform;
    osg::ref_ptr<osg::Texture2D> m_texture = new osg::Texture2D;
    osg::ref_ptr<osg::Uniform> m_arena = new osg::Uniform("arena", osg::Vec4f());
    Landscape m_shown;
};

} // namespace zoo
