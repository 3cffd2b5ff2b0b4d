#pragma once

#include "core/study/findings.h"
#include "ui/export/figure.h"

namespace zoo {

/// A finding's figure, or nothing if it shows champions and there are none yet. Paint it on the GUI thread.
std::optional<Figure> findingFigure(const StudyResults& results, const Finding& finding);

/// A paragraph to go above a comparison's table of tests. Empty for any other finding.
QString describeTests(const Finding& finding);
/// The first row heads the columns, and all is taken as plain text.
QString htmlTable(const TextTable& table);

/// Writes the tables, `figures/` and `report.html` into a folder, in place of any earlier report's. It draws
/// widgets, so it needs the GUI thread.
void writeReport(const StudyResults& results, const std::filesystem::path& folder,
                 const Progress& progress = {});

} // namespace zoo
