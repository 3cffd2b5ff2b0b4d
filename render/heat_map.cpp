#include "render/heat_map.h"

namespace zoo {

HeatMap::HeatMap()
{
    m_patch->addChild(osg::createTexturedQuadGeometry({}, {1, 0, 0}, {0, 1, 0}));
    m_texture->setResizeNonPowerOfTwoHint(false);
    m_texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    m_texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    m_texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    osg::StateSet& state = *m_patch->getOrCreateStateSet();
    state.setTextureAttribute(1, m_texture);
    state.addUniform(new osg::Uniform("heights", 1));
    state.addUniform(m_arena);
}

void HeatMap::lay(const Eigen::ArrayXXf& landscape, float peak, float decades)
{
    m_patch->setNodeMask(~0U);
    const auto side = static_cast<int>(landscape.rows());
    if (m_shown.rows() == side && (m_shown == landscape).all())
        return;
    m_shown = landscape;
    const osg::ref_ptr heights = new osg::Image;
    heights->allocateImage(side, side, 1, GL_RED, GL_FLOAT);
    heights->setInternalTextureFormat(GL_R32F);
    Eigen::Map<Eigen::ArrayXXf>(reinterpret_cast<float*>(heights->data()), side, side) =
        (1 + (landscape.max(1e-30F) / peak).log10() / decades).max(0);
    m_texture->setImage(heights);
    m_texture->setTextureSize(side, side);
    m_texture->dirtyTextureObject();
    m_patch->setMatrix(osg::Matrixd::scale(side, side, 1) * osg::Matrixd::translate(-0.5, -0.5, 0));
    m_arena->set(osg::Vec4f(-0.5, -0.5, side, side));
}

} // namespace zoo
