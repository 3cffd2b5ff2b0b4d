#pragma once

#include "core/physics/physics.h"

namespace zoo {

/// Tells when a legged body has fallen: it has overturned, or landed on a link that it does not walk on.
///
/// It walks on the ends of its limbs, even where those are stumps, and on whatever is on or near the ground
/// at rest. A body that lies on its first link and has no `legs` is a worm, which cannot fall.
class Footing {
public:
    explicit Footing(const Body& body);

    bool hasFallen(const Readings& readings, int lane) const;

private:
    struct RaisedPart {
        int part;
        std::vector<int> childLinks; ///< Of its link.
    };

    bool m_legged;
    std::vector<RaisedPart> m_raisedParts; ///< Those that it does not walk on.
};

} // namespace zoo
