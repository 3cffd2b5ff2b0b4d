#include "app/commands/commands.h"
#include "app/replaying.h"
#include "app/terminal.h"
#include "core/store/tables.h"

#include "app/evolving.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct AblateOptions {
    ReplayOptions replay;
    bool injuries = false;
    Output output;
    EvolvingOptions work;
};

void ablateChampion(const AblateOptions& options)
{
    const Replay replay = options.replay.load();
    const Experiment& experiment = replay.run.experiment;
    if (!options.output.path.empty()) {
        requireExtension(options.output.path, {".csv"});
        requireWritable(options.output.path, options.output.overwrite());
    }
    const std::vector<Ablation> rows =
        ablate(experiment, replay.champion.genome, replay.scenario, options.work.threadCount(),
               ProgressBar().following(options.injuries ? "injuring" : "cutting"),
               options.injuries ? Ablated::Injuries : Ablated::Sensors);
    if (!options.output.path.empty())
        writeFile(options.output.path, options.output.overwrite(),
                  [&](std::ostream& stream) { writeAblationTable(stream, rows, experiment); });

    Json list = Json::array();
    size_t width = 9;
    for (const Ablation& row : rows)
        width = std::max(width, row.describe(experiment).size());
    const auto line = [&](const std::string& name, const auto&... cells) {
        return fmt::format("{:<{}} {:>12} {:>12} {:>12} {:>8} {:>12}\n", name, width, cells...);
    };
    const auto say = [&](double score) { return experiment.settings.describeScore(score); };
    std::string table =
        line(options.injuries ? "Injury" : "Cut", "Median", "Low", "High", "Matters", "This start");
    for (const Ablation& row : rows) {
        const std::string cuts = row.describe(experiment);
        const auto [median, low, high] = row.spread;
        list.push_back({{options.injuries ? "damage" : "cut", cuts},
                        {"fitness", row.fitness},
                        {"median", median},
                        {"low", low},
                        {"high", high},
                        {"matters", row.matters}});
        table += line(cuts, say(median), say(low), say(high),
                      row.cuts.empty() ? ""
                      : row.matters    ? "yes"
                                       : "no",
                      say(row.fitness));
    }
    table += fmt::format("\nFrom {} matched starts{}. Low and high are the 10th and 90th percentiles.\n{} "
                         "matters if it does more than a nudge would.",
                         matchedStarts(experiment, replay.scenario).size(), replay.changes,
                         options.injuries ? "An injury" : "A cut");
    printResult(options.work.json, list, table);
}

} // namespace

void addAblateCommand(Command& program)
{
    auto options = std::make_shared<AblateOptions>();
    Command command =
        program.subcommand("ablate", "Score a champion with each sensor cut, each pair, and all",
                           "example:agent-3 --out ablation.csv");
    options->replay.declareUncut(command);
    command.flag(
        "--injuries", options->injuries,
        "In place of cuts: each joint jammed, each motor limp, each neuron silenced and each limb lost");
    command.optionalOutput(options->output, "Also write the table as CSV");
    options->work.declare(command);
    command.action([options] { ablateChampion(*options); });
}

} // namespace zoo
