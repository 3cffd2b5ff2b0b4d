#pragma once

#include "core/body/import/import.h"

namespace zoo {

inline bool looksLikeUrdf(std::string_view text)
{
    return isRobotFile({}, text);
}

} // namespace zoo
