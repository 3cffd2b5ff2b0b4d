#pragma once

#include "core/body/body.h"

#include <iosfwd>
#include <memory>

namespace zoo {

/// Whether a text is XML, and so is meant as URDF.
bool looksLikeUrdf(std::string_view text);

/// A robot as a body, whose source is the TOML that it comes to, and whose notes list all that was dropped or
/// assumed. docs/urdf.md gives the rules.
std::shared_ptr<const Body> importUrdf(std::string_view text, const std::string& fileName);

/// `torque` in N·m and `gain` in 1/s are the servos', for the joints' limits.
void writeUrdf(std::ostream& stream, const Body& body, double torque, double gain);

} // namespace zoo
