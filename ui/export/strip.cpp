#include "ui/export/strip.h"

#include "core/dissect/recorded_gait.h"
#include "core/support/input_error.h"
#include "ui/export/strip_layouts.h"

#include <fmt/format.h>

namespace zoo {
namespace {

int frameCount(const StripOptions& options)
{
    const auto within = [](std::optional<int> count) {
        return !count || (*count >= 1 && *count <= StripOptions::kMostFrames);
    };
    const int fewest = options.style == StripStyle::Disc ? 4 : 1;
    const int most = options.style == StripStyle::Plain || options.style == StripStyle::Plate
                         ? StripOptions::kMostFrames
                         : 48;
    if (!within(options.rows) || !within(options.columns))
        throw InputError("strip", "the rows or columns are out of range",
                         fmt::format("Give 1 to {}.", StripOptions::kMostFrames));
    const int cells = options.rows.value_or(0) * options.columns.value_or(0); // 0 unless both are given.
    const int frames = options.frames.value_or(cells > 0                               ? cells
                                               : options.style == StripStyle::Exposure ? 6
                                                                                       : 12);
    if (frames < fewest || frames > most)
        throw InputError("strip", fmt::format("{} frames are outside the limits for this style", frames),
                         fmt::format("Give {} to {}.", fewest, most));
    if (cells > 0 && frames > cells)
        throw InputError(
            "strip",
            fmt::format("{} frames do not fit in {} rows of {}", frames, *options.rows, *options.columns),
            "Leave out one of frames, rows and columns.");
    return frames;
}

/// The gait whose stride the strip is to show, if it is to show one.
std::optional<Gait> strideToShow(const Footage& footage, const StripOptions& options)
{
    const bool ranged = options.filming.from || options.filming.to;
    if (options.oneStride && ranged)
        throw InputError("strip", "both a stride and a time range are asked for", "Choose one.");
    if (!options.oneStride && (ranged || options.style == StripStyle::Exposure))
        return std::nullopt;
    const Gait gait = measureGait(*footage.cast.front().recording);
    if (options.oneStride && !gait.stridePeriod)
        throw InputError(
            "strip",
            fmt::format("no stride was found: the gait's rhythmicity is only {:.2f}", gait.rhythmicity),
            "Give a time range instead.");
    return gait.stridePeriod ? std::optional(gait) : std::nullopt;
}

} // namespace

const std::vector<std::string>& stripStyleNames()
{
    static const std::vector<std::string> names = {"plain", "plate", "disc", "exposure"};
    return names;
}

std::vector<double> stripTimes(const Footage& footage, const StripOptions& options)
{
    std::vector<double> times(frameCount(options));
    const int frames = static_cast<int>(times.size());
    const std::optional<Gait> gait = strideToShow(footage, options);
    // A stride's frames stop one short of its end, so that they loop.
    const auto [from, to] =
        gait ? std::pair(gait->strideStart, gait->strideStart + *gait->stridePeriod * (frames - 1) / frames)
             : options.filming.timeRange(footage);
    for (int frame = 0; frame < frames; ++frame)
        times[frame] = std::lerp(from, to, 1.0 * frame / std::max(1, frames - 1));
    return times;
}

StripPlan planStrip(const Footage& footage, const StripOptions& options, const Progress& progress)
{
    StripPlan plan{footage, options, stripTimes(footage, options), {}, progress};
    const std::optional<Gait> gait = strideToShow(footage, options);
    plan.note =
        gait ? QString("one stride of %1 s").arg(*gait->stridePeriod, 0, 'f', 2)
             : QString("%1 to %2 s").arg(plan.times.front(), 0, 'f', 2).arg(plan.times.back(), 0, 'f', 2);
    for (Actor& actor : plan.footage.cast)
        actor.trail = false;
    return plan;
}

Figure comparisonFigure(const std::vector<Footage>& rows, StripOptions options, const Progress& progress)
{
    constexpr int kMostRows = 24;
    if (options.style > StripStyle::Plate || options.rows || options.columns || std::ssize(rows) > kMostRows)
        throw InputError(
            "strip", "this one has a row of frames for each gait",
            fmt::format("Choose the style plain or plate, and at most {} gaits, and give frames in "
                        "place of rows and columns.",
                        kMostRows));
    options.rows = 1;
    options.frames = options.frames.value_or(8);
    std::vector<StripPlan> plans;
    plans.reserve(rows.size());
    for (const Footage& row : rows)
        plans.push_back(planStrip(row, options, progress));
    return rowsFigure(plans);
}

Figure stripFigure(const Footage& footage, const StripOptions& options, const Progress& progress)
{
    const StripPlan plan = planStrip(footage, options, progress);
    return options.style == StripStyle::Disc       ? discFigure(plan)
           : options.style == StripStyle::Exposure ? exposureFigure(plan)
                                                   : gridFigure(plan);
}

} // namespace zoo
