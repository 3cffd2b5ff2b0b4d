#include "ui/export/strip.h"

#include "app/commands/commands.h"
#include "app/filming.h"
#include "app/terminal.h"
#include "core/support/input_error.h"
#include "ui/export/family_plate.h"
#include "ui/export/map_figures.h"
#include "ui/support/application.h"

#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct StripCommandOptions {
    ReplayOptions replay;
    StoryOptions story;
    FilmingOptions filming;
    StripOptions strip;
    std::string style = "plain";
    std::optional<std::string> width;
    bool ghost = false;
    bool gaits = false;
    bool family = false;
    Output output;
    bool json = false;

    bool hasRows() const { return story.isWanted() || gaits || family; }
};

std::vector<Footage> filmRows(const StripCommandOptions& options)
{
    if (!options.hasRows())
        return {filmReplay(options.replay.load(), options.ghost)};
    if (options.ghost)
        throw InputError("--ghost", "is for a strip of one trial", "Leave it out.");
    if (options.gaits || options.family) {
        if (options.story.isWanted() || options.replay.chooseATrial() || options.gaits == options.family)
            throw InputError(options.gaits ? "--gaits" : "--family", "chooses its own trials",
                             "Leave out the other options that choose any.");
        const Run run = loadRunWithNote(options.replay.run);
        return options.gaits ? filmContrastingGaits(run) : filmFamily(run);
    }
    const auto [run, generations] = options.story.load(options.replay, kStoryRows);
    return Footage::ofChampions(run, generations);
}

void exportStrip(const StripCommandOptions& options)
{
    StripOptions strip = options.strip;
    strip.style = static_cast<StripStyle>(std::ranges::find(stripStyleNames(), options.style) -
                                          stripStyleNames().begin());
    strip.filming = options.filming.filming();
    if ((strip.rows || strip.columns) && strip.style != StripStyle::Plain && strip.style != StripStyle::Plate)
        throw InputError("--style " + options.style, "has no rows or columns", "Give --frames instead.");
    Paper paper;
    const std::optional<int> pixels = readWidth(options.width, paper);
    if (options.width && !pixels)
        strip.printedWidth = paper.width;
    if (strip.style == StripStyle::Plate && strip.filming.dark)
        throw InputError("--dark", "does nothing to a plate", "Leave it out.");
    const std::vector<Footage> rows = filmRows(options);
    const auto qt = Application::headless();
    {
        ProgressBar bar;
        const Progress progress = bar.following("drawing");
        const Figure figure = options.hasRows() ? comparisonFigure(rows, strip, progress)
                                                : stripFigure(rows[0], strip, progress);
        saveFigure(strip.printedWidth ? scaledToWidth(figure, paper.width) : figure,
                   pixels.value_or(StripOptions::kUsualWidth), options.output.path,
                   options.output.overwrite(), progress);
    }
    printResult(options.json,
                options.hasRows() ? Json{{"out", options.output.path}, {"rows", rows.size()}}
                                  : Json{{"out", options.output.path}, {"times", stripTimes(rows[0], strip)}},
                "Wrote " + options.output.path);
}

} // namespace

void addStripCommand(Command& program)
{
    auto options = std::make_shared<StripCommandOptions>();
    Command command = program.subcommand("strip", "Draw a champion's gait as a strip of frames",
                                         "example:agent-3 --style plate --view side --out plate.png");
    options->replay.declare(command);
    options->story.declare(command, "Draw a row for each of several generations, from the first to the last");
    command.flag("--gaits", options->gaits, "Draw a row for each of a map's most different gaits");
    command.flag("--family", options->family, "Draw a row for each of several ancestors of an evolved body");
    command.choice("--style", options->style, stripStyleNames(),
                   "Colour, a Muybridge plate, a disc to spin, or one multiple exposure");
    command.option("--frames", options->strip.frames, "N", "How many (default: 12, or 6 for an exposure)");
    command.option("--rows", options->strip.rows, "N", "Rows of frames");
    command.option("--columns", options->strip.columns, "N", "Frames in each row");
    command.flag(
        "--stride", options->strip.oneStride,
        "Show exactly one stride, or fail (default: one stride if there is one, else the whole trial)");
    options->filming.declare(command);
    command.flag("--ghost", options->ghost, "Show the intact creature beside one that is cut or shoved");
    command.option("--width", options->width, "PIXELS|85mm",
                   "Of the PNG, or of the pictures in a page (default: 3000). Or its width in print");
    command.output(options->output, "The .png, .pdf or .svg file to write");
    command.json(options->json);
    command.action([options] { exportStrip(*options); });
}

} // namespace zoo
