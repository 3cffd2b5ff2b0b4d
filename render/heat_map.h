#pragma once

#include "render/mesh.h"

#include <osg/Texture2D>

namespace zoo {

/// The landscape that the subject senses, as a patch of ground.
class HeatMap {
public:
    HeatMap();

    /// The colours span so many `decades` below the `peak`: about as far down as the grid's far corners go.
    struct Look {
        float peak;
        float decades;
        float wash; ///< 0 for a glow and contours alone, or 1 for cool colours too.
    };

    osg::Node* node() const { return m_patch.node(); }
    /// `landscape` has a value for each cell, by X and then Y. Cells are 1 m wide, and centred on whole
    /// numbers.
    void lay(const Eigen::ArrayXXf& landscape, const Look& look);
    void hide() { m_patch.clear(); }

private:
    Mesh m_patch;
    osg::ref_ptr<osg::Texture2D> m_texture = new osg::Texture2D;
    osg::ref_ptr<osg::Uniform> m_side = new osg::Uniform("side", 0.F);
    osg::ref_ptr<osg::Uniform> m_wash = new osg::Uniform("wash", 0.F);
    Eigen::ArrayXXf m_shown;
};

} // namespace zoo
