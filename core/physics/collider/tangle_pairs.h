#pragma once

#include "core/body/body.h"

namespace zoo::batch {

/// The parts of a body that could pass through each other, as capsules that lie inside them.
///
/// It leaves out parts of one link, or of a parent and its child; parts that overlap or nearly touch at rest;
/// and parts that the joints' stops keep apart.
struct TanglePairs {
    /// In its link's frame.
    struct Capsule {
        int link;
        Eigen::Vector3f centre;
        Eigen::Vector3f axis;
        float halfLength; ///< m, without the caps.
    };

    struct CapsulePair {
        int first;
        int second;
        float limit; ///< m. They are tangled when their axes are nearer than this.
    };

    struct LinkPair {
        int first;
        int second;
        float reach; ///< m. They cannot be tangled while their centres are further apart.
        std::vector<CapsulePair> pairs;
    };

    std::vector<Capsule> capsules;
    std::vector<LinkPair> links;
};

TanglePairs findTanglePairs(const Body& body);

} // namespace zoo::batch
