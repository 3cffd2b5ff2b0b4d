#pragma once

#include "render/shot.h"

#include <osg/Group>
#include <osg/MatrixTransform>

namespace zoo {

/// What lies in the subject's river world: water, traps, stones and food, and the stone that it carries.
class RiverProps {
public:
    osg::Node* flats() const { return m_flats; } ///< Painted on the ground.
    osg::Node* solids() const { return m_solids; }
    /// Both are empty unless the subject is on the river, with a world to itself.
    void show(const Shot& shot);

private:
    void build(const RiverMap& terrain, const Scenery& scenery);

    osg::ref_ptr<osg::Group> m_flats = new osg::Group;
    osg::ref_ptr<osg::Group> m_solids = new osg::Group;
    osg::ref_ptr<osg::MatrixTransform> m_carried;
    std::optional<std::pair<RiverMap, Colour>> m_built; ///< With the sky that it was built under.
};

} // namespace zoo
