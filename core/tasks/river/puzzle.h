#pragma once

#include "core/physics/physics.h"
#include "core/support/toml_value.h"

#include <iosfwd>

namespace zoo {

/// A painted terrain from its rows of marks, and the TOML value that gives them.
Terrain readMap(const TomlValue& map);
std::string spellMap(const Terrain& terrain);

/// A world that a user has painted, and the creature's place in it. docs/river.md gives the format.
Start parsePuzzle(std::string_view text, const std::string& fileName);
void writePuzzle(std::ostream& stream, const Start& start);

} // namespace zoo
