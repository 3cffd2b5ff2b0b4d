#include "app/commands/commands.h"
#include "app/replaying.h"
#include "core/evolve/judge.h"
#include "core/store/run_reader.h"
#include "core/store/tables.h"
#include "core/support/input_error.h"

#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct ExportOptions {
    ReplayOptions replay;
    std::string table;
    Output output;
    bool json = false;
};

Creatures ancestorsIn(const std::string& name)
{
    Creatures lineage = lineageOf(loadRun(name).champion({}, name).creature);
    if (lineage.empty())
        throw InputError(name, "has one body throughout, so there is no family tree",
                         "Make one with: zoopraxis evolve --set evolve_body=shape");
    return lineage;
}

void exportTable(const ExportOptions& options)
{
    const ReplayOptions& trial = options.replay;
    if (options.table != "trace" && trial.chooseATrial())
        throw InputError("--table " + options.table, "describes the whole run, not one trial",
                         "Leave out the options that choose a trial, or use --table trace.");
    requireExtension(options.output.path, {".csv"});
    writeFile(options.output.path, options.output.overwrite(), [&](std::ostream& stream) {
        if (options.table == "generations")
            writeGenerationsTable(stream, loadRun(trial.run));
        else if (options.table == "population")
            writePopulationTable(stream, loadRun(trial.run));
        else if (options.table == "map")
            writeMapTable(stream, requireMap(loadRun(trial.run), trial.run));
        else if (options.table == "ancestors")
            writeAncestorsTable(stream, ancestorsIn(trial.run));
        else
            writeTraceTable(stream, *trial.load().record());
    });
    printResult(options.json, {{"out", options.output.path}}, "Wrote " + options.output.path);
}

} // namespace

void addExportCommand(Command& program)
{
    auto options = std::make_shared<ExportOptions>();
    Command command = program.subcommand("export", "Write a run's table as CSV",
                                         "spider.zoorun --table generations --out curve.csv");
    command.choice("--table", options->table, {"generations", "population", "map", "ancestors", "trace"},
                   "Statistics by generation, the last population, a map's cells, an evolved body's "
                   "ancestors, or every step of a replay");
    options->replay.declare(command);
    command.output(options->output, "The CSV file to write");
    command.json(options->json);
    command.action([options] { exportTable(*options); });
}

} // namespace zoo
