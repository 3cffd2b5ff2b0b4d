#pragma once

#include <Eigen/Core>
#include <osg/Geometry>
#include <osg/MatrixTransform>
#include <osg/Texture2D>

namespace zoo {

/// The landscape that the subject senses, as a patch of ground.
class HeatMap {
public:
    HeatMap();

    osg::Node* node() const { return m_patch; }
    /// `landscape` has a value for each cell, by X and then Y. Cells are 1 m wide, and centred on whole
    /// numbers. The colours span so many `decades` below the `peak`: about as far down as the grid's far
    /// corners go.
    void lay(const Eigen::ArrayXXf& landscape, float peak, float decades);
    void hide() { m_patch->setNodeMask(0); }

private:
    osg::ref_ptr<osg::MatrixTransform> m_patch = new osg::MatrixTransform;
    osg::ref_ptr<osg::Texture2D> m_texture = new osg::Texture2D;
    osg::ref_ptr<osg::Uniform> m_arena = new osg::Uniform("arena", osg::Vec4f());
    Eigen::ArrayXXf m_shown;
};

} // namespace zoo
