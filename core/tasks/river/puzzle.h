#pragma once

#include "core/tasks/river/river_map.h"

#include <iosfwd>

namespace zoo {

/// A painted map from its rows of marks, and the TOML value that gives them.
RiverMap readMap(const std::string& text, const std::string& where);
std::string spellMap(const RiverMap& map);

/// A world that a user has painted, and the creature's place in it. docs/river.md gives the format.
Start parsePuzzle(std::string_view text, const std::string& fileName);
void writePuzzle(std::ostream& stream, const Start& start);

} // namespace zoo
