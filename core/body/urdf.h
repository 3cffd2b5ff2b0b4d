#pragma once

#include "core/body/body.h"

#include <iosfwd>

namespace zoo {

/// A comment in the URDF and MJCF files that this program writes, by which it knows them again.
constexpr std::string_view kExportMark = "Written by Zoopraxis";

/// `torque` in N·m and `gain` in 1/s are the servos', for the joints' limits.
void writeUrdf(std::ostream& stream, const Body& body, double torque, double gain);

} // namespace zoo
