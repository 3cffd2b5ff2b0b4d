#include "ui/export/map_figures.h"

#include "core/dissect/contrasting_gaits.h"
#include "core/evolve/judge.h"
#include "core/support/input_error.h"
#include "ui/export/sheet.h"
#include "ui/picture/annotations.h"
#include "ui/plots/front_plot.h"
#include "ui/plots/map_plot.h"
#include "ui/support/qt_text.h"

namespace zoo {

std::vector<std::string> mapPlotKinds(const Run& run)
{
    if (!run.map || run.map->elites.empty())
        return {};
    return {kMapPlotKinds.begin(), kMapPlotKinds.end() - (energyDescriptor(*run.map) ? 0 : 1)};
}

Figure mapFigure(const Run& run, const std::string& kind, const Paper& paper)
{
    const EliteMap& map = requireMap(run, "the run");
    const Settings& settings = run.experiment.settings;
    const QString title = bodyTitle(run.experiment);
    const QString subtitle = QString("one map: seed %1, %2 of %3 cells filled")
                                 .arg(settings.seed)
                                 .arg(map.elites.size())
                                 .arg(map.cellCount());
    if (kind == "map-front") {
        if (!energyDescriptor(map))
            throw InputError(kind, "needs a map with energy among its descriptors",
                             "Evolve one with --set descriptors=energy,stride_period.");
        const Sheet<FrontPlot> sheet(paper, title, subtitle);
        sheet.plot->setMap(run.map, settings);
        return sheet.figure(paper.heightFor(420));
    }
    const Sheet<MapPlot> sheet(paper, title, subtitle);
    sheet.plot->setMap(run.map, settings);
    sheet.plot->setColouring(kind == "map-gaits" ? MapPlot::Colouring::Gait : MapPlot::Colouring::Score);
    return sheet.figure(std::max(230, paper.width * 3 / 4));
}

std::vector<Footage> filmContrastingGaits(const Run& run, const Progress& progress)
{
    const std::vector<const Elite*> elites = contrastingGaits(requireMap(run, "the run"), kContrastingRows);
    const auto test = [&](int row) { return eliteAsChampion(run, elites[row]->cell, "the run"); };
    std::vector<Footage> rows;
    for (const TestedTrial& trial : recordTested(run, static_cast<int>(elites.size()), test, progress))
        rows.push_back(Footage::ofTested(trial, describeElite(*elites[rows.size()])));
    return rows;
}

} // namespace zoo
