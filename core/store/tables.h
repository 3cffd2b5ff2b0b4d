#pragma once

#include "core/dissect/ablation.h"
#include "core/evolve/run.h"
#include "core/trial/recording.h"

#include <iosfwd>

namespace zoo {

// CSV tables. docs/files.md lists their columns.

void writeGenerationsTable(std::ostream& stream, const Run& run);
void writePopulationTable(std::ostream& stream, const Run& run);
void writeMapTable(std::ostream& stream, const EliteMap& map);
void writeAncestorsTable(std::ostream& stream, const Creatures& lineage);
void writeTraceTable(std::ostream& stream, const Recording& recording, const Progress& progress = {});
void writeAblationTable(std::ostream& stream, std::span<const Ablation> rows, const Experiment& experiment);

} // namespace zoo
