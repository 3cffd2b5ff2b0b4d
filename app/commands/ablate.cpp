#include "app/commands/commands.h"
#include "app/replaying.h"
#include "app/terminal.h"
#include "core/store/tables.h"
#include "core/trial/evaluator.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct AblateOptions {
    ReplayOptions replay;
    Output output;
    bool json = false;
};

void ablateChampion(const AblateOptions& options)
{
    const Replay replay = options.replay.load();
    const Experiment& experiment = replay.run.experiment;
    if (!options.output.path.empty()) {
        requireExtension(options.output.path, {".csv"});
        requireWritable(options.output.path, options.output.overwrite());
    }
    const std::vector<Ablation> rows = ablate(experiment, replay.champion.genome, replay.scenario,
                                              availableThreads(), ProgressBar().following("cutting"));
    if (!options.output.path.empty())
        writeFile(options.output.path, options.output.overwrite(),
                  [&](std::ostream& stream) { writeAblationTable(stream, rows, experiment); });

    Json list = Json::array();
    std::string table = fmt::format("{:<9} {:>9} {:>8}", "Cut", "Score", "Change");
    for (const Ablation& row : rows) {
        const std::string cuts = describeCuts(row.cuts, experiment);
        const bool comparable = row.fitness != kDivergedScore && rows[0].fitness != kDivergedScore;
        list.push_back({{"cut", cuts}, {"fitness", row.fitness}});
        table += fmt::format("\n{:<9} {:>9} {:>8}", cuts, experiment.settings.describeScore(row.fitness),
                             comparable ? fmt::format("{:+.2f}", row.fitness - rows[0].fitness) : "");
    }
    printResult(options.json, list, table);
}

} // namespace

void addAblateCommand(Command& program)
{
    auto options = std::make_shared<AblateOptions>();
    Command command =
        program.subcommand("ablate", "Score a champion with each sensor cut, each pair, and all",
                           "example:agent-3 --out ablation.csv");
    options->replay.declareUncut(command);
    command.optionalOutput(options->output, "Also write the table as CSV");
    command.json(options->json);
    command.action([options] { ablateChampion(*options); });
}

} // namespace zoo
