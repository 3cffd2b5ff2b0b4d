#include "ui/export/report.h"

#include "core/study/result_tables.h"
#include "core/support/folder.h"
#include "core/support/text.h"
#include "ui/export/path_grid.h"
#include "ui/export/plot_figures.h"
#include "ui/export/strip.h"
#include "ui/support/qt_text.h"

#include <QFile>
#include <fmt/format.h>
#include <qcustomplot.h>

namespace zoo {
namespace {

constexpr const char* kReportStyle = R"(
body { font: 16px/1.5 system-ui, sans-serif; color: #1d232b; background: #fff; max-width: 52em; margin: 2em auto; padding: 0 1em }
h2 { margin-top: 2em; font-size: 1.2em } img { display: block; max-width: 100%; height: auto; margin: 1em 0 }
table { border-collapse: collapse; margin: 1em 0; font-size: 0.85em; font-variant-numeric: tabular-nums }
th, td { padding: 0.15em 0.8em 0.15em 0; text-align: left; vertical-align: top; border-bottom: 1px solid #dde2e8 }
td:first-child { white-space: nowrap }
summary { cursor: pointer } pre { white-space: pre-wrap; font-size: 0.8em } .problems { border-left: 4px solid #d55e00; padding-left: 1em }
)";

constexpr const char* kReportStatistics =
    "The run is the sample, and only finished runs count. Champions are scored in ODE. Intervals are 95%, by "
    "Student's t, or Welch's for a difference between samples; a rate has Wilson's, and a difference of "
    "rates Newcombe's. Tests are two-sided: Mann–Whitney, or "
    "Wilcoxon's signed ranks for runs paired by seed, exact under 50 runs with no ties and otherwise normal, "
    "corrected for ties and continuity. Effects are rank-biserial correlations, from −1 to 1. Spearman's p "
    "is by Student's t. Holm's correction is over the tests of one analysis.";

QString escaped(std::string_view text)
{
    return toQt(text).toHtmlEscaped();
}

Footage championFootage(const StudyResults& results, const Analysis& analysis, int run)
{
    const Champion& champion = results.runs[run].champion;
    const Experiment experiment = results.experimentOf(run);
    Scenario scenario{.start = analysis.start.value_or(experiment.standardStart())};
    if (analysis.times)
        scenario.steps = stepsIn(analysis.times->second, experiment.settings, analysis.title);
    return Footage::of(
        recordTrial(experiment, champion.genome, scenario), nullptr,
        toQt(fmt::format("{}, seed {}", results.study.conditionOf(run).label, results.study.seedOf(run))),
        champion.fitness);
}

Figure championFigure(const StudyResults& results, const Analysis& analysis, int run, const Paper& paper)
{
    const Footage footage = championFootage(results, analysis, run);
    if (analysis.kind == Analysis::Kind::Footprints)
        return footprintFigure(footage, paper);
    if (analysis.kind == Analysis::Kind::PathGrid)
        return pathGridFigure(footage.title + ": " + toQt(fmt::format("seed {}", results.study.seedOf(run))),
                              tracePathGrids(*footage.cast.front().recording, {}), paper);
    StripOptions options{.printedWidth = paper.width};
    if (analysis.times && analysis.times->first < footage.duration())
        options.filming.from = analysis.times->first;
    options.filming.viewpoint.elevation = toRadians(40); // So that a block cannot hide the creature.
    return scaledToWidth(stripFigure(footage, options), paper.width);
}

/// One under the other, in as many figures as it takes for each to fit a page.
std::vector<Figure> stackedOnPages(const std::vector<Figure>& figures)
{
    std::vector<Figure> pages;
    for (const Figure& figure : figures) {
        if (pages.empty() || pages.back().size.height() + figure.size.height() > Paper::kTallest) {
            pages.push_back(figure);
            continue;
        }
        const Figure above = pages.back();
        pages.back() = {above.size + QSize(0, figure.size.height()),
                        [above, figure](QCPPainter& painter, double resolution) {
                            painter.save();
                            above.paint(painter, resolution);
                            painter.restore();
                            painter.translate(0, above.size.height());
                            figure.paint(painter, resolution);
                        }};
    }
    return pages;
}

/// None if it shows champions, and there are none yet.
std::vector<Figure> pagesOf(const StudyResults& results, const Finding& finding, Paper paper)
{
    if (finding.analysis.kind <= Analysis::Kind::Correlate)
        return {findingFigure(finding, results.study, paper)};
    if (finding.series.size() > 1) // Their headings are all that tells them apart.
        paper.title.reset();
    std::vector<Figure> figures;
    for (const Series& series : finding.series)
        if (const std::optional<int> run = series.bestRun())
            figures.push_back(championFigure(results, finding.analysis, *run, paper));
    return stackedOnPages(figures);
}

QString folded(const QString& summary, const QString& content)
{
    return "<details><summary>" + summary + "</summary>" + content + "</details>\n";
}

QString findingSection(const Finding& finding, const std::vector<std::filesystem::path>& pictures)
{
    constexpr size_t kMostRowsShown = 12;
    QString html = "<h2>" + escaped(finding.analysis.title) + "</h2>\n";
    for (const std::filesystem::path& picture : pictures)
        if (QFile svg(picture); svg.open(QIODevice::ReadOnly))
            html += "<img alt=\"" + escaped(finding.analysis.title) + "\" src=\"data:image/svg+xml;base64," +
                    svg.readAll().toBase64() + "\">\n";
    if (pictures.empty())
        html += "<p>None of these runs has finished.</p>\n";
    if (finding.analysis.kind > Analysis::Kind::Correlate)
        return html + "<p>The champion of each condition's best run.</p>\n";
    const TextTable tests = describeComparisons(finding);
    html += finding.analysis.kind == Analysis::Kind::Compare
                ? htmlTable(describeSeries(finding))
                : folded("Means", htmlTable(describeSeries(finding)));
    const QString tested = describeTests(finding) + htmlTable(tests);
    return html + (tests.size() > kMostRowsShown ? folded(QString("%1 tests").arg(tests.size() - 1), tested)
                                                 : tested);
}

QString reportOpening(const StudyResults& results)
{
    const Study& study = results.study;
    QString html = "<!DOCTYPE html>\n<html lang=\"en\"><head><meta charset=\"utf-8\"><meta name=\"viewport\" "
                   "content=\"width=device-width\"><title>" +
                   escaped(study.title) + "</title><style>" + kReportStyle + "</style></head><body>\n<h1>" +
                   escaped(study.title) + "</h1>\n<p>" + escaped(study.description) + "</p>\n";
    html += QString("<p>%1 of %2 runs are finished.%3</p>\n")
                .arg(results.finishedCount())
                .arg(study.runCount())
                .arg(results.folder.empty()
                         ? " These results are stored in the program; they were not computed now."
                         : "");
    if (const std::vector<std::string> problems = results.problems(); !problems.empty()) {
        QString list = "<ul>";
        for (const std::string& problem : problems)
            list += "<li>" + escaped(problem) + "</li>\n";
        list += "</ul>";
        html += "<div class=\"problems\"><h2>Runs that are left out, in whole or in part</h2>\n" +
                (problems.size() > 20 ? folded(QString("%1 files").arg(problems.size()), list) : list) +
                "</div>\n";
    }
    return html + "<h2>The champions</h2>\n<p><strong>" + escaped(describeSoundness(results)) +
           "</strong></p>\n" + htmlTable(describeChampions(results)) +
           "<p>Scores are medians over runs. A tested score is from starts that had no part in the "
           "search.</p>\n";
}

} // namespace

QString describeTests(const Finding& finding)
{
    const bool compared = finding.analysis.kind == Analysis::Kind::Compare && !finding.comparisons.empty();
    return compared ? "<p>" + escaped(finding.comparisons.front().method) + " tests of B against A:</p>\n"
                    : "";
}

QString htmlTable(const TextTable& table)
{
    QString html;
    for (const std::vector<std::string>& row : table) {
        const bool heading = html.isEmpty();
        html += "<tr>";
        for (const std::string& cell : row)
            html +=
                heading ? "<th align=\"left\">" + escaped(cell) + "</th>" : "<td>" + escaped(cell) + "</td>";
        html += "</tr>\n";
    }
    return html.isEmpty() ? html : "<table>" + html + "</table>\n";
}

void writeReport(const StudyResults& results, const std::filesystem::path& folder, const Paper& paper,
                 const std::vector<std::string>& formats, const Progress& progress)
{
    constexpr int kPicturePixels = 1400; // Across any 3D pictures.
    std::vector<Finding> findings;
    findings.reserve(results.study.analyses.size());
    for (const Analysis& analysis : results.study.analyses)
        findings.push_back(analyse(results, analysis));
    makeFolder(folder / "figures");
    writeResultTables(results, findings, folder);

    QString html = reportOpening(results);
    for (size_t index = 0; index < findings.size(); ++index) {
        progress.reached(1.0 * index / findings.size());
        const std::string stem =
            fmt::format("{:02}-{}", index + 1, safeFileName(findings[index].analysis.title, 60));
        std::vector<std::filesystem::path> pictures;
        for (const Figure& page : pagesOf(results, findings[index], paper)) {
            const std::string name =
                pictures.empty() ? stem : fmt::format("{}-{}", stem, pictures.size() + 1);
            saveFigure(page, kPicturePixels, pictures.emplace_back(folder / "figures" / (name + ".svg")),
                       Overwrite::Yes);
            for (const std::string& format : formats)
                saveFigure(page, format == ".png" ? paper.pixels() : kPicturePixels,
                           folder / "figures" / (name + format), Overwrite::Yes);
        }
        html += findingSection(findings[index], pictures);
    }
    html += "<h2>Methods</h2>\n" + htmlTable(describeMethods(results)) + "<p>" + kReportStatistics +
            "</p>\n" + folded("The study's file", "<pre>" + escaped(results.study.text.source) + "</pre>") +
            "</body></html>\n";
    writeFile(folder / "report.html", Overwrite::Yes,
              [&](std::ostream& stream) { stream << html.toStdString(); });
}

} // namespace zoo
