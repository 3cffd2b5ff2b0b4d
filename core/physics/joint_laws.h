// How motors and springs act on a joint's axis, for both engines.

#pragma once

#include "core/body/body.h"

#include <limits>

namespace zoo {

/// A spring and damper, taken at the end of a substep so that no stiffness can make them unstable. They give
/// a torque of `resistance` × (−`recovery` × angle − speed).
struct ImplicitSpring {
    double resistance = 0; ///< N·m·s/rad. 0 if there is neither.
    double recovery = 0;   ///< 1/s

    ImplicitSpring(const JointAxis& axis, double substep)
        : resistance(axis.damping + substep * axis.stiffness),
          recovery(resistance > 0 ? axis.stiffness / resistance : 0)
    {
    }
};

/// The most that a motor makes of its error, which keeps it to its speed limit. For a servo that is the speed
/// itself. For a PD motor it is the torque that its damping cancels at that speed.
inline double mostDemand(const Body& body, const JointAxis& axis)
{
    const double perSpeed = body.pd ? body.pd->damping : 1;
    return axis.speed && perSpeed > 0 ? *axis.speed * perSpeed : std::numeric_limits<double>::infinity();
}

} // namespace zoo
