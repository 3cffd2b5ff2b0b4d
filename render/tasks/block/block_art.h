#pragma once

#include "core/tasks/block/block_environment.h"
#include "render/canvas.h"
#include "render/task_art.h"

namespace zoo {

/// The landscape that rises to the block.
class BlockArt final : public TaskArt {
public:
    void draw(Canvas& canvas, const Actor& subject) const override
    {
        const Eigen::Vector3d block = subject.blockPose().translation();
        canvas.heatMap.lay(blockLandscape(gridCell(block.head<2>().cast<float>(), kBlockGridCells)),
                           {kMostActivity, 6, 1});
    }

    /// The block, or as far towards it as leaves the creature large, and some of the landscape.
    std::vector<Ball> surroundings(const Actor& subject) const override
    {
        const Eigen::Vector3d centre = subject.steadyCentre();
        const Eigen::Vector3d toBlock = subject.blockPose().translation() - centre;
        return {{centre + toBlock * (subject.role == Actor::Role::Crowd
                                         ? 1
                                         : std::min(1.0, kNearBlock / toBlock.norm())),
                 Block::kSide},
                {centre, 0.5 * kNearBlock}};
    }
};

} // namespace zoo
