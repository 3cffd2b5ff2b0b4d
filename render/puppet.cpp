#include "render/puppet.h"

#include "render/osg_support.h"

#include <osg/ShapeDrawable>

namespace zoo {
namespace {

osg::ref_ptr<osg::Shape> shapeOf(const Solid& solid)
{
    const auto radius = static_cast<float>(solid.radius);
    const auto length = static_cast<float>(solid.length);
    const osg::Vec3f size = toOsg(solid.size);
    switch (solid.shape) {
    case Shape::Sphere:
        return new osg::Sphere({}, radius);
    case Shape::Cylinder:
        return new osg::Cylinder({}, radius, length);
    case Shape::Capsule:
        return new osg::Capsule({}, radius, length);
    case Shape::Box:
        break;
    }
    return new osg::Box({}, size.x(), size.y(), size.z());
}

} // namespace

Puppet::Puppet(std::shared_ptr<const Body> body, float detail) : m_body(std::move(body))
{
    for (int part = 0; part < std::ssize(m_body->parts); ++part) {
        m_pieces.push_back(addPiece(m_body->parts[part].solid, detail));
        m_pieces.back().touchSensor = m_body->sensorOf(SensorKind::Touch, part);
    }
    m_block = addPiece(Block::solid(), detail);
    m_trail->setUseDisplayList(false);
    m_trail->setUseVertexBufferObjects(false);
    m_trail->addPrimitiveSet(new osg::DrawArrays);
}

Puppet::Piece Puppet::addPiece(const Solid& solid, float detail)
{
    const osg::ref_ptr hints = new osg::TessellationHints;
    hints->setDetailRatio(detail);
    const osg::ref_ptr drawable = new osg::ShapeDrawable(shapeOf(solid), hints);
    drawable->setUseDisplayList(false);
    drawable->setUseVertexBufferObjects(true);
    Piece piece{new osg::MatrixTransform, new osg::Uniform("colour", osg::Vec4f()),
                new osg::Uniform("glow", 0.F)};
    piece.place->addChild(drawable);
    piece.place->getOrCreateStateSet()->addUniform(piece.colour);
    piece.place->getOrCreateStateSet()->addUniform(piece.glow);
    m_shapes->addChild(piece.place);
    return piece;
}

void Puppet::pose(const Actor& actor, const Scenery& scenery)
{
    const Colour plain = actor.tint && !scenery.plate ? *actor.tint : scenery.creature;
    const bool oneColour = actor.tint || scenery.plate;
    for (int part = 0; part < std::ssize(m_pieces); ++part) {
        const Piece& piece = m_pieces[part];
        const bool touching = actor.recording->touching(actor.frame(), part);
        // A foot keeps a hint of its colour in the air, so that it can be matched to its footprints.
        const float own = oneColour ? 0 : piece.touchSensor ? (touching ? 1 : 0.35F) : (touching ? 0.5F : 0);
        piece.place->setMatrix(toOsg(actor.partPose(part)));
        piece.colour->set(
            toOsg(plain, actor.opacity) * (1 - own) +
            toOsg(piece.touchSensor ? seriesColour(*piece.touchSensor) : scenery.contact, actor.opacity) *
                own);
        piece.glow->set(touching && !scenery.plate ? 0.45F : 0.F);
        if (m_body->parts[part].plan == actor.selectedPlan)
            piece.colour->set(toOsg(kSelectionColour) * 0.6F + toOsg(plain) * 0.4F);
    }
    m_block.place->setNodeMask(actor.recording->hasBlock() ? ~0U : 0U);
    if (actor.recording->hasBlock()) {
        m_block.place->setMatrix(toOsg(actor.blockPose()));
        m_block.colour->set(
            toOsg(scenery.plate ? scenery.lines : actor.tint.value_or(kBlockColour), actor.opacity));
    }
    if (actor.trail)
        layTrail(actor, actor.tint.value_or(scenery.contact));
}

void Puppet::layTrail(const Actor& actor, Colour colour)
{
    constexpr int kMostPoints = 2000;
    const double halfWidth = 0.01 * m_body->bounds().diagonal().norm();
    const auto groundPoint = [&](int frame) -> Eigen::Vector3d {
        return (actor.recording->centreOfMass(frame) + actor.offset).cwiseProduct(Eigen::Vector3d(1, 1, 0));
    };
    const osg::ref_ptr corners = new osg::Vec3Array;
    Eigen::Vector3d from = groundPoint(0);
    for (int frame = 1; frame <= actor.frame(); frame += 1 + actor.recording->plannedSteps() / kMostPoints) {
        const Eigen::Vector3d to = groundPoint(frame);
        if ((to - from).norm() < 4 * halfWidth)
            continue;
        const Eigen::Vector3d side = Eigen::Vector3d::UnitZ().cross(to - from).normalized() * halfWidth;
        const Eigen::Vector3d& at = corners->empty() ? from : to;
        corners->push_back(toOsg(Eigen::Vector3d(at + side)));
        corners->push_back(toOsg(Eigen::Vector3d(at - side)));
        from = to;
    }
    m_trail->setVertexArray(corners);
    m_trail->setPrimitiveSet(0, new osg::DrawArrays(GL_TRIANGLE_STRIP, 0, static_cast<int>(corners->size())));
    m_trail->getOrCreateStateSet()
        ->getOrCreateUniform("colour", osg::Uniform::FLOAT_VEC4)
        ->set(toOsg(colour, 0.55F));
}

} // namespace zoo
