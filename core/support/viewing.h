#pragma once

#include "core/support/units.h"

#include <array>
#include <string>
#include <vector>

namespace zoo {

// How a trial is watched, as far as lesson files and commands name it.

inline constexpr std::array kPlaybackSpeeds = {0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 8.0};

/// Where a camera stands round its target.
struct Viewpoint {
    double azimuth = toRadians(-62); ///< rad, anticlockwise from +X. At -90° the creature walks to the right.
    double elevation = toRadians(14);
    double fieldOfView = toRadians(35); ///< From top to bottom.
    double slope =
        0; ///< rad, of the ground, uphill along +X. The camera is level with gravity, and not with it.

    bool operator==(const Viewpoint&) const = default;
};

/// How far a user can zoom from the distance that frames the creature.
constexpr double kLeastZoom = 0.08;
constexpr double kMostZoom = 5;

// Long lenses, so that these can be measured from.
constexpr Viewpoint kSideView{toRadians(-90), toRadians(7), toRadians(10)};
constexpr Viewpoint kFrontView{0, toRadians(7), toRadians(10)};
constexpr Viewpoint kTopView{toRadians(-90), toRadians(90), toRadians(10)};

inline const std::vector<std::pair<std::string, Viewpoint>>& namedViewpoints()
{
    static const std::vector<std::pair<std::string, Viewpoint>> viewpoints = {
        {"oblique", {}}, {"side", kSideView}, {"front", kFrontView}, {"top", kTopView}};
    return viewpoints;
}

} // namespace zoo
