#pragma once

#include <string>

namespace zoo {

/// A digest of how this build on this machine draws random numbers and simulates, in ODE and in `engine`.
/// Where two agree, a seed gives the same run on both.
std::string arithmeticFingerprint(const std::string& engine);

} // namespace zoo
