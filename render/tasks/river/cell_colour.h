#pragma once

#include "core/tasks/river/river_map.h"
#include "render/palette.h"

namespace zoo {

inline Colour cellColour(Cell cell)
{
    constexpr std::array<Colour, 6> kColours = {0xe2e6ea, 0xf08a1c, 0x8a8782, 0x1f7fd1, 0xb3202c, 0xb9ad98};
    return kColours[static_cast<int>(cell)];
}

} // namespace zoo
