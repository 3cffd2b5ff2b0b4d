#pragma once

#include <cstdint>
#include <string_view>

namespace zoo {

/// 0xRRGGBB, in sRGB.
using Colour = uint32_t;

/// The colour of the nth sensor, or of the nth lane of a race, in every view. They suit colour-blind eyes.
Colour seriesColour(int index);

/// A creature's own, by its body's name. They are muted, so that its feet stand out.
Colour colourOfBody(std::string_view name);
/// From warm for the best, at 0, to cool for the worst, at 1.
Colour rankColour(double share);

constexpr Colour kRecordColour = 0xe8432e;
constexpr Colour kSelectionColour = 0xffe14d;
constexpr Colour kBlockColour = 0xd97a1a;
constexpr Colour kCutColour = 0xe0262d; ///< And any injury's.
constexpr Colour kLimpColour = 0xd9c8f0;

/// The grey of the same brightness.
Colour greyed(Colour colour);
/// `share` of the way from one colour to the other.
Colour blend(Colour from, Colour to, double share);

/// The look of the 3D world.
struct Scenery {
    Colour sky; ///< At the horizon.
    Colour zenith;
    Colour ground;
    Colour lines;
    Colour contact;     ///< For what has no colour of its own: a part without a sensor as it lands, a path.
    bool plate = false; ///< As Muybridge worked: monochrome, before a gridded backdrop.
};

constexpr Scenery kLightScenery{0xf1f5f8, 0xb4d2ee, 0xe4e1d8, 0xa9a79f, 0x39465a};
constexpr Scenery kDarkScenery{0x1a222e, 0x07090e, 0x424d5e, 0x7d8aa0, 0xffffff};
constexpr Scenery kPlateScenery{0x161616, 0x161616, 0x6a6a6a, 0x9a9a9a, 0xdadada, true};

} // namespace zoo
