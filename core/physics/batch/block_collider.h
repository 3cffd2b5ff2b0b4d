#pragma once

#include "core/physics/physics.h"

#include <array>

namespace zoo::batch {

/// Where a box on a link meets the block, for one robot. It asks ODE's collider, whose choice of points no
/// other method would repeat.
class BlockCollider {
public:
    static constexpr int kMostPoints = 4;

    struct Points {
        int count = 0;
        Eigen::Vector3f normal;                          ///< Out of the block.
        std::array<Eigen::Vector3f, kMostPoints> places; ///< From the link's centre, in world axes.
        std::array<float, kMostPoints> depths;           ///< m
    };

    BlockCollider(const Body& body, int part);

    /// `toBlock` runs from the link's centre to the block's.
    Points collide(const Eigen::Quaterniond& link, const Eigen::Quaterniond& block,
                   const Eigen::Vector3d& toBlock) const;

private:
    Eigen::Vector3d m_centre; ///< In the link's frame.
    Eigen::Quaterniond m_attitude;
    Eigen::Vector3d m_size;
};

/// False for a body with a part that is not a box.
bool canMeetBlock(const Body& body);

} // namespace zoo::batch
