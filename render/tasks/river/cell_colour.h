#pragma once

#include "core/tasks/river/river_map.h"
#include "render/palette.h"

namespace zoo {

inline Colour cellColour(Cell cell)
{
    constexpr std::array<Colour, 6> kColours = {0xe2e6ea, 0x00a862, 0x7a6a58, 0x1f7fd1, 0xb3202c, 0xb09c82};
    return kColours[static_cast<int>(cell)];
}

} // namespace zoo
