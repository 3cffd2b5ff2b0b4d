#include "render/palette.h"

#include <array>

namespace zoo {

Colour seriesColour(int index)
{
    // Okabe and Ito's set, its yellow darkened to show on white, and then three of Paul Tol's.
    constexpr std::array<Colour, 10> kColours = {0xe69f00, 0x56b4e9, 0x009e73, 0xcc79a7, 0x0072b2,
                                                 0xd55e00, 0x999933, 0x8866cc, 0x44aa99, 0xaa4466};
    return kColours[index % kColours.size()];
}

Colour greyed(Colour colour)
{
    return 0x010101 * ((3 * (colour >> 16 & 0xff) + 6 * (colour >> 8 & 0xff) + (colour & 0xff)) / 10);
}

} // namespace zoo
