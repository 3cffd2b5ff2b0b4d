#pragma once

#include "core/support/files.h"
#include "core/support/progress.h"

#include <QImage>

class QCPPainter;

namespace zoo {

/// A drawing that can go on a picture or a page.
struct Figure {
    QSize size; ///< In 96ths of an inch, which are the units that it is painted in.
    /// `resolution` is the number of pixels to a unit that any 3D pictures in it should have.
    std::function<void(QCPPainter& painter, double resolution)> paint;
};

constexpr int kWidestFigure = 16'000; ///< Pixels: 1.35 m at 300 dots to the inch.
constexpr int kFastPng =
    70; ///< Qt's "quality" for light compression, which is twice as fast and as lossless.

/// Throws an InputError if the picture would be too large.
QImage rasterise(const Figure& figure, int pixelWidth);

/// As PDF, SVG or PNG, by the extension. `pixelWidth` is the PNG's, or what the pictures in a page add up to.
void saveFigure(const Figure& figure, int pixelWidth, const std::filesystem::path& path, Overwrite overwrite,
                const Progress& progress = {});

} // namespace zoo
