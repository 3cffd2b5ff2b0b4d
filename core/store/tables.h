#pragma once

#include "core/lab/recording.h"
#include "core/lab/run.h"

#include <iosfwd>

namespace zoo {

// CSV tables. docs/files.md lists their columns.

void writeGenerationsTable(std::ostream& stream, const Run& run);
void writePopulationTable(std::ostream& stream, const Run& run);
void writeTraceTable(std::ostream& stream, const Recording& recording);

} // namespace zoo
