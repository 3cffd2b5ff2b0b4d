#pragma once

#include <Eigen/Core>

namespace zoo {

/// Values for a batch of robots: a row for each quantity, a column (a lane) for each robot.
using LaneArray = Eigen::Array<float, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

} // namespace zoo
