#include "render/river_props.h"

#include "render/osg_support.h"

#include <osg/ShapeDrawable>

namespace zoo {
namespace {

osg::ref_ptr<osg::Node> prop(const osg::ref_ptr<osg::Shape>& shape, Colour colour)
{
    const osg::ref_ptr hints = new osg::TessellationHints;
    hints->setDetailRatio(0.35F);
    const osg::ref_ptr drawable = new osg::ShapeDrawable(shape, hints);
    drawable->setUseDisplayList(false);
    drawable->getOrCreateStateSet()->addUniform(new osg::Uniform("colour", toOsg(colour)));
    drawable->getOrCreateStateSet()->addUniform(new osg::Uniform("glow", 0.F));
    return drawable;
}

osg::ref_ptr<osg::MatrixTransform> placed(const osg::ref_ptr<osg::Node>& node, const osg::Matrixd& pose)
{
    osg::ref_ptr place = new osg::MatrixTransform(pose);
    place->addChild(node);
    return place;
}

osg::ref_ptr<osg::Node> tile(Colour colour)
{
    const osg::ref_ptr square = osg::createTexturedQuadGeometry({-0.5, -0.5, 0}, {1, 0, 0}, {0, 1, 0});
    square->getOrCreateStateSet()->addUniform(new osg::Uniform("colour", toOsg(colour, 0.9F)));
    return square;
}

} // namespace

void RiverProps::show(const Shot& shot)
{
    const Actor& subject = shot.cast.front();
    const std::shared_ptr<const Crossing> crossing = subject.name.empty() ? subject.crossing() : nullptr;
    m_flats->setNodeMask(crossing ? ~0U : 0U);
    m_solids->setNodeMask(crossing ? ~0U : 0U);
    if (!crossing)
        return;
    if (const std::pair wanted{crossing->terrain(), shot.scenery.sky};
        std::exchange(m_built, wanted) != wanted)
        build(crossing->terrain(), shot.scenery);
    m_carried->setNodeMask(crossing->carrying() ? ~0U : 0U);
    m_carried->setMatrix(osg::Matrixd::translate(0, 0, 0.1) *
                         toOsg(subject.recording->linkPoseAt(subject.time, 0)));
}

void RiverProps::build(const RiverMap& terrain, const Scenery& scenery)
{
    const auto colourOf = [&](Cell cell) {
        return scenery.plate ? greyed(cellColour(cell)) : cellColour(cell);
    };
    const osg::ref_ptr stone = prop(new osg::Box({0, 0, 0.11F}, 0.42F, 0.34F, 0.22F), colourOf(Cell::Stone));
    const osg::ref_ptr food = prop(new osg::Sphere({0, 0, 0.22F}, 0.22F), colourOf(Cell::Food));
    const osg::ref_ptr slab = prop(new osg::Box({}, 0.94F, 0.94F, 0.03F), colourOf(Cell::Bridge));
    const osg::ref_ptr water = tile(colourOf(Cell::Water));
    const osg::ref_ptr pit = tile(colourOf(Cell::Trap));
    const osg::ref_ptr spike = prop(new osg::Cone({0, 0, 0.075F}, 0.11F, 0.3F), 0x3a3a3a);

    m_flats->removeChildren(0, m_flats->getNumChildren());
    m_solids->removeChildren(0, m_solids->getNumChildren());
    for (int index = 0; index < std::ssize(terrain.cells); ++index) {
        const Eigen::Vector2i cell = RiverMap::placeOf(index);
        const osg::Matrixd at = osg::Matrixd::translate(cell.x(), cell.y(), 0);
        switch (terrain.cells[index]) {
        case Cell::Grass:
            break;
        case Cell::Food:
            m_solids->addChild(placed(food, at));
            break;
        case Cell::Stone: // Each lies its own way.
            m_solids->addChild(placed(stone, osg::Matrixd::rotate(index, 0, 0, 1) * at));
            break;
        case Cell::Bridge:
            m_solids->addChild(placed(slab, at));
            [[fallthrough]];
        case Cell::Water:
            m_flats->addChild(placed(water, at));
            break;
        case Cell::Trap:
            m_flats->addChild(placed(pit, at));
            for (const double x : {-0.22, 0.22})
                for (const double y : {-0.22, 0.22})
                    m_solids->addChild(placed(spike, osg::Matrixd::translate(x, y, 0) * at));
        }
    }
    m_carried = placed(stone, {});
    m_solids->addChild(m_carried);
}

} // namespace zoo
