#include "render/tasks/block/block_art.h"
#include "render/tasks/river/river_art.h"

namespace zoo {

const TaskArt& taskArt(const Cast& cast)
{
    static const BlockArt block;
    static const RiverArt river;
    static const TaskArt none;
    const std::string task = cast.front().lane ? "" : cast.front().recording->experiment().settings.task;
    return task == "block" ? block : task == "river" ? river : none;
}

} // namespace zoo
