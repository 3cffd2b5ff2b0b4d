#pragma once

#include "core/physics/physics.h"

#include <iosfwd>

namespace zoo {

/// A world that a user has painted, and the creature's place in it. docs/river.md gives the format.
Start parsePuzzle(std::string_view text, const std::string& fileName);
void writePuzzle(std::ostream& stream, const Start& start);

} // namespace zoo
