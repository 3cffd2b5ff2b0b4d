#pragma once

#include "core/body/body.h"
#include "core/support/files.h"

#include <memory>

namespace zoo {

/// As TOML, URDF or MJCF (.xml), by the extension, with the body's own settings. It never replaces one of the
/// source tree's shipped bodies.
void saveBody(const std::shared_ptr<const Body>& body, const std::filesystem::path& path,
              Overwrite overwrite);

} // namespace zoo
