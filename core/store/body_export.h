#pragma once

#include "core/support/files.h"
#include "core/trial/experiment.h"

#include <memory>

namespace zoo {

/// As TOML, URDF or MJCF (.xml), by the extension, with the body's own settings. It never replaces one of the
/// source tree's shipped bodies.
void saveBody(const std::shared_ptr<const Body>& body, const std::filesystem::path& path,
              Overwrite overwrite);

/// An experiment's body, with those of its settings that a body's file can hold.
std::shared_ptr<const Body> bodyWithSettings(const Experiment& experiment);

} // namespace zoo
