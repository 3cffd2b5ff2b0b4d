#include "ui/export/path_grid.h"

#include "core/dissect/ablation.h"
#include "core/support/platform/system.h"
#include "ui/support/qt_text.h"

#include <QtConcurrentMap>

namespace zoo {
namespace {

constexpr int kGridHeading = 22;
constexpr int kGridKey = 46;

/// Square panels, in as few columns as let all the grids fit on a page.
struct GridLayout {
    int columns = 1;
    int cell = 0;

    GridLayout(const std::vector<PathGrid>& grids, int width)
    {
        constexpr int kLargestCell = 170;
        constexpr int kSmallestCell = 20;
        do
            cell = width / ++columns;
        while (cell > kLargestCell ||
               (cell > kSmallestCell && heightOf(grids) + kGridHeading > Paper::kTallest));
    }

    /// Smaller panels have no room for numbers, so the key gives their extent.
    bool hasNumbers() const { return cell >= 120; }
    int heightOf(const PathGrid& grid) const
    {
        return kGridHeading + cell * static_cast<int>((grid.cells.size() + columns - 1) / columns);
    }
    int heightOf(const std::vector<PathGrid>& grids) const
    {
        int height = kGridKey;
        for (const PathGrid& grid : grids)
            height += heightOf(grid);
        return height;
    }
};

/// All of a grid's panels have the same axes. Returns the metres across one.
double paintPathGrid(QCPPainter& painter, const PathGrid& grid, const GridLayout& layout)
{
    QRectF bounds;
    for (const PathGrid::Cell& cell : grid.cells)
        bounds |= boundsOf(cell.paths);
    double across = 0;
    for (int index = 0; index < std::ssize(grid.cells); ++index) {
        PathPlot panel;
        QString title = grid.cells[index].title;
        if (!layout.hasNumbers()) {
            title.remove(" cut").replace(": ", "\n");
            panel.axisRect()->setAutoMargins(QCP::msNone);
            panel.axisRect()->setMargins({3, 1, 3, 3});
        }
        panel.dressForPaper(title, layout.hasNumbers() ? 10 : 9, layout.cell);
        for (QCPAxis* axis : {panel.xAxis, panel.yAxis}) {
            axis->setLabel({});
            axis->setPadding(3);
            axis->ticker()->setTickCount(3);
            axis->setTicks(layout.hasNumbers());
            axis->setTickLabels(layout.hasNumbers());
        }
        panel.setPaths(grid.cells[index].paths, bounds, false);
        painter.save();
        const int row = index / layout.columns;
        painter.translate(index % layout.columns * layout.cell, kGridHeading + row * layout.cell);
        panel.paintFigure(painter, {layout.cell, layout.cell});
        painter.restore();
        across = panel.xAxis->range().size();
    }
    return across;
}

} // namespace

std::vector<PathGrid> tracePathGrids(const Recording& trial, const Progress& progress)
{
    const Experiment& experiment = trial.experiment();
    std::vector<std::pair<QString, Scenario>> setups;
    for (char letter = 'a'; const NamedTrial& named : experiment.task().traits.trials)
        setups.emplace_back(
            QString("(%1) ").arg(letter++) + toQt(named.name + ": " + named.description),
            Scenario{.start = named.start, .steps = stepsIn(named.seconds, experiment.settings, "ablation")});
    if (setups.empty())
        setups = {{"Each ablation", trial.scenario().intact()}};
    const std::vector<Ablation> ablations = plannedAblations(static_cast<int>(trial.body().sensors.size()));
    std::atomic<int> done = 0;
    std::vector<PathGrid> grids;
    for (const auto& setup : setups) {
        const auto traceCell = [&](const Ablation& ablation) -> PathGrid::Cell {
            platform::prepareThread();
            Scenario scenario = setup.second;
            scenario.interventions = ablation.cuts;
            const auto cut = std::make_shared<Recording>(experiment, trial.genome(), scenario);
            cut->record(progress.stop);
            if (!cut->outcome())
                return {};
            if (progress.report)
                progress.report(1.0 * ++done / (setups.size() * ablations.size()));
            const std::string label =
                ablation.cuts.empty() ? "intact" : describeInterventions(scenario.interventions, experiment);
            return {toQt(label + ": " + cut->describeScore(cut->outcome()->fitness)),
                    tracePaths(castWithGhost(cut))};
        };
        // In place, since Qt keeps mapped results in a std::map that a build with libc++ cannot read.
        std::vector<PathGrid::Cell> cells(ablations.size());
        QtConcurrent::blockingMap(
            cells, [&](PathGrid::Cell& cell) { cell = traceCell(ablations[&cell - cells.data()]); });
        grids.push_back({setup.first, std::move(cells)});
        progress.reached(1.0 * grids.size() / setups.size());
    }
    return grids;
}

Figure pathGridFigure(const QString& title, const std::vector<PathGrid>& grids, const Paper& paper)
{
    const GridLayout layout(grids, paper.width);
    const QString heading = paper.title.value_or(title);
    const int top = heading.isEmpty() ? 0 : kGridHeading;
    const auto paint = [=](QCPPainter& painter, double /*resolution*/) {
        const auto write = [&](const QString& text, int smaller, int height, int flags) {
            QFont font = QGuiApplication::font();
            font.setPixelSize(paper.typeSize() - smaller);
            painter.setFont(font);
            painter.setPen(Qt::black);
            painter.drawText(QRect(4, 0, paper.width - 8, height), flags | Qt::AlignVCenter, text);
        };
        write(heading, 0, top, Qt::AlignHCenter);
        painter.translate(0, top);
        for (const PathGrid& grid : grids) {
            const double across = paintPathGrid(painter, grid, layout);
            write(grid.title +
                      (layout.hasNumbers() ? "" : QString(" (each %1 m wide)").arg(across, 0, 'f', 1)),
                  1, kGridHeading, Qt::AlignLeft);
            painter.translate(0, layout.heightOf(grid));
        }
        const bool block = grids.front().cells.front().paths.back().block;
        write(QString(layout.hasNumbers() ? "Seen from above, with x and y in metres."
                                          : "Seen from above, under the sensors cut and the score.") +
                  (block ? " The creature is black, from ○; the block is paler, from □."
                         : " Paths begin at ○."),
              2, kGridKey, Qt::AlignHCenter | Qt::TextWordWrap);
    };
    return {{paper.width, top + layout.heightOf(grids)}, paint};
}

} // namespace zoo
