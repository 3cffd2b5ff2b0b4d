#pragma once

#include "render/task_art.h"
#include "render/tasks/river/cell_colour.h"

namespace zoo {

/// Water, traps, stones and food, the stone that the creature carries, and the landscape that it wants.
class RiverArt final : public TaskArt {
public:
    void show(const Actor& subject, const Scenery& scenery, Props& props) override;

private:
    void build(const RiverMap& map, const Scenery& scenery, osg::Group& flats, osg::Group& solids);

    osg::ref_ptr<osg::MatrixTransform> m_carried;
    std::optional<std::pair<RiverMap, Colour>> m_built; ///< With the sky that it was built under.
};

} // namespace zoo
