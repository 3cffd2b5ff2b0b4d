#pragma once

#include "core/body/body.h"

namespace zoo {

/// A link and all that grow from it, parents first.
std::vector<int> linksFrom(const Body& body, int link);
/// The part that holds a link's joint, after which the link is named.
int firstPartOf(const Body& body, int link);
/// For each link, whether it is on the ground at rest, or within a tenth of the body's height of it.
std::vector<bool> linksNearGround(const Body& body);
/// Whether a limb could come off at a link's joint, and leave the root and the tracked part.
bool canLose(const Body& body, int link);

/// A chain of links with no branch, from the trunk to a free end, that is near the ground at rest.
struct Leg {
    int link = 0;          ///< The first, at the hip.
    int foot = 0;          ///< The last link.
    std::vector<int> axes; ///< Of all its joints, from the hip down.
};

/// Each of them can be lost.
std::vector<Leg> legsOf(const Body& body);

} // namespace zoo
