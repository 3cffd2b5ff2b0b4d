#include "core/evolve/run.h"

#include "core/body/body_file.h"
#include "core/evolve/fingerprint.h"
#include "core/support/input_error.h"

#include <fmt/format.h>

#include <filesystem>

namespace zoo {

Effort Effort::of(std::span<const Outcome> outcomes)
{
    Effort effort;
    for (const Outcome& outcome : outcomes)
        effort += {1, outcome.steps, outcome.diverged ? 1 : 0};
    return effort;
}

Run Run::begin(Experiment experiment)
{
    std::string arithmetic = arithmeticFingerprint(experiment);
    return {.experiment = std::move(experiment),
            .version = ZOOPRAXIS_VERSION,
            .fingerprint = std::move(arithmetic)};
}

bool Run::foreign() const
{
    return !(arithmeticFingerprint(experiment) + "-").starts_with(fingerprint + "-");
}

bool Run::native() const
{
    return fingerprint == arithmeticFingerprint(experiment);
}

void Run::adoptArithmetic()
{
    constexpr std::string_view kMixed = " and others";
    if (history.empty())
        fingerprint = arithmeticFingerprint(experiment);
    else if (!fingerprint.ends_with(kMixed) && foreign())
        fingerprint += kMixed;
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
    const std::shared_ptr<const Body>& body = experiment.body;
    const Settings& settings = experiment.settings;
    // Users' own files are not named: their names are free text, and this line gets pasted into shells.
    std::string line = fmt::format("zoopraxis evolve --body {} --seed {}",
                                   isShipped(*body) ? body->name : "BODY.toml", settings.seed);
    if (settings.task != taskFor(*body))
        line += " --task " + settings.task;
    for (const Assignment& change : experiment.changes())
        if (change.key != "seed")
            line +=
                fmt::format(" --set {}={}", change.key,
                            findSetting(change.key, {}).isFreeText() ? "'" + change.text + "'" : change.text);
    return origin.empty() ? line : line + " --from ORIGIN.zoorun --genomes-only";
}

double Run::recentMean(int generation) const
{
    const int most = experiment.settings.unitsPerGeneration() > 1 ? 4 : 1;
    const auto window = std::span(history).first(generation + 1).last(std::clamp(generation, 1, most));
    double sum = 0;
    for (const Generation& recent : window)
        sum += recent.mean;
    return sum / window.size();
}

void requireFittingGenomes(const Experiment& from, const Experiment& to, const std::string& where)
{
    const Wiring mine = to.task().makeBrain(to, 1)->wiring();
    const Wiring theirs = from.task().makeBrain(from, 1)->wiring();
    if (!std::ranges::equal(mine.nodes, theirs.nodes, {}, &Wiring::Node::role, &Wiring::Node::role))
        throw InputError(where,
                         fmt::format("its genomes of {} weights do not fit this network of {}",
                                     theirs.geneCount(), mine.geneCount()),
                         "Use the same numbers of sensors, motors and hidden neurons.");
}

void Run::inherit(const Run& other, const std::string& otherName)
{
    if (other.history.empty())
        throw InputError(otherName, "has no population yet", "Finish it with: zoopraxis resume");
    const Experiment theirs = other.experimentOf(*other.history.back().champion);
    requireFittingGenomes(theirs, experiment, otherName);
    population = {.genomes = other.population.genomes};
    if (other.experiment.settings.search == "cma-es") // Whose champion is not among its samples.
        population.genomes.front() = other.history.back().champion->genome;
    population.genomes.resize(std::min<size_t>(population.genomes.size(), experiment.settings.population));
    if (const int genes = experiment.geneCount(); genes != theirs.geneCount()) {
        const int shared = std::min(genes, theirs.geneCount());
        const std::vector<Genome> random =
            experiment.randomGenomes(experiment.settings.population, experiment.settings.seed);
        for (size_t index = 0; index < population.genomes.size(); ++index) {
            Genome& genome = population.genomes[index];
            genome.resize(shared);
            genome.insert(genome.end(), random[index].begin() + shared, random[index].end());
        }
    }
    origin = std::filesystem::path(otherName).filename().string();
}

} // namespace zoo
