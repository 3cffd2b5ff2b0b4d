#include "ui/tasks/block/block_ui.h"
#include "ui/tasks/river/river_ui.h"

namespace zoo {

const TaskUi& taskUi(const std::string& task)
{
    static const TaskUi plain;
    static const std::map<std::string, const TaskUi*> known = {
        {"block", &blockUi()},
        {"river", &riverUi()},
    };
    return known.contains(task) ? *known.at(task) : plain;
}

} // namespace zoo
