#include "ui/export/plot_figures.h"

#include "ui/picture/annotations.h"
#include "ui/plots/ablation_plot.h"
#include "ui/plots/fitness_plot.h"
#include "ui/plots/footprint_plot.h"
#include "ui/plots/path_plot.h"
#include "ui/support/qt_text.h"

namespace zoo {
namespace {

constexpr int kPlotWidth = 680; // 180 mm: the width of a journal's page.

template <class Kind>
std::shared_ptr<Kind> paperPlot(const QString& title, const QString& subtitle)
{
    auto plot = std::make_shared<Kind>();
    plot->dressForPaper(subtitle.isEmpty() ? title : title + "\n" + subtitle);
    return plot;
}

/// `data` is whatever the plot points to, which has to live as long as it does.
Figure figureOf(const std::shared_ptr<Plot>& plot, int height, const std::shared_ptr<const void>& data = {})
{
    const QSize size(kPlotWidth, height);
    return {size, [plot, size, data](QCPPainter& painter, double /*resolution*/) {
                plot->paintFigure(painter, size);
            }};
}

int heightForRows(size_t rows, int rowHeight)
{
    return 105 + rowHeight * static_cast<int>(std::max<size_t>(rows, 3));
}

} // namespace

Figure fitnessFigure(const Run& run)
{
    const Settings& settings = run.experiment.settings;
    const auto plot = paperPlot<FitnessPlot>(bodyTitle(run.experiment),
                                             QString("one run: seed %1, population %2, %3")
                                                 .arg(settings.seed)
                                                 .arg(settings.population)
                                                 .arg(toQt(run.experiment.task().describeBrain(settings))));
    const auto copy = std::make_shared<const Run>(run.withoutPopulation());
    plot->setRun(copy.get());
    return figureOf(plot, 400, copy);
}

Figure footprintFigure(const Footage& footage)
{
    const auto plot = paperPlot<FootprintPlot>(footage.title, footage.subtitle);
    const std::shared_ptr<const Recording>& trial = footage.cast.front().recording;
    const bool ghost = footage.cast.back().opacity < 1;
    plot->setTrials(trial, ghost ? footage.cast.back().recording : nullptr);
    plot->setGait(measureGait(*trial));
    return figureOf(plot, heightForRows(plot->rows().size(), ghost ? 30 : 24));
}

Figure pathFigure(const Footage& footage)
{
    const auto plot = paperPlot<PathPlot>(footage.title, footage.subtitle);
    const std::vector<TracedPath> paths = tracePaths(footage.cast);
    plot->setPaths(paths, boundsOf(paths));
    return figureOf(plot, 480);
}

Figure ablationFigure(const Footage& footage, const std::vector<Ablation>& rows)
{
    const auto plot = paperPlot<AblationPlot>(footage.title, footage.subtitle);
    plot->setRows(rows, footage.cast.front().recording->experiment());
    return figureOf(plot, 60 + plot->minimumHeight() * 5 / 4);
}

} // namespace zoo
