#pragma once

#include "core/body/body.h"

#include <filesystem>
#include <memory>

namespace zoo {

class TomlValue;

/// Whether a file is meant as URDF or MJCF, by its extension or because it is XML.
bool isRobotFile(const std::filesystem::path& file, std::string_view contents);

/// A URDF or MJCF robot as a body, whose source is the TOML that it comes to, and whose notes list all that
/// was dropped or assumed. docs/urdf.md gives the rules.
std::shared_ptr<const Body> importRobot(std::string_view contents, const std::filesystem::path& file);

/// The same, for a TOML file that names the robot's with the key `import`, and may set its stance and axes.
std::shared_ptr<const Body> importRobot(const TomlValue& recipe, const std::filesystem::path& recipeFile);

} // namespace zoo
