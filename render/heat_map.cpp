#include "render/heat_map.h"

#include <utility>

namespace zoo {

HeatMap::HeatMap()
{
    constexpr auto kLow = static_cast<float>(Block::kLowWall);
    constexpr auto kWidth = static_cast<float>(Block::kHighWall - Block::kLowWall);
    m_patch = osg::createTexturedQuadGeometry({kLow, kLow, 0}, {kWidth, 0, 0}, {0, kWidth, 0});
    m_heights->allocateImage(kBlockGridCells, kBlockGridCells, 1, GL_RED, GL_FLOAT);
    m_heights->setInternalTextureFormat(GL_R32F);

    const osg::ref_ptr texture = new osg::Texture2D(m_heights);
    texture->setResizeNonPowerOfTwoHint(false);
    texture->setFilter(osg::Texture::MIN_FILTER, osg::Texture::LINEAR);
    texture->setWrap(osg::Texture::WRAP_S, osg::Texture::CLAMP_TO_EDGE);
    texture->setWrap(osg::Texture::WRAP_T, osg::Texture::CLAMP_TO_EDGE);
    osg::StateSet& state = *m_patch->getOrCreateStateSet();
    state.setTextureAttribute(1, texture);
    state.addUniform(new osg::Uniform("heights", 1));
    state.addUniform(new osg::Uniform("arena", osg::Vec4f(kLow, kLow, kWidth, kWidth)));
}

void HeatMap::show(const Shot& shot)
{
    constexpr float kDecades = 6; // Below the peak: about what the far corners of the grid have.
    const Actor& subject = shot.cast.front();
    const bool wanted = subject.recording->hasBlock() && subject.name.empty() && !shot.scenery.plate;
    m_patch->setNodeMask(wanted ? ~0U : 0U);
    if (!wanted)
        return;
    const Eigen::Vector3f block = subject.recording->linkPose(subject.frame(), subject.recording->blockLink())
                                      .translation()
                                      .cast<float>();
    const Landscape& landscape = blockLandscape(blockGridCell(block.x(), block.y()));
    if (std::exchange(m_shown, &landscape) == &landscape)
        return;
    Eigen::Map<Landscape>(reinterpret_cast<float*>(m_heights->data()), kBlockGridCells, kBlockGridCells) =
        (1 + (landscape / kMostActivity).log10() / kDecades).max(0);
    m_heights->dirty();
}

} // namespace zoo
