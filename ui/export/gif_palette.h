#pragma once

#include <QImage>

#include <unordered_map>
#include <vector>

namespace zoo {

/// The few colours that a GIF may have. Images must have 32 bits a pixel, and be opaque.
class GifPalette {
public:
    static constexpr int kMostColours = 255; ///< A GIF has one more, for transparency.

    /// How many pixels have each colour.
    using Histogram = std::unordered_map<QRgb, int64_t>;
    static void count(const QImage& image, Histogram& histogram);

    explicit GifPalette(const Histogram& histogram);

    const std::vector<QRgb>& colours() const { return m_colours; }
    /// The nearest colour to each pixel, row by row. It does not dither, which would make a film shimmer.
    std::vector<uint8_t> indicesOf(const QImage& image);

private:
    std::vector<QRgb> m_colours;
    std::vector<uint8_t> m_nearest; ///< For each of the 2²⁴ colours, or kMostColours until it is first met.
};

} // namespace zoo
