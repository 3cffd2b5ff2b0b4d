#pragma once

#include "core/physics/ode/ode_robot.h"

#include <array>

namespace zoo {

/// The block and its walls in an ODE world, which owns its body.
class OdeBlock {
public:
    OdeBlock(dWorldID world, const Start& start);
    ~OdeBlock();
    OdeBlock(const OdeBlock&) = delete;
    OdeBlock& operator=(const OdeBlock&) = delete;

    dBodyID body() const { return m_body; }
    dGeomID shape() const { return m_shape; }
    const std::array<dGeomID, 4>& walls() const { return m_walls; }

private:
    dBodyID m_body;
    dGeomID m_shape;
    std::array<dGeomID, 4> m_walls;
};

} // namespace zoo
