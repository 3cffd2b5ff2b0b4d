#include "render/tasks/block/block_art.h"
#include "render/tasks/river/river_art.h"

namespace zoo {

std::unique_ptr<TaskArt> makeTaskArt(const std::string& task)
{
    if (task == "block")
        return std::make_unique<BlockArt>();
    if (task == "river")
        return std::make_unique<RiverArt>();
    return std::make_unique<TaskArt>();
}

} // namespace zoo
