#include "core/lab/experiment.h"

#include "core/brain/recurrent_network.h"
#include "core/search/generational_ga.h"
#include "core/support/input_error.h"
#include "core/support/registry.h"
#include "core/support/text.h"
#include "core/tasks/walk_task.h"

#include <fmt/format.h>

namespace zoo {
namespace {

using TaskRegistry = Registry<Task, const std::shared_ptr<const Body>&>;

const TaskRegistry& tasks()
{
    static const TaskRegistry registry{
        TaskRegistry::entry<WalkTask>("walk"),
    };
    return registry;
}

} // namespace

std::string describeScore(double score)
{
    return score == kDivergedScore ? "diverged"
                                   : fmt::format("{:.2f} m", std::abs(score) < 0.005 ? 0 : score);
}

std::vector<std::string> taskNames()
{
    return tasks().names();
}

void Experiment::validate(const std::string& where) const
{
    constexpr double kMostWeights = 1e8; // 400 MB, which each checkpoint writes.
    if (body->motors.empty())
        throw InputError(
            where, fmt::format("the body \"{}\" has no motors, so there is nothing to evolve", body->name),
            "Give a part a joint, such as: joint = { plane = \"sagittal\" }");
    if (const double seconds = settings.steps * settings.step; seconds > kLongestTrial)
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
            .motorGain = settings.motorGain};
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

std::unique_ptr<Task> Experiment::makeTask() const
{
    return tasks().make(settings.task, body);
}

std::unique_ptr<Brain> Experiment::makeBrain(int lanes) const
{
    const RecurrentNetwork::Size size{static_cast<int>(body->sensors.size()), settings.hidden,
                                      static_cast<int>(body->motors.size())};
    return std::make_unique<RecurrentNetwork>(size, lanes);
}

std::unique_ptr<Optimiser> Experiment::makeOptimiser(Population start) const
{
    const GenerationalGa::Options options{geneCount(), settings.population, settings.tournamentSize,
                                          settings.mutations, settings.seed};
    return std::make_unique<GenerationalGa>(options, std::move(start));
}

} // namespace zoo
