#pragma once

#include "core/study/study.h"

#include <iosfwd>

namespace zoo {

/// A shell script that submits a job array for each stage, each after the stage that it starts from.
/// The folder must hold the study's plan, and both paths must be the same on every node.
void writeSlurmScript(std::ostream& stream, const Study& study, const std::filesystem::path& program,
                      const std::filesystem::path& folder, std::optional<int> shards);

} // namespace zoo
