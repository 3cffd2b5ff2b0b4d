#pragma once

#include "core/trial/experiment.h"

#include <iosfwd>

namespace zoo {

/// A brain as JSON that needs nothing else to be run. docs/files.md explains it.
void writeController(std::ostream& stream, const Experiment& experiment, const Genome& genome);

} // namespace zoo
