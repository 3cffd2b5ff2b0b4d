#pragma once

#include <Eigen/Core>

namespace zoo {

/// A value for each cell of a grid, by X and then Y. Cells are 1 m wide, and centred on whole numbers.
using Landscape = Eigen::ArrayXXf;

constexpr float kMostActivity = 15; ///< Also the saliency, ι, of a goal's cell.

/// The shunting model. From zero, each sweep sets every cell at once to
/// min(15, saliency + ⅛ × the sum of its eight neighbours' positive activity).
Landscape shunt(const Landscape& saliency, int sweeps = 50);

/// The cell that a point is in, or nearest to, on a grid with this many cells along each side.
Eigen::Vector2i gridCell(const Eigen::Vector2f& point, int side);

/// Bilinear between cells. Beyond the grid it fades with distance, so that its slope still leads back.
float sampleLandscape(const Landscape& landscape, float x, float y);

} // namespace zoo
