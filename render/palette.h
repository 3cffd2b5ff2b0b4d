#pragma once

#include <cstdint>

namespace zoo {

/// 0xRRGGBB, in sRGB.
using Colour = uint32_t;

/// The colour of the nth sensor, or of the nth lane of a race, in every view. They suit colour-blind eyes.
Colour seriesColour(int index);

constexpr Colour kSelectionColour = 0xffe14d;
constexpr Colour kBlockColour = 0xd97a1a;
constexpr Colour kCutColour = 0xe0262d;

/// The grey of the same brightness.
Colour greyed(Colour colour);

/// The look of the 3D world.
struct Scenery {
    Colour sky;
    Colour ground;
    Colour lines;
    Colour creature;
    Colour contact;     ///< Parts without a sensor light up in this.
    bool plate = false; ///< As Muybridge worked: monochrome, before a gridded backdrop.
};

constexpr Scenery kLightScenery{0xf1f4f7, 0xe2e6ea, 0xb4bdc7, 0x8796a8, 0x39465a};
constexpr Scenery kDarkScenery{0x1b1f25, 0x39414c, 0x5c6775, 0x9aa6b5, 0xffffff};
constexpr Scenery kPlateScenery{0x161616, 0x6a6a6a, 0x9a9a9a, 0xdadada, 0xdadada, true};

} // namespace zoo
