#pragma once

#include "core/physics/physics.h"

namespace zoo::batch {

/// A part's shape in its link's frame.
struct Geom {
    static constexpr int kPointsOnARim = 5; ///< Of a cylinder on uneven ground.

    /// A capsule inside a long part, which keeps crests and edges out of its middle. It is tested in pieces.
    struct Shaft {
        Eigen::Vector3f halfPiece = Eigen::Vector3f::Zero();
        float radius = 0; ///< m
        int pieces = 0;   ///< None on level ground.
    };

    Shape shape;
    int link;
    int firstContact; ///< It owns as many of the body's contacts as its shape can make.
    Eigen::Vector3f centre;
    /// Columns. A box has three; a cylinder or capsule has the last, along its axis.
    Eigen::Matrix3f halfEdges;
    Eigen::Vector3f axis;
    float radius;          ///< m
    Eigen::Vector3f spoke; ///< A radius that is square to the axis.
    Shaft shaft;
};

/// All that the ground's collider needs to know of a body and a world.
struct Geoms {
    Geoms(const Body& body, const WorldSettings& settings);

    /// On steps a ball can touch a tread and a riser.
    int contactsPerBall() const { return relief.kind == Relief::Kind::Steps ? 2 : 1; }

    std::vector<Geom> parts;
    Relief relief;
    int contactCount = 0;
    float margin; ///< m. A point makes a contact within this gap,
    float skin;   ///< and reads as touching within this.
    /// Numbers a box's contacts by depth, so that lanes which stand on different corners share rows. It
    /// changes the order of sums, which stored runs with servos and no margin rely on.
    bool cornersByDepth;
};

/// The block, as a body of one link.
Body blockBody();

} // namespace zoo::batch
