#include "core/tasks/field/shunting.h"

namespace zoo {

Landscape shunt(const Landscape& saliency, int sweeps)
{
    const Eigen::Index width = saliency.rows();
    const Eigen::Index height = saliency.cols();
    Landscape activity = Landscape::Zero(width, height);
    Landscape positive = Landscape::Zero(width + 2, height + 2); // With a border that stays at zero.
    const auto shifted = [&](int x, int y) { return positive.block(x, y, width, height); };
    for (int sweep = 0; sweep < sweeps; ++sweep) {
        shifted(1, 1) = activity.max(0);
        const auto neighbours = shifted(0, 0) + shifted(1, 0) + shifted(2, 0) + shifted(0, 1) +
                                shifted(2, 1) + shifted(0, 2) + shifted(1, 2) + shifted(2, 2);
        activity = (saliency + neighbours / 8).min(kMostActivity);
    }
    return activity;
}

Eigen::Vector2i gridCell(const Eigen::Vector2f& point, int side)
{
    const auto nearest = [side](float place) {
        return static_cast<int>(std::min<float>(side - 1, std::max(0.F, place + 0.5F)));
    };
    return {nearest(point.x()), nearest(point.y())};
}

float sampleLandscape(const Landscape& landscape, float x, float y)
{
    // In this order, min and max also turn the NaN of a robot that has blown up into a place on the grid.
    const float insideX = std::min<float>(landscape.rows() - 1, std::max(0.F, x));
    const float insideY = std::min<float>(landscape.cols() - 1, std::max(0.F, y));
    const int column = std::min<int>(insideX, landscape.rows() - 2);
    const int row = std::min<int>(insideY, landscape.cols() - 2);
    const auto along = [&](int at) {
        return landscape(column, at) +
               (insideX - column) * (landscape(column + 1, at) - landscape(column, at));
    };
    const float inside = along(row) + (insideY - row) * (along(row + 1) - along(row));
    return inside / (1 + std::abs(x - insideX) + std::abs(y - insideY));
}

} // namespace zoo
