#include "core/dissect/race.h"

#include "app/commands/commands.h"
#include "app/filming.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "ui/support/application.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <numeric>

namespace zoo {
namespace {

struct RaceOptions {
    std::vector<std::string> runs;
    std::optional<double> seconds;
    VideoCommandOptions video;
    Output output;
    bool json = false;
};

/// Splits "RUN@GENERATION", or gives a plain "RUN" no generation.
std::pair<std::string, std::optional<int>> readEntry(const std::string& entry)
{
    const size_t at = entry.rfind('@');
    const std::string digits = at == std::string::npos ? "" : entry.substr(at + 1);
    if (digits.empty() || digits.size() > 9 || digits.find_first_not_of("0123456789") != std::string::npos)
        return {entry, std::nullopt};
    return {entry.substr(0, at), std::stoi(digits)};
}

Entrant enter(const std::string& entry)
{
    const auto [run, generation] = readEntry(entry);
    return enterChampion(loadRunWithNote(run), run, generation);
}

std::vector<Entrant> gatherEntrants(const std::vector<std::string>& runs)
{
    if (runs.empty())
        throw InputError("race", "no run is named",
                         "Name one run to race its generations, or several to race their champions.");
    requireRoomInRace(runs.size());
    if (runs.size() == 1 && !readEntry(runs[0]).second)
        return enterGenerations(loadRunWithNote(runs[0]), runs[0]);
    std::vector<Entrant> entrants;
    std::ranges::transform(runs, std::back_inserter(entrants), enter);
    return entrants;
}

void runRace(const RaceOptions& options)
{
    if (options.output.path.empty() && options.video.isChanged())
        throw InputError("race", "the options of a film are given, but no file for it",
                         "Add --out race.mp4.");
    const std::vector<Heat> heats = planRace(gatherEntrants(options.runs), options.seconds);
    for (const Heat& heat : heats)
        if (options.seconds)
            stepsIn(*options.seconds, heat.entrant.experiment.settings, "--seconds");
    Cast runners;
    for (const std::shared_ptr<const Recording>& trial : recordRace(heats))
        runners.push_back({.recording = trial, .name = heats[runners.size()].entrant.name});
    const double seconds = runners[0].recording->plannedSteps() * runners[0].recording->step();
    if (!options.output.path.empty()) {
        const auto qt = Application::headless();
        options.video.save(Footage::ofRace(castInLanes(runners)), options.output);
    }

    const auto score = [&](size_t lane) { return runners[lane].recording->outcome()->fitness; };
    const auto task = [&](size_t lane) { return heats[lane].entrant.experiment.settings.task; };
    std::vector<size_t> order(heats.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(),
                             [&](size_t lane) { return std::pair(task(lane), score(lane)); });
    const bool mixed = task(order.front()) != task(order.back());
    std::map<std::string, int> placesTaken; // By task, since their scores cannot be compared.
    Json list = Json::array();
    std::string table = fmt::format("After {:g} s:", seconds);
    for (const size_t lane : order) {
        const Entrant& entrant = heats[lane].entrant;
        const int place = ++placesTaken[task(lane)];
        if (mixed && place == 1)
            table += fmt::format("\n{}:", task(lane));
        list.push_back({{"name", entrant.name},
                        {"fitness", score(lane)},
                        {"typical_fitness", entrant.fitness ? Json(*entrant.fitness) : Json()},
                        {"task", task(lane)}});
        table += fmt::format("\n{:>2}. {:>12}  {}", place,
                             runners[lane].recording->describeScore(score(lane)), entrant.label());
    }
    printResult(options.json, list, table);
}

} // namespace

void addRaceCommand(Command& program)
{
    auto options = std::make_shared<RaceOptions>();
    Command command =
        program.subcommand("race", "Race the champions of several runs, or the generations of one",
                           "example:agent-2 example:agent-3@20 --out race.mp4");
    command.option("RUN", options->runs, "...", "Runs. RUN@N takes the champion as of generation N");
    command.option("--seconds", options->seconds, "S",
                   "How long it lasts (default: the longest of their trials)");
    options->video.declareForVideo(command);
    command.optionalOutput(options->output, "Also film it, as .mp4, .gif or numbered .png");
    command.json(options->json);
    command.action([options] { runRace(*options); });
}

} // namespace zoo
