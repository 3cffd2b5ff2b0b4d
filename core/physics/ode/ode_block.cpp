#include "core/physics/ode/ode_block.h"

namespace zoo {

OdeBlock::OdeBlock(dWorldID world, const Start& start)
    : m_body(dBodyCreate(world)),
      m_shape(dCreateBox(nullptr, Block::kSide, Block::kSide, Block::kSide)),
      m_walls{
          dCreatePlane(nullptr, 1, 0, 0, Block::kLowWall), dCreatePlane(nullptr, -1, 0, 0, -Block::kHighWall),
          dCreatePlane(nullptr, 0, 1, 0, Block::kLowWall), dCreatePlane(nullptr, 0, -1, 0, -Block::kHighWall)}
{
    dMass mass;
    mass.setBoxTotal(Block::kMass, Block::kSide, Block::kSide, Block::kSide);
    dBodySetMass(m_body, &mass);
    dGeomSetBody(m_shape, m_body);
    const Eigen::Vector3d centre = start.blockCentre();
    dBodySetPosition(m_body, centre.x(), centre.y(), centre.z());
}

OdeBlock::~OdeBlock()
{
    dGeomDestroy(m_shape);
    for (dGeomID wall : m_walls)
        dGeomDestroy(wall);
}

} // namespace zoo
