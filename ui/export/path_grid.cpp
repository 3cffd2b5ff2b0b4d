#include "ui/export/path_grid.h"

#include "core/dissect/ablation.h"
#include "ui/support/qt_text.h"

#include <QtConcurrentMap>

namespace zoo {
namespace {

constexpr int kGridColumns = 4;
constexpr int kGridCell = 170;
constexpr int kGridHeading = 26;

int gridHeight(const PathGrid& grid)
{
    return kGridHeading + kGridCell * static_cast<int>((grid.cells.size() + kGridColumns - 1) / kGridColumns);
}

/// All of a grid's panels have the same axes.
void paintPathGrid(QCPPainter& painter, const PathGrid& grid)
{
    QRectF bounds;
    for (const PathGrid::Cell& cell : grid.cells)
        bounds |= boundsOf(cell.paths);
    for (int index = 0; index < std::ssize(grid.cells); ++index) {
        const int row = index / kGridColumns;
        PathPlot panel;
        panel.dressForPaper(grid.cells[index].title, 10);
        for (QCPAxis* axis : {panel.xAxis, panel.yAxis}) {
            axis->setLabel({});
            axis->setPadding(3);
            axis->ticker()->setTickCount(3);
        }
        panel.setPaths(grid.cells[index].paths, bounds, false);
        painter.save();
        painter.translate(index % kGridColumns * kGridCell, kGridHeading + row * kGridCell);
        panel.paintFigure(painter, {kGridCell, kGridCell});
        painter.restore();
    }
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
        grids.push_back(
            {setup.first, QtConcurrent::blockingMapped<std::vector<PathGrid::Cell>>(ablations, traceCell)});
        progress.reached(1.0 * grids.size() / setups.size());
    }
    return grids;
}

Figure pathGridFigure(const QString& title, const std::vector<PathGrid>& grids)
{
    constexpr int kWidth = kGridColumns * kGridCell;
    int height = 2 * kGridHeading;
    for (const PathGrid& grid : grids)
        height += gridHeight(grid);
    const auto paint = [title, grids](QCPPainter& painter, double /*resolution*/) {
        const auto write = [&](const QString& text, int size, Qt::Alignment alignment) {
            QFont font = QGuiApplication::font();
            font.setPixelSize(size);
            painter.setFont(font);
            painter.setPen(Qt::black);
            painter.drawText(QRect(8, 0, kWidth - 16, kGridHeading), alignment | Qt::AlignVCenter, text);
        };
        write(title, 13, Qt::AlignHCenter);
        painter.translate(0, kGridHeading);
        for (const PathGrid& grid : grids) {
            write(grid.title, 12, Qt::AlignLeft);
            paintPathGrid(painter, grid);
            painter.translate(0, gridHeight(grid));
        }
        const bool block = grids.front().cells.front().paths.back().block;
        write(block ? "Seen from above, with x and y in metres. The creature is black, from ○; the block is "
                      "orange, from □."
                    : "Seen from above, from ○, with x and y in metres.",
              11, Qt::AlignHCenter);
    };
    return {{kWidth, height}, paint};
}

} // namespace zoo
