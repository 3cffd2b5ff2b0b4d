#pragma once

#include "core/support/progress.h"
#include "ui/export/figure.h"
#include "ui/export/filming.h"

namespace zoo {

enum class StripStyle {
    Plain,   ///< Frames in colour, in reading order.
    Plate,   ///< As Muybridge's: monochrome, a gridded backdrop, numbered frames.
    Disc,    ///< A phenakistiscope to print, cut out and spin.
    Exposure ///< All the frames in one picture.
};

/// In the order of StripStyle.
const std::vector<std::string>& stripStyleNames();

constexpr int kStoryRows = 5;

struct StripOptions {
    static constexpr int kMostFrames = 400;
    static constexpr int kUsualWidth = 3000; ///< Pixels.

    StripStyle style = StripStyle::Plain;
    std::optional<int> frames; ///< Rows × columns if both are given; otherwise 12, or 6 for an exposure.
    std::optional<int> rows;
    std::optional<int> columns;
    /// Insists on one detected stride. With no time range either, a strip is of one stride where there is
    /// one.
    bool oneStride = false;
    Filming filming;
    /// In a figure's units, if it is to be scaled to a width in print. Its type is enlarged to stay legible
    /// there.
    std::optional<int> printedWidth;
};

/// The moments that a strip shows, in s. Throws an InputError if the options do not fit the footage.
std::vector<double> stripTimes(const Footage& footage, const StripOptions& options);

/// Painting it renders the frames, on whichever thread does so, and throws Cancelled if `progress` is
/// stopped.
Figure stripFigure(const Footage& footage, const StripOptions& options, const Progress& progress = {});
/// The same, with a row of frames for each footage, over its title and subtitle.
Figure comparisonFigure(const std::vector<Footage>& rows, StripOptions options,
                        const Progress& progress = {});

} // namespace zoo
