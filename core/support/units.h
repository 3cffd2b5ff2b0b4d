#pragma once

#include <numbers>

namespace zoo {

constexpr double toRadians(double degrees)
{
    return degrees * std::numbers::pi / 180;
}

constexpr double toDegrees(double radians)
{
    return radians * 180 / std::numbers::pi;
}

} // namespace zoo
