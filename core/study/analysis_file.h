#pragma once

#include "core/study/study.h"

namespace zoo {

/// One of a study file's `[[analysis]]` tables, checked against the study's conditions.
Analysis readAnalysis(const TomlValue& table, const Study& study);
/// For a file that asks for none: each stage's curves, and a comparison of its conditions.
std::vector<Analysis> usualAnalyses(const Study& study);

} // namespace zoo
