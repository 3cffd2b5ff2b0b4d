#include "core/trial/experiment.h"

#include "core/body/body_file.h"
#include "core/support/input_error.h"
#include "core/support/registry.h"
#include "core/support/text.h"
#include "core/support/units.h"
#include "core/tasks/field/field_task.h"
#include "core/tasks/walk/formula.h"
#include "core/tasks/walk/walk_setup.h"

#include <fmt/format.h>

namespace zoo {

std::unique_ptr<Setup> Experiment::setup() const
{
    using Setups = Registry<Setup, const Experiment&>;
    static const Setups setups{
        Setups::entry<WalkSetup>("walk"),
        Setups::entry<BlockSetup>("block"),
        Setups::entry<RiverSetup>("river"),
    };
    return setups.make(settings.task, *this);
}

void exchangeBodySettings(Settings& settings, const Body* before, const Body& after)
{
    for (const BodySetting& old : before ? before->settings : std::vector<BodySetting>())
        Assignment{old.key, findSetting(old.key, old.where).defaults.at(settings.task), old.where}.applyTo(
            settings);
    for (const auto& [key, text, where] : after.settings)
        Assignment{key, text, where}.applyTo(settings);
}

std::vector<Assignment> Experiment::changes() const
{
    Settings usual(settings.task);
    exchangeBodySettings(usual, nullptr, *body);
    return changesIn(settings, usual);
}

bool suits(const Body& body, const std::string& task)
{
    return (task == "walk") == (taskFor(body) == "walk");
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
    setup()->validate(where);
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

std::string Experiment::title() const
{
    return settings.isRiver() && isShipped(*body) ? "River crosser"
                                                  : body->title; // Which is for its other task.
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
            .block = settings.isBlock(),
            .slope = toRadians(settings.slope),
            .readsTorques = settings.fitness != "forward" &&
                            Formula(settings.fitness, "fitness").uses(&WalkMeasures::energy)};
}

Motif Experiment::motif() const
{
    return {settings.motifTimeConstant, settings.motifSelf, settings.motifNext,
            settings.motifPrevious,     settings.motifBias, settings.motifGain};
}

Start Experiment::standardStart() const
{
    return setup()->validationStarts().front();
}

Start Experiment::freshStart(int seed) const
{
    Random random = randomStream(Stream::Start, seed);
    return setup()->randomStart(random);
}

int Experiment::geneCount() const
{
    return setup()->wiring().geneCount();
}

Wiring Experiment::wiring() const
{
    Wiring named = setup()->wiring();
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
    return one.setup()->makeOptimiser({})->ask(0).front();
}

} // namespace zoo
