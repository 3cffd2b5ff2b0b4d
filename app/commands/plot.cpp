#include "app/commands/commands.h"
#include "app/filming.h"
#include "app/terminal.h"
#include "core/support/input_error.h"
#include "core/trial/evaluator.h"
#include "ui/export/map_figures.h"
#include "ui/export/path_grid.h"
#include "ui/export/plot_figures.h"
#include "ui/support/application.h"

#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct PlotOptions {
    ReplayOptions replay;
    std::string kind;
    std::optional<std::string> width;
    std::optional<std::string> title;
    bool untitled = false;
    Output output;
    bool json = false;
};

void refuseUnusedOptions(const PlotOptions& options, const Replay& replay)
{
    const ReplayOptions& trial = options.replay;
    const std::string where = "--kind " + options.kind;
    if ((options.kind == "fitness" || std::ranges::count(kMapPlotKinds, options.kind) > 0) &&
        trial.chooseATrial())
        throw InputError(where, "shows the whole run, not one trial",
                         "Leave out the options that choose a trial.");
    if ((options.kind == "ablation" || options.kind == "injuries" || options.kind == "path-grid") &&
        !replay.scenario.interventions.empty())
        throw InputError(where, "makes its own cuts", "Leave out --cut, --damage and --shove.");
    if (options.title && options.untitled)
        throw InputError("--title", "is given with --no-title", "Leave one out.");
    const Experiment& experiment = replay.run.experiment;
    if (options.kind == "path-grid" && !experiment.task().traits.trials.empty() &&
        replay.scenario != Scenario{.start = experiment.standardStart()})
        throw InputError(where, "shows this task's own trials",
                         "Leave out the options that choose a start or a length.");
}

Figure chosenFigure(const Replay& replay, const std::string& kind, const Paper& paper)
{
    if (kind == "fitness")
        return fitnessFigure(replay.run, paper);
    if (std::ranges::count(kMapPlotKinds, kind) > 0)
        return mapFigure(replay.run, kind, paper);
    const Footage footage = filmReplay(replay, true);
    ProgressBar bar;
    if (kind == "path-grid")
        return pathGridFigure(
            footage.title, tracePathGrids(*footage.cast.front().recording, bar.following("tracing")), paper);
    if (kind != "ablation" && kind != "injuries")
        return kind == "paths" ? pathFigure(footage, paper) : footprintFigure(footage, paper);
    return ablationFigure(footage,
                          (kind == "injuries" ? measureInjuries : measureCuts)(
                              replay.run.experiment, replay.champion.genome, replay.scenario,
                              availableThreads(), bar.following("cutting")),
                          paper);
}

} // namespace

void addPlotCommand(Command& program)
{
    auto options = std::make_shared<PlotOptions>();
    Command command = program.subcommand("plot", "Draw a plot for print",
                                         "example:agent-3 --kind footprints --out footprints.pdf");
    command.choice("--kind", options->kind,
                   {"fitness", "footprints", "paths", "ablation", "injuries", "map", "map-gaits", "map-front",
                    "path-grid"},
                   "Which plot. The last is the paths under every ablation");
    options->replay.declare(command);
    command.option("--width", options->width, "85mm|PIXELS",
                   "In print (default: 180mm), or a PNG's in pixels (default: 300 to the inch)");
    command.option("--title", options->title, "TEXT", "In place of the usual heading");
    command.flag("--no-title", options->untitled, "Leave the heading out");
    command.output(options->output, "The .pdf, .svg or .png file to write");
    command.json(options->json);
    command.action([options] {
        const Replay replay = options->replay.load();
        refuseUnusedOptions(*options, replay);
        Paper paper;
        if (options->title)
            paper.title = QString::fromStdString(*options->title);
        if (options->untitled)
            paper.title = "";
        const std::optional<int> pixels = readWidth(options->width, paper);
        if (pixels && requireExtension(options->output.path, {".png", ".pdf", ".svg"}) != ".png")
            throw InputError("--width", "is in pixels, which a PDF or SVG plot does not have",
                             "Give millimetres, such as 85mm.");
        const auto qt = Application::headless();
        saveFigure(chosenFigure(replay, options->kind, paper), pixels.value_or(paper.pixels()),
                   options->output.path, options->output.overwrite());
        printResult(options->json, {{"out", options->output.path}}, "Wrote " + options->output.path);
    });
}

} // namespace zoo
