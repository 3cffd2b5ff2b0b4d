#include "app/commands/commands.h"
#include "app/filming.h"
#include "app/terminal.h"
#include "core/trial/evaluator.h"
#include "ui/export/path_grid.h"
#include "ui/export/plot_figures.h"
#include "ui/support/application.h"

#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct PlotOptions {
    ReplayOptions replay;
    std::string kind;
    int width = kPlotPixels;
    Output output;
    bool json = false;
};

Figure chosenFigure(const Replay& replay, const std::string& kind)
{
    if (kind == "fitness")
        return fitnessFigure(replay.run);
    const Footage footage = filmReplay(replay, true);
    ProgressBar bar;
    if (kind == "path-grid")
        return pathGridFigure(footage.title,
                              tracePathGrids(*footage.cast.front().recording, bar.following("tracing")));
    if (kind != "ablation")
        return kind == "paths" ? pathFigure(footage) : footprintFigure(footage);
    return ablationFigure(footage, measureCuts(replay.run.experiment, replay.champion.genome, replay.scenario,
                                               availableThreads(), bar.following("cutting")));
}

} // namespace

void addPlotCommand(Command& program)
{
    auto options = std::make_shared<PlotOptions>();
    Command command = program.subcommand("plot", "Draw a plot for print",
                                         "example:agent-3 --kind footprints --out footprints.pdf");
    command.choice("--kind", options->kind, {"fitness", "footprints", "paths", "ablation", "path-grid"},
                   "Which plot. The last is the paths under every ablation");
    options->replay.declare(command);
    command.option("--width", options->width, "PIXELS", "Of a PNG (default: 300 dots to the inch at 180 mm)");
    command.output(options->output, "The .pdf, .svg or .png file to write");
    command.json(options->json);
    command.action([options] {
        const Replay replay = options->replay.load();
        const auto qt = Application::headless();
        saveFigure(chosenFigure(replay, options->kind), options->width, options->output.path,
                   options->output.overwrite());
        printResult(options->json, {{"out", options->output.path}}, "Wrote " + options->output.path);
    });
}

} // namespace zoo
