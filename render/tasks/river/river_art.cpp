#include "render/tasks/river/river_art.h"

#include "core/tasks/river/river_task.h"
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

void RiverArt::show(const Actor& subject, const Scenery& scenery, Props& props)
{
    const std::shared_ptr<const Crossing> crossing = crossingOf(*subject.recording, subject.frame());
    props.heatMap.lay(crossing->landscape(), kMostActivity, 4);
    if (const std::pair wanted{crossing->map(), scenery.sky}; std::exchange(m_built, wanted) != wanted)
        build(crossing->map(), scenery, *props.flats, *props.solids);
    m_carried->setNodeMask(crossing->carrying() ? ~0U : 0U);
    m_carried->setMatrix(osg::Matrixd::translate(0, 0, 0.1) *
                         toOsg(subject.recording->linkPoseAt(subject.time, 0)));
}

void RiverArt::build(const RiverMap& map, const Scenery& scenery, osg::Group& flats, osg::Group& solids)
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

    flats.removeChildren(0, flats.getNumChildren());
    solids.removeChildren(0, solids.getNumChildren());
    for (int index = 0; index < std::ssize(map.cells); ++index) {
        const Eigen::Vector2i cell = RiverMap::placeOf(index);
        const osg::Matrixd at = osg::Matrixd::translate(cell.x(), cell.y(), 0);
        switch (map.cells[index]) {
        case Cell::Grass:
            break;
        case Cell::Food:
            solids.addChild(placed(food, at));
            break;
        case Cell::Stone: // Each lies its own way.
            solids.addChild(placed(stone, osg::Matrixd::rotate(index, 0, 0, 1) * at));
            break;
        case Cell::Bridge:
            solids.addChild(placed(slab, at));
            [[fallthrough]];
        case Cell::Water:
            flats.addChild(placed(water, at));
            break;
        case Cell::Trap:
            flats.addChild(placed(pit, at));
            for (const double x : {-0.22, 0.22})
                for (const double y : {-0.22, 0.22})
                    solids.addChild(placed(spike, osg::Matrixd::translate(x, y, 0) * at));
        }
    }
    m_carried = placed(stone, {});
    solids.addChild(m_carried);
}

} // namespace zoo
