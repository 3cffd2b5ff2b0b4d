#include "core/tasks/walk/walk_task.h"

#include "core/brain/recurrent_network.h"
#include "core/search/generational_ga.h"
#include "core/support/input_error.h"
#include "core/tasks/walk/walk_environment.h"
#include "core/trial/scenario.h"

#include <fmt/format.h>

namespace zoo {
namespace {

std::vector<Setting> walkSettings()
{
    constexpr bool kAdvanced = Setting::kAdvanced;
    const auto checkFormula = [](const std::string& text, const std::string& where) {
        const Formula checked(text, where);
    };
    // clang-format off
    return {
        {"population", "300"},
        {"hidden", "3", "Hidden neurons", kOwnWhole, {1, 256}, {},
         "The size of the network's recurrent layer. The paper compares 3 with 5."},
        {"fitness", "forward", "Fitness", &Settings::fitness, {}, {},
         "The score, as a formula of: " + Formula::measureNames() + ".", kAdvanced, 2, checkFormula},
        {"engine"},
        {"tournament_size", "3", "Tournament size", kOwnWhole, {1, 100}, {},
         "Each parent is the fittest of this many kept genomes.", kAdvanced},
        {"mutations", "3", "Mutations", kOwnNumber, {0, 1000}, {},
         "How many of a mutant's genes are replaced, on average.", kAdvanced},
        {"gravity"},
        {"slope", "0", "Slope", &Settings::slope, {-60, 60, "degrees"}, {},
         "Uphill, going forward.", kAdvanced, 2},
        {"start_noise", "0", "Start noise", kOwnNumber, {0, 90}, {},
         "Each unit varies the start by up to 2° of heading, 5 mm of height and 5 cm/s.", kAdvanced, 2},
        {"sensor_noise", "0", "Sensor noise", &Settings::sensorNoise, {0, 10}, {},
         "The standard deviation added to each signal, which runs from −1 to 1, in each step.", kAdvanced, 2},
        {"trials", "1", "Trials per genome", &Settings::trials, {1, 100}, {},
         "With noise, a genome's score is the mean of this many.", kAdvanced, 2},
    };
    // clang-format on
}

class WalkTask final : public Task {
public:
    WalkTask()
        : Task({.name = "walk",
                .activity = "walk",
                .settings = walkSettings(),
                .presets = {{"paper", {}}, {"quick", {{"population", "100"}, {"generations", "50"}}}}})
    {
    }

    bool suits(const Body& body) const override { return body.sensorCount(SensorKind::Field) == 0; }

    void validate(const Experiment& experiment, const std::string& where) const override
    {
        if (const Body& body = *experiment.body; !suits(body))
            throw InputError(
                where, fmt::format("the body \"{}\" has field sensors, and walking has no field", body.name),
                "Use another task, or another body.");
        if (const Settings& settings = experiment.settings; settings.trials > 1 && !hasRandomTrials(settings))
            throw InputError(
                where,
                fmt::format("trials is {}, but with no noise they would all be the same", settings.trials),
                "Set start_noise or sensor_noise too.");
    }

    void furnish(WorldSettings& world, const Experiment& experiment) const override
    {
        world.readsTorques = Formula(experiment.settings.fitness, "fitness").uses(&WalkMeasures::energy);
    }

    std::unique_ptr<Environment> makeEnvironment(const Experiment& experiment) const override
    {
        return std::make_unique<WalkEnvironment>(experiment.body, experiment.settings.fitness,
                                                 experiment.settings.step);
    }

    std::unique_ptr<Brain> makeBrain(const Experiment& experiment, int lanes) const override
    {
        const RecurrentNetwork::Size size{static_cast<int>(experiment.body->sensors.size()),
                                          experiment.settings.whole("hidden"),
                                          static_cast<int>(experiment.body->motors.size())};
        return std::make_unique<RecurrentNetwork>(size, lanes);
    }

    std::string describeBrain(const Settings& settings) const override
    {
        return settings.own.at("hidden") + " hidden neurons";
    }

    std::unique_ptr<Optimiser> makeGa(const Experiment& experiment, Population start,
                                      bool blind) const override
    {
        const Settings& settings = experiment.settings;
        const GenerationalGa::Options options{
            experiment.geneCount(),       settings.population, settings.whole("tournament_size"),
            settings.number("mutations"), settings.seed,       blind,
            hasRandomTrials(settings)};
        return std::make_unique<GenerationalGa>(options, std::move(start));
    }

    bool hasRandomTrials(const Settings& settings) const override
    {
        return settings.number("start_noise") > 0 || settings.sensorNoise > 0;
    }

    Start randomStart(const Experiment& experiment, Random& random) const override
    {
        if (!hasRandomTrials(experiment.settings))
            return nudged({}, random);
        Start start = nudged({}, random, experiment.settings.number("start_noise"));
        start.noiseSeed = std::uniform_int_distribution<int>()(random);
        return start;
    }

    std::vector<Start> validationStarts(const Experiment& experiment) const override
    {
        constexpr int kFewest = 4;
        if (!hasRandomTrials(experiment.settings))
            return {Start()};
        return experiment.fixedStarts(std::max(kFewest, experiment.settings.trials));
    }

    ScoreScale scale(const Settings& settings) const override
    {
        return settings.fitness == "forward" ? ScoreScale{"m", "distance (m)"} : ScoreScale();
    }
};

} // namespace

std::unique_ptr<Task> makeWalkTask()
{
    return std::make_unique<WalkTask>();
}

} // namespace zoo
