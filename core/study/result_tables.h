#pragma once

#include "core/study/findings.h"

namespace zoo {

/// Writes runs.csv, conditions.csv, curves.csv, tests.csv and champions.csv. docs/studies.md lists their
/// columns.
void writeResultTables(const StudyResults& results, std::span<const Finding> findings,
                       const std::filesystem::path& folder);

/// The shipped studies whose tables are shipped too.
std::vector<std::string> storedStudyNames();
/// The study as it was when they were made, from the `plan.toml` beside them.
Study loadStoredStudy(const std::string& name);

/// The results in those tables.
StudyResults loadStoredResults(const std::string& name);

} // namespace zoo
