#pragma once

#include "render/shot.h"

#include <osg/Geometry>
#include <osg/MatrixTransform>

namespace zoo {

/// The scene graph of one body, which can be posed as any actor with that body.
class Puppet {
public:
    /// `detail` scales the number of facets round curved shapes.
    Puppet(std::shared_ptr<const Body> body, float detail);

    const Body* body() const { return m_body.get(); }
    osg::Node* shapes() const { return m_shapes; }
    /// A ribbon on the ground, along the path that it has taken.
    osg::Node* trail() const { return m_trail; }

    void pose(const Actor& actor, const Scenery& scenery);

private:
    struct Piece {
        osg::ref_ptr<osg::MatrixTransform> place;
        osg::ref_ptr<osg::Uniform> colour;
        osg::ref_ptr<osg::Uniform> glow;
        std::optional<int> touchSensor;
    };

    Piece addPiece(const Solid& solid, float detail);
    void layTrail(const Actor& actor, Colour colour);

    std::shared_ptr<const Body> m_body;
    osg::ref_ptr<osg::Group> m_shapes = new osg::Group;
    osg::ref_ptr<osg::Geometry> m_trail = new osg::Geometry;
    std::vector<Piece> m_pieces;
    Piece m_block;
};

} // namespace zoo
