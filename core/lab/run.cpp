#include "core/lab/run.h"

#include "core/body/body_file.h"
#include "core/lab/fingerprint.h"
#include "core/support/input_error.h"

#include <fmt/format.h>

#include <filesystem>

namespace zoo {

Run Run::begin(Experiment experiment)
{
    std::string arithmetic = arithmeticFingerprint(experiment.settings.engine);
    return {.experiment = std::move(experiment),
            .version = ZOOPRAXIS_VERSION,
            .fingerprint = std::move(arithmetic)};
}

bool Run::foreign() const
{
    return fingerprint != arithmeticFingerprint(experiment.settings.engine);
}

const Champion& Run::champion(std::optional<int> generation, const std::string& where) const
{
    if (history.empty())
        throw InputError(where, "was stopped before its first generation ended, so it has no champion",
                         "Finish it with: zoopraxis resume");
    const int last = static_cast<int>(history.size()) - 1;
    if (generation && (*generation < 0 || *generation > last))
        throw InputError(where, fmt::format("has no generation {}", *generation),
                         fmt::format("Give one from 0 to {}.", last));
    return *history[generation.value_or(last)].champion;
}

std::string Run::command() const
{
    const auto& [body, settings] = experiment;
    // Users' own files are not named: their names are free text, and this line gets pasted into shells.
    std::string line = fmt::format("zoopraxis evolve --body {} --seed {}",
                                   isShipped(*body) ? body->name : "BODY.toml", settings.seed);
    const Settings defaults(settings.task);
    for (const Setting& setting : settingsOf(settings.task))
        if (setting.key != "seed" && setting.textIn(settings) != setting.textIn(defaults))
            line += fmt::format(" --set {}={}", setting.key, setting.textIn(settings));
    return origin.empty() ? line : line + " --from ORIGIN.zoorun";
}

void Run::inherit(const Run& other, const std::string& otherName)
{
    if (other.history.empty())
        throw InputError(otherName, "has no population yet", "Finish it with: zoopraxis resume");
    const Wiring mine = experiment.wiring();
    const Wiring theirs = other.experiment.wiring();
    if (!std::ranges::equal(mine.nodes, theirs.nodes, {}, &Wiring::Node::role, &Wiring::Node::role))
        throw InputError(otherName,
                         fmt::format("its genomes of {} weights do not fit this network of {}",
                                     theirs.geneCount(), mine.geneCount()),
                         "Use the same numbers of sensors, motors and hidden neurons.");
    population = {.genomes = other.population.genomes};
    population.genomes.resize(std::min<size_t>(population.genomes.size(), experiment.settings.population));
    origin = std::filesystem::path(otherName).filename().string();
}

} // namespace zoo
