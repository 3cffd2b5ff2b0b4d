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

/// How a plot is set for print. Its type keeps a legible size at any width.
struct Paper {
    static constexpr double kUnitsPerMillimetre = 96 / 25.4;
    static constexpr int kTallest = 907; ///< 240 mm, which leaves a page room for a caption.

    int width = 680;              ///< In a figure's units. This is 180 mm, a journal's page.
    std::optional<QString> title; ///< In place of the usual heading. Empty for none.

    /// Throws an InputError that begins with `where` unless the text is a width such as "85mm" or "85".
    void setMillimetres(std::string_view text, const std::string& where);
    int typeSize() const { return width < 480 ? 11 : 13; }
    /// At 300 dots to the inch.
    int pixels() const { return qRound(width * 300.0 / 96); }
    /// A height that suits a full page's width, made to suit this one.
    int heightFor(int usual) const { return std::min(kTallest, usual * (width + 340) / 1020); }
};

/// The same drawing, enlarged or shrunk.
Figure scaledToWidth(const Figure& figure, int width);

constexpr int kWidestFigure = 16'000; ///< Pixels: 1.35 m at 300 dots to the inch.
constexpr int kFastPng =
    70; ///< Qt's "quality" for light compression, which is twice as fast and as lossless.

/// Throws an InputError if the picture would be too large.
QImage rasterise(const Figure& figure, int pixelWidth);

/// As PDF, SVG or PNG, by the extension. `pixelWidth` is the PNG's, or what the pictures in a page add up to.
void saveFigure(const Figure& figure, int pixelWidth, const std::filesystem::path& path, Overwrite overwrite,
                const Progress& progress = {});

} // namespace zoo
