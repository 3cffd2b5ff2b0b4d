#include "core/lab/experiment.h"

#include "core/brain/hybrid_network.h"
#include "core/brain/recurrent_network.h"
#include "core/lab/leg_symmetry.h"
#include "core/lab/scenario.h"
#include "core/search/generational_ga.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/tasks/block_task.h"
#include "core/tasks/walk_task.h"

#include <fmt/format.h>

namespace zoo {
namespace {

HybridNetwork::Design hybridDesign(const Experiment& experiment)
{
    return {static_cast<int>(experiment.body->sensors.size()),
            static_cast<int>(experiment.body->motors.size()), experiment.motif(), experiment.settings.step};
}

void validateBlockSearch(const Experiment& experiment, const std::string& where)
{
    constexpr int kFewest = TournamentGa::kRivals * TournamentGa::kTournamentsPerRound;
    if (experiment.settings.population < kFewest)
        throw InputError(where,
                         fmt::format("a population of {} is too small for a round of tournaments",
                                     experiment.settings.population),
                         fmt::format("Give at least {}.", kFewest));
    if (experiment.settings.genome == "tied" && !tieLegs(*experiment.body, experiment.wiring()))
        throw InputError(
            where, "a tied genome needs four legs and field sensors that look the same after a quarter turn",
            "Set genome to free.");
}

} // namespace

std::string describeScore(double score)
{
    return score == kDivergedScore ? "diverged"
                                   : fmt::format("{:.2f} m", std::abs(score) < 0.005 ? 0 : score);
}

std::string taskFor(const Body& body)
{
    return body.sensorCount(SensorKind::Field) > 0 ? "block" : "walk";
}

void requireMotors(const Body& body, const std::string& where)
{
    if (body.motors.empty())
        throw InputError(
            where, fmt::format("the body \"{}\" has no motors, so there is nothing to evolve", body.name),
            "Give a part a joint, such as: joint = { plane = \"sagittal\" }");
}

void Experiment::validate(const std::string& where) const
{
    constexpr double kMostWeights = 1e8; // 400 MB, which each checkpoint writes.
    requireMotors(*body, where);
    if (settings.task != taskFor(*body))
        throw InputError(where,
                         fmt::format("the body \"{}\" has {}field sensors, so its task is {}", body->name,
                                     settings.isBlock() ? "no " : "", taskFor(*body)),
                         settings.isBlock() ? "Use the body quadruped, or give this one field sensors."
                                            : "Use the task block, or another body.");
    if (settings.isBlock())
        validateBlockSearch(*this, where);
    if (const double seconds = std::max(settings.steps, settings.replaySteps()) * settings.step;
        seconds > kLongestTrial)
        throw InputError(
            where, fmt::format("a trial would last {:.0f} s, over the limit of one simulated hour", seconds),
            "Lower steps or step.");
    if (1.0 * geneCount() * settings.population > kMostWeights)
        throw InputError(
            where,
            fmt::format("{} genomes of {} weights are over the limit of 100 million weights in all",
                        settings.population, geneCount()),
            "Lower population or hidden.");
}

std::string Experiment::fileStem() const
{
    std::string name = lowerCase(body->name.substr(0, 40));
    std::ranges::replace_if(
        name, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
        '-');
    name.erase(0, name.find_first_not_of('-'));
    return fmt::format("{}-seed-{}", name.empty() ? "body" : name, settings.seed);
}

WorldSettings Experiment::world() const
{
    return {.step = settings.step,
            .gravity = settings.gravity,
            .friction = settings.friction,
            .motorTorque = settings.motorTorque,
            .motorGain = settings.motorGain,
            .block = settings.isBlock()};
}

Motif Experiment::motif() const
{
    return {settings.motifTimeConstant, settings.motifSelf, settings.motifNext,
            settings.motifPrevious,     settings.motifBias, settings.motifGain};
}

Start Experiment::standardStart() const
{
    return settings.isBlock() ? standardBlockStart() : Start();
}

Start Experiment::freshStart(int seed) const
{
    Random random = randomStream(Stream::Start, seed);
    return settings.isBlock() ? randomBlockStart(random, kBlockStartRadius, kBlockStartRadius)
                              : nudged({}, seed);
}

int Experiment::geneCount() const
{
    return makeBrain(1)->geneCount();
}

Wiring Experiment::wiring() const
{
    Wiring named = makeBrain(1)->wiring();
    for (Wiring::Node& node : named.nodes)
        if (node.role == Wiring::Role::Sensor)
            node.name = body->sensors[node.index].name;
    return named;
}

Genome Experiment::randomGenome(int seed) const
{
    Experiment one = *this;
    one.settings.seed = seed;
    one.settings.population = 1;
    return one.makeOptimiser({})->ask(0).front();
}

std::unique_ptr<Task> Experiment::makeTask() const
{
    if (settings.isBlock())
        return std::make_unique<BlockTask>(
            body, settings.count == "moves" ? Odometer::Rule::WholeMoves : Odometer::Rule::CellChanges,
            settings.training == "plain"    ? BlockTask::Training::Plain
            : settings.training == "shaped" ? BlockTask::Training::Shaped
                                            : BlockTask::Training::Steady,
            settings.step);
    return std::make_unique<WalkTask>(body);
}

std::unique_ptr<Brain> Experiment::makeBrain(int lanes) const
{
    if (settings.isBlock())
        return std::make_unique<HybridNetwork>(hybridDesign(*this), lanes);
    const RecurrentNetwork::Size size{static_cast<int>(body->sensors.size()), settings.hidden,
                                      static_cast<int>(body->motors.size())};
    return std::make_unique<RecurrentNetwork>(size, lanes);
}

std::unique_ptr<Optimiser> Experiment::makeOptimiser(Population start) const
{
    if (settings.isBlock()) {
        TournamentGa::Options options{settings.population, settings.seed,
                                      HybridNetwork(hybridDesign(*this), 1).firstDeviations()};
        if (settings.genome == "tied")
            options.ties = tieLegs(*body, wiring()).value_or(std::vector<Tie>());
        return std::make_unique<TournamentGa>(std::move(options), std::move(start));
    }
    const GenerationalGa::Options options{geneCount(), settings.population, settings.tournamentSize,
                                          settings.mutations, settings.seed};
    return std::make_unique<GenerationalGa>(options, std::move(start));
}

} // namespace zoo
