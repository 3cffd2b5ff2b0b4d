#pragma once

#include "core/study/findings.h"
#include "ui/export/figure.h"

namespace zoo {

/// A paragraph to go above a comparison's table of tests. Empty for any other finding.
QString describeTests(const Finding& finding);
/// The first row heads the columns, and all is taken as plain text.
QString htmlTable(const TextTable& table);

/// Writes the tables, `figures/` and `report.html` into a folder, in place of any earlier report's. It draws
/// widgets, so it needs the GUI thread. Figures are written in each of `formats`, and as SVG.
void writeReport(const StudyResults& results, const std::filesystem::path& folder, const Paper& paper = {},
                 const std::vector<std::string>& formats = {".pdf"}, const Progress& progress = {});

} // namespace zoo
