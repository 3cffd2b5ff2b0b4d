#pragma once

#include "core/body/body.h"

namespace zoo {

/// How a body's parts lie among each other at rest.
struct Clearance {
    explicit Clearance(const Body& body);

    /// m. The widest gap that must be crossed to get from the root to every part.
    double widestGap = 0;
    /// Pairs of parts that touch, or nearly, although no joint or weld joins their links; and pairs of which
    /// one has its centre in the other. The tangling rule cannot see the first kind.
    std::vector<std::pair<int, int>> clashes;
};

} // namespace zoo
