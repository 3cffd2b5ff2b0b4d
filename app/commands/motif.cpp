#include "app/commands/commands.h"
#include "core/evolve/motif_evolution.h"
#include "core/trial/settings.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct MotifOptions {
    int seed = 1;
    Output output;
    bool json = false;
};

void evolveAndReport(const MotifOptions& options)
{
    if (!options.output.path.empty()) {
        requireExtension(options.output.path, {".toml"});
        requireWritable(options.output.path, options.output.overwrite());
    }
    const Setting& first = findSetting("motif_self", "motif");
    const std::string task = *std::ranges::find_if(
        findSetting("task", {}).choices, [&](const std::string& name) { return first.appliesTo(name); });
    const double step = Settings(task).step;
    const Motif motif = evolveMotif(options.seed, step);
    const double purity = measureMotif(motif, 1, step).purity();
    const double restingPower = measureMotif(motif, -1, step).variance();

    Json json = {
        {"motif_time_constant", motif.timeConstant}, {"motif_self", motif.self}, {"motif_next", motif.next},
        {"motif_previous", motif.previous},          {"motif_bias", motif.bias}, {"motif_gain", motif.gain}};
    std::string experiment = fmt::format("# zoopraxis motif --seed {}\n# Driven, {:.0f}% of its power is at "
                                         "1 Hz. Undriven, its variance is {:.1g}.\n"
                                         "format = 1\ntask = \"{}\"",
                                         options.seed, 100 * purity, restingPower, task);
    for (const auto& entry : json.items())
        experiment += fmt::format("\n{} = {}", entry.key(), entry.value().get<double>());
    if (!options.output.path.empty())
        writeFile(options.output.path, options.output.overwrite(),
                  [&](std::ostream& stream) { stream << experiment << '\n'; });
    json["share_at_one_hertz"] = purity;
    json["resting_variance"] = restingPower;
    printResult(options.json, json, experiment);
}

} // namespace

void addMotifCommand(Command& program)
{
    auto options = std::make_shared<MotifOptions>();
    Command command =
        program.subcommand("motif", "Evolve the oscillator that central pattern generators begin as",
                           "--seed 2 --out motif.toml");
    command.option("--seed", options->seed, "N", "The default, 1, gives the shipped motif");
    command.optionalOutput(options->output, "Also write it as an experiment file, to give to evolve");
    command.json(options->json);
    command.action([options] { evolveAndReport(*options); });
}

} // namespace zoo
