#include "render/palette.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

namespace zoo {

Colour seriesColour(int index)
{
    // Okabe and Ito's set, its yellow darkened to show on white, and then three of Paul Tol's.
    constexpr std::array<Colour, 10> kColours = {0xe69f00, 0x56b4e9, 0x009e73, 0xcc79a7, 0x0072b2,
                                                 0xd55e00, 0x999933, 0x8866cc, 0x44aa99, 0xaa4466};
    return kColours[index % kColours.size()];
}

Colour colourOfBody(std::string_view name)
{
    // Names that differ only in their last digit, as the paper's do, get different colours.
    constexpr std::array<Colour, 13> kColours = {0x7d8f4a, 0xb8863f, 0x6fae9b, 0x8d7bb0, 0xa9765a,
                                                 0x7f8fa6, 0xb0a060, 0xa85f7d, 0xc58a9c, 0x4f86a8,
                                                 0xc9705a, 0x5f9c6a, 0x5d74b8};
    return kColours[std::accumulate(name.begin(), name.end(), 0U,
                                    [](unsigned sum, unsigned char letter) { return sum + letter; }) %
                    kColours.size()];
}

Colour rankColour(double share)
{
    return share < 0.5 ? blend(0xf2c968, 0x92c9b8, 2 * share) : blend(0x92c9b8, 0xa3aedb, 2 * share - 1);
}

Colour blend(Colour from, Colour to, double share)
{
    Colour mixture = 0;
    for (const int shift : {0, 8, 16})
        mixture |= std::lround(std::lerp(1.0 * (from >> shift & 0xff), 1.0 * (to >> shift & 0xff), share))
                   << shift;
    return mixture;
}

Colour greyed(Colour colour)
{
    return 0x010101 * ((3 * (colour >> 16 & 0xff) + 6 * (colour >> 8 & 0xff) + (colour & 0xff)) / 10);
}

} // namespace zoo
