#include "render/heat_map.h"

namespace zoo {

HeatMap::HeatMap()
{
    m_texture->setResizeNonPowerOfTwoHint(false);
    m_texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    m_texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    m_texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    osg::StateSet& state = *node()->getOrCreateStateSet();
    state.setTextureAttribute(0, m_texture);
    state.addUniform(new osg::Uniform("heights", 0));
    state.addUniform(m_side);
    state.addUniform(m_wash);
}

void HeatMap::lay(const Eigen::ArrayXXf& landscape, const Look& look)
{
    const auto side = static_cast<int>(landscape.rows());
    m_patch.stripe({-0.5, (side - 1) / 2.0, 0}, {side - 0.5, (side - 1) / 2.0, 0}, side, {});
    m_side->set(static_cast<float>(side));
    m_wash->set(look.wash);
    if (m_shown.rows() == side && (m_shown == landscape).all())
        return;
    m_shown = landscape;
    const osg::ref_ptr heights = new osg::Image;
    heights->allocateImage(side, side, 1, GL_RED, GL_FLOAT);
    heights->setInternalTextureFormat(GL_R32F);
    Eigen::Map<Eigen::ArrayXXf>(reinterpret_cast<float*>(heights->data()), side, side) =
        (1 + (landscape.max(1e-30F) / look.peak).log10() / look.decades).max(0);
    m_texture->setImage(heights);
    m_texture->setTextureSize(side, side);
    m_texture->dirtyTextureObject();
}

} // namespace zoo
