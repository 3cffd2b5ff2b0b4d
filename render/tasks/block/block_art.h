#pragma once

#include "core/tasks/block/block_environment.h"
#include "render/task_art.h"

namespace zoo {

/// The landscape that rises to the block.
class BlockArt final : public TaskArt {
public:
    void show(const Actor& subject, const Scenery& /*scenery*/, Props& props) override
    {
        const Recording& trial = *subject.recording;
        const Eigen::Vector3d block = trial.linkPose(subject.frame(), trial.blockLink()).translation();
        props.heatMap.lay(blockLandscape(gridCell(block.head<2>().cast<float>(), kBlockGridCells)),
                          kMostActivity, 6);
    }
};

} // namespace zoo
