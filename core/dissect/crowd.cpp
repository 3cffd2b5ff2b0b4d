#include "core/dissect/crowd.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include <fmt/format.h>
#include <set>

namespace zoo {
namespace {

std::vector<Entrant> evenSample(const Experiment& experiment, const std::vector<Genome>& genomes, size_t most)
{
    const size_t count = std::min(genomes.size(), most);
    std::vector<Entrant> crowd;
    crowd.reserve(count);
    for (size_t member = 0; member < count; ++member)
        crowd.push_back({.experiment = experiment,
                         .genome = genomes[member * (genomes.size() - 1) / std::max<size_t>(1, count - 1)]});
    return crowd;
}

/// Those that go for one block would be a heap, so they stand abreast, by turns to the leader's left and
/// right.
Start placeInCrowd(const Experiment& world, Start start, size_t rank)
{
    if (!world.world().block)
        return start;
    const Eigen::Vector2d ahead = (start.block - Eigen::Vector2d(start.x, start.y)).normalized();
    const double aside =
        0.55 * world.body->bounds().sizes().y() * std::ceil(rank / 2.0) * (rank % 2 == 0 ? 1 : -1);
    start.x -= aside * ahead.y();
    start.y += aside * ahead.x();
    return start;
}

} // namespace

std::vector<Entrant> sampleCrowd(const Run& run)
{
    std::vector<Entrant> crowd;
    if (run.creatures.empty())
        crowd = evenSample({run.experiment.body, run.experiment.settings, run.history.back().stage},
                           run.population.genomes, kCrowdSize);
    for (const auto& creature :
         std::span(run.creatures).first(std::min<size_t>(run.creatures.size(), kCrowdSize)))
        crowd.push_back(
            {.experiment = {creature->body, run.experiment.settings}, .genome = creature->genome});
    for (Entrant& member : crowd)
        member.generation = run.history.back().index;
    return crowd;
}

Lap recordLap(std::span<const Entrant> crowd, double seconds, const Progress& progress)
{
    constexpr double kFastestPace = 8;
    const Experiment& world = crowd.front().experiment;
    const bool steers = world.body->sensorCount(SensorKind::Field) > 0;
    const int steps = std::clamp<long>(
        std::lround(seconds * (steers ? kFastestPace : 1) / world.settings.step), 1, world.settings.steps);
    Lap lap{.generation = crowd.front().generation.value_or(0),
            .pace = std::max(1.0, std::round(steps * world.settings.step / seconds))};
    const Start start = world.standardStart();
    std::map<const Body*, std::vector<std::shared_ptr<Recording>>> batches;
    for (const Entrant& member : crowd) {
        const Scenario scenario{.start = placeInCrowd(world, start, lap.trials.size()), .steps = steps};
        const auto trial = std::make_shared<Recording>(member.experiment, member.genome, scenario);
        batches[member.experiment.body.get()].push_back(trial);
        lap.trials.push_back(trial);
    }
    for (const auto& [body, trials] : batches)
        Recording::recordTogether(trials, progress.stop);
    if (progress.stop.stop_requested())
        throw Cancelled();
    return lap;
}

std::vector<int> milestones(const Run& run, int most)
{
    if (run.history.empty())
        return {0};
    std::vector<int> crowned; // The first generation of each champion.
    for (const Generation& generation : run.history)
        if (crowned.empty() || generation.champion->genome != run.history[crowned.back()].champion->genome)
            crowned.push_back(generation.index);
    const auto scoreAt = [&](int generation) { return run.history[generation].champion->fitness; };
    std::set<int> chosen = {crowned.front(), crowned.back()};
    const auto novelty = [&](int generation) {
        double least = HUGE_VAL;
        for (const int other : chosen)
            least =
                std::min(least, other == generation ? -1 : std::abs(scoreAt(generation) - scoreAt(other)));
        return least;
    };
    while (std::ssize(chosen) < std::min<ptrdiff_t>(most, std::ssize(crowned)))
        chosen.insert(std::ranges::max(crowned, {}, novelty));
    std::vector<int> generations(chosen.begin(), chosen.end());
    if (generations.size() > 1)
        generations.back() = run.history.back().index;
    return generations;
}

std::vector<int> parseGenerations(const std::string& text, const Run& run, const std::string& where)
{
    std::vector<int> chosen;
    const std::vector<double> numbers = parseNumbers(text, ',');
    for (const double number : numbers)
        if (number >= 0 && number < run.history.size() && number == std::floor(number))
            chosen.push_back(static_cast<int>(number));
    if (chosen.empty() || chosen.size() != numbers.size() || chosen.size() > kCrowdSize)
        throw InputError(where, fmt::format("is \"{}\"", text),
                         fmt::format("Give up to {} whole numbers from 0 to {}, with commas between them.",
                                     kCrowdSize, std::ssize(run.history) - 1));
    return chosen;
}

std::vector<Lap> recordStory(const Run& run, std::span<const int> generations, const Progress& progress)
{
    constexpr double kStorySeconds = 28; // Besides a pause after each lap.
    const double seconds = std::max(kLapSeconds, kStorySeconds / generations.size());
    std::vector<Entrant> champions; // The latest first.
    std::vector<Lap> laps;
    for (const int generation : generations) {
        progress.reached(1.0 * laps.size() / generations.size());
        const Entrant leader = enterChampion(run, "the story", generation);
        champions.insert(champions.begin(), leader);
        std::vector<Entrant> crowd = champions;
        for (Entrant& earlier : crowd) // It runs in the leader's world, with its own body.
            earlier.experiment = {earlier.experiment.body, leader.experiment.settings,
                                  leader.experiment.stage, leader.experiment.shownStart};
        if (generation == 0 && run.origin.empty()) {
            Experiment first = leader.experiment;
            first.body = run.experiment.body;
            Round round = first.makeOptimiser()->ask(0);
            if (round.bodies.empty()) {
                std::erase(round.genomes, leader.genome);
                std::ranges::move(evenSample(first, round.genomes, kCrowdSize - 1),
                                  std::back_inserter(crowd));
            }
            for (size_t body = 0; body < round.bodies.size() && crowd.size() < kCrowdSize; ++body) {
                first.body = round.bodies[body];
                crowd.push_back({.experiment = first,
                                 .genome = round.genomes[body * round.genomes.size() / round.bodies.size()]});
            }
        }
        laps.push_back(recordLap(crowd, seconds, progress));
    }
    return laps;
}

} // namespace zoo
