#include "ui/export/gif_palette.h"

#include <Eigen/Core>

#include <algorithm>
#include <cmath>
#include <span>

namespace zoo {
namespace {

struct WeightedColour {
    Eigen::Array3d rgb;
    double weight;
};

/// Colours that will share one entry of the palette.
struct ColourCluster {
    std::span<WeightedColour> members;
    Eigen::Array3d mean = Eigen::Array3d::Zero();
    Eigen::Array3d error = Eigen::Array3d::Zero(); ///< The weighted sum of squares, in each channel.

    explicit ColourCluster(std::span<WeightedColour> colours) : members(colours)
    {
        double total = 0;
        for (const auto& [rgb, weight] : members) {
            mean += weight * rgb;
            total += weight;
        }
        mean /= total;
        for (const auto& [rgb, weight] : members)
            error += weight * (rgb - mean).square();
    }
};

std::span<const QRgb> pixelsOf(const QImage& image)
{
    return {reinterpret_cast<const QRgb*>(image.constBits()), image.sizeInBytes() / sizeof(QRgb)};
}

int squaredColourDistance(QRgb one, QRgb other)
{
    const int red = qRed(one) - qRed(other);
    const int green = qGreen(one) - qGreen(other);
    const int blue = qBlue(one) - qBlue(other);
    return red * red + green * green + blue * blue;
}

} // namespace

void GifPalette::count(const QImage& image, Histogram& histogram)
{
    const std::span pixels = pixelsOf(image);
    for (auto run = pixels.begin(); run != pixels.end();) {
        const auto end = std::find_if(run, pixels.end(), [&](QRgb pixel) { return pixel != *run; });
        histogram[*run & RGB_MASK] += end - run;
        run = end;
    }
}

/// A variant of median cut: the cluster with the most error is split at its mean, until there are enough.
GifPalette::GifPalette(const Histogram& histogram) : m_nearest(1 << 24, kMostColours)
{
    // Weighed by their plain counts, the ground and the sky would leave few colours for the creature.
    constexpr double kWeightPower = 0.75;
    std::vector<WeightedColour> colours;
    for (const auto& [colour, pixels] : histogram)
        colours.push_back(
            {Eigen::Array3d(qRed(colour), qGreen(colour), qBlue(colour)), std::pow(pixels, kWeightPower)});

    std::vector clusters = {ColourCluster(colours)};
    while (clusters.size() < std::min<size_t>(kMostColours, colours.size())) {
        ColourCluster& worst = *std::ranges::max_element(
            clusters, {}, [](const ColourCluster& each) { return each.error.sum(); });
        Eigen::Index channel = 0;
        worst.error.maxCoeff(&channel);
        const std::span members = worst.members;
        const auto middle = std::partition(members.begin(), members.end(), [&](const WeightedColour& each) {
            return each.rgb[channel] < worst.mean[channel];
        });
        worst = ColourCluster({members.begin(), middle});
        clusters.emplace_back(std::span(middle, members.end()));
    }
    for (const ColourCluster& cluster : clusters) {
        const Eigen::Array3i rgb = cluster.mean.round().cast<int>();
        m_colours.push_back(qRgb(rgb[0], rgb[1], rgb[2]));
    }
}

std::vector<uint8_t> GifPalette::indicesOf(const QImage& image)
{
    const std::span pixels = pixelsOf(image);
    std::vector<uint8_t> indices(pixels.size());
    std::ranges::transform(pixels, indices.begin(), [&](QRgb pixel) {
        uint8_t& nearest = m_nearest[pixel & RGB_MASK];
        if (nearest == kMostColours)
            nearest = std::ranges::min_element(
                          m_colours, {}, [&](QRgb colour) { return squaredColourDistance(colour, pixel); }) -
                      m_colours.begin();
        return nearest;
    });
    return indices;
}

} // namespace zoo
