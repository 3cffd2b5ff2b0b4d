#include "ui/export/plot_figures.h"

#include "ui/export/sheet.h"
#include "ui/picture/annotations.h"
#include "ui/plots/ablation_plot.h"
#include "ui/plots/finding_plot.h"
#include "ui/plots/fitness_plot.h"
#include "ui/plots/footprint_plot.h"
#include "ui/plots/path_plot.h"
#include "ui/support/qt_text.h"

namespace zoo {
namespace {

int heightForRows(size_t rows, int rowHeight, const Paper& paper)
{
    return 62 + std::max(paper.typeSize() + 3, paper.heightFor(rowHeight)) *
                    static_cast<int>(std::max<size_t>(rows, 2));
}

QString describeCounts(const Finding& finding)
{
    const auto [fewest, most] =
        std::ranges::minmax(finding.series, {}, [](const Series& series) { return series.estimate.count; });
    if (const std::vector<Comparison>& tests = finding.comparisons;
        finding.analysis.kind == Analysis::Kind::Correlate && !tests.empty())
        return QString("n = %1, ρ = %2, p = %3.")
            .arg(tests[0].count)
            .arg(tests[0].result.effect, 0, 'f', 2)
            .arg(tests[0].result.p, 0, 'g', 2);
    QString text = QString("n = %1").arg(fewest.estimate.count);
    if (most.estimate.count > fewest.estimate.count)
        text += QString(" to %1").arg(most.estimate.count);
    return text + ".";
}

} // namespace

Figure fitnessFigure(const Run& run, const Paper& paper)
{
    const Settings& settings = run.experiment.settings;
    const Sheet<FitnessPlot> sheet(paper, bodyTitle(run.experiment),
                                   QString("one run: seed %1, population %2, %3")
                                       .arg(settings.seed)
                                       .arg(settings.population)
                                       .arg(toQt(run.experiment.task().describeBrain(settings))));
    const auto copy = std::make_shared<const Run>(run.withoutPopulation());
    sheet.plot->setRun(copy.get());
    return sheet.figure(paper.heightFor(355), copy);
}

Figure footprintFigure(const Footage& footage, const Paper& paper)
{
    const Sheet<FootprintPlot> sheet(paper, footage.title, footage.subtitle);
    const std::shared_ptr<const Recording>& trial = footage.cast.front().recording;
    const bool ghost = footage.cast.back().opacity < 1;
    sheet.plot->setTrials(trial, ghost ? footage.cast.back().recording : nullptr);
    sheet.plot->setGait(measureGait(*trial));
    return sheet.figure(
        heightForRows(std::max<size_t>(3, sheet.plot->rows().size()), ghost ? 30 : 24, paper));
}

Figure pathFigure(const Footage& footage, const Paper& paper)
{
    const Sheet<PathPlot> sheet(paper, footage.title, footage.subtitle);
    const std::vector<TracedPath> paths = tracePaths(footage.cast);
    sheet.plot->setPaths(paths, boundsOf(paths));
    return sheet.figure(paper.heightFor(435));
}

Figure ablationFigure(const Footage& footage, const std::vector<Ablation>& rows, const Paper& paper)
{
    const Sheet<AblationPlot> sheet(paper, footage.title, footage.subtitle);
    sheet.plot->setRows(rows, footage.cast.front().recording->experiment());
    return sheet.figure(15 + sheet.plot->minimumHeight() * 5 / 4);
}

Figure findingFigure(const Finding& finding, const Study& study, const Paper& paper)
{
    const Sheet<FindingPlot> sheet(paper, toQt(finding.analysis.title),
                                   FindingPlot::keyTo(finding.analysis) + " " +
                                       describeCounts(finding).replace(" = ", "\u00a0=\u00a0"));
    sheet.plot->setFinding(finding, study);
    const int rows = static_cast<int>(finding.series.size());
    const int usual = finding.analysis.kind == Analysis::Kind::Compare
                          ? heightForRows(rows, std::clamp(320 / rows, 20, 50), paper)
                          : paper.heightFor(375);
    // Names that take several lines need more.
    return sheet.figure(std::max(usual, std::min(sheet.plot->minimumHeight(), Paper::kTallest - 60)));
}

} // namespace zoo
