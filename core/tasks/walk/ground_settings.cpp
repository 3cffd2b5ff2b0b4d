#include "core/tasks/walk/ground_settings.h"

#include "core/support/input_error.h"
#include "core/support/units.h"

#include <fmt/format.h>

namespace zoo {

double slopeOf(const Settings& settings)
{
    return settings.slope == 0 && settings.own.at("terrain") == "slope"
               ? std::atan(settings.number("terrain_height"))
               : toRadians(settings.slope);
}

Relief::Kind reliefKindOf(const Settings& settings)
{
    const std::string& terrain = settings.own.at("terrain");
    return terrain == "rough"   ? Relief::Kind::Rough
           : terrain == "steps" ? Relief::Kind::Steps
                                : Relief::Kind::Level;
}

Relief reliefOf(const Experiment& experiment)
{
    const Settings& settings = experiment.settings;
    if (reliefKindOf(settings) == Relief::Kind::Level)
        return {};
    const Eigen::AlignedBox3d bounds = experiment.body->bounds();
    return {reliefKindOf(settings), settings.number("terrain_height"), settings.number("terrain_width"),
            bounds.min().cwiseAbs().cwiseMax(bounds.max().cwiseAbs()).head<2>()};
}

void validateGround(const Experiment& experiment, const std::string& where)
{
    constexpr double kSteepestSlope = 1.7; // m in each metre, which is about the 60° that `slope` allows.
    const Settings& settings = experiment.settings;
    const double height = settings.number("terrain_height");
    const double width = settings.number("terrain_width");
    if (reliefKindOf(settings) == Relief::Kind::Rough && height > width)
        throw InputError(where,
                         fmt::format("rough ground {} m high and {} m wide is too steep", height, width),
                         "Lower terrain_height, or raise terrain_width to match it.");
    if (settings.own.at("terrain") == "slope" && settings.slope == 0 && height > kSteepestSlope)
        throw InputError(where, fmt::format("a slope that climbs {} m in each metre is too steep", height),
                         fmt::format("Give a terrain_height of up to {}.", kSteepestSlope));
}

} // namespace zoo
