#include "core/tasks/walk/walk_task.h"

#include "core/brain/recurrent_network.h"
#include "core/physics/engines.h"
#include "core/search/generational_ga.h"
#include "core/support/input_error.h"
#include "core/support/units.h"
#include "core/tasks/walk/ground_settings.h"
#include "core/tasks/walk/walk_environment.h"
#include "core/trial/recording.h"

#include <fmt/format.h>

namespace zoo {
namespace {

std::vector<Setting> walkSettings()
{
    constexpr bool kAdvanced = Setting::kAdvanced;
    const auto checkFormula = [](const std::string& text, const std::string& where) {
        const Formula checked(text, where);
    };
    const std::vector<std::pair<std::string, std::string>> goals = {
        {"fastest", "forward"},
        {"thriftiest", "forward / (1 + energy / weight)"},
        {"smoothest", "forward / (1 + jolt^2 / 10)"},
        {"straightest", "forward - 3 * abs(sideways) - abs(turn) / 15"},
        {"turn on the spot", "turn / 90 - distance"}};
    // clang-format off
    std::vector<Setting> settings = {
        {"generations", "200"},
        {.key = "population", .usual = "96", .coarse = "300"},
        {"hidden", "3", "Hidden neurons", kOwnWhole, {1, 256}, {},
         "The size of the network's recurrent layer. The paper compares 3 with 5."},
        {"fitness", "forward", "Fitness", &Settings::fitness, {}, {},
         "The score, as a formula of: " + Formula::measureNames() + ".", kAdvanced, 2, {}, checkFormula, goals},
        {"search", "cma-es"},
        {"engine"},
        {"tournament_size", "3", "Tournament size", kOwnWhole, {1, 100}, {},
         "Each parent is the fittest of this many kept genomes.", kAdvanced},
        {"mutations", "3", "Mutations", kOwnNumber, {0, 1000}, {},
         "How many of a mutant's genes are replaced, on average.", kAdvanced},
        {"rough_generations", "150"},
        {"motor_gain"},
        {"gravity"},
        {"terrain", "flat", "Ground", kOwnText, {}, {"flat", "rough", "steps", "slope"},
         "Rough ground has hills and hollows, and steps go up and down across the way. Each trial has a new patch. A slope goes uphill.", !kAdvanced, 5},
        {"terrain_height", "0.15", "Ground's height", kOwnNumber, {0.001, 10, "m"}, {},
         "From the lowest ground to the highest. A slope climbs this much in each metre.", kAdvanced, 5},
        {"terrain_width", "0.5", "Ground's width", kOwnNumber, {0.02, 100, "m"}, {},
         "From a crest of rough ground to the next hollow, or of a step's tread.", kAdvanced, 5},
        {"slope", "0", "Slope", &Settings::slope, {-60, 60, "degrees"}, {},
         "Uphill, going forward.", kAdvanced, 2},
        {"damage", "none", "Damage", &Settings::damage, {}, {"none", "random", "jam:random", "limp:random", "lose:random", "lesion:random"},
         "Injuries in every trial, such as jam:M1,limp:M2@3. With random in place of a name, each trial draws its own.", kAdvanced, 5, {}, DamagePlan::check},
        {"start_noise", "1", "Start noise", kOwnNumber, {0, 90}, {},
         "Each unit varies the start by up to 2° of heading, 5 mm of height and 5 cm/s.", kAdvanced, 2, "0"},
        {"sensor_noise", "0.1", "Sensor noise", &Settings::sensorNoise, {0, 10}, {},
         "The standard deviation added to each signal, which runs from −1 to 1, in each step.", kAdvanced, 2, "0"},
        {"trials", "1", "Trials per genome", &Settings::trials, {1, 100}, {},
         "With noise, a genome's score is the mean of this many.", kAdvanced, 2},
        {"heading", "any", "Heading", kOwnText, {}, {"any", "fixed"},
         "Which way the creature faces in the search's trials. ODE's friction is greater along diagonals, and gaits learn that. On a slope it faces uphill.", kAdvanced, 3, "fixed"},
        {"falls", "end", "Falls", kOwnText, {}, {"end", "allow"},
         "Whether a trial ends when a legged body falls, or when limbs pass through each other.", kAdvanced, 3, "allow"},
        {"shaping", "on", "Shaping", kOwnText, {}, {"on", "off"},
         "Whether search counts only how far the hindmost part has come, and halves the score of a fall. No champion's score does.", kAdvanced, 3, "off"},
        {"turn_by", "twist", "Turn by", kOwnText, {}, {"twist", "nose"},
         "How the measure turn is taken. A body that points up can earn turns of its nose by wobbling.", kAdvanced, 3, "nose"},
    };
    // clang-format on
    declareIdle(settings, {"tournament_size", "mutations"}, [](const Experiment& each) {
        return each.settings.search != "evolution" ? "only the search evolution uses it" : nullptr;
    });
    declareIdle(
        settings, {"motor_gain"}, [](const Experiment& each) { // It sets the rate of the first guesses too.
            return each.body->pd && each.settings.search != "cma-es" ? "the body has PD motors" : nullptr;
        });
    declareIdle(settings, {"heading"}, [](const Experiment& each) {
        return slopeOf(each.settings) != 0 ? "on a slope the creature faces uphill" : nullptr;
    });
    declareIdle(settings, {"terrain_height"}, [](const Experiment& each) {
        const std::string& terrain = each.settings.own.at("terrain");
        return terrain == "flat"                                ? "the terrain is flat"
               : terrain == "slope" && each.settings.slope != 0 ? "the setting slope gives the angle"
                                                                : nullptr;
    });
    declareIdle(settings, {"terrain_width"}, [](const Experiment& each) {
        return reliefKindOf(each.settings) == Relief::Kind::Level ? "only rough ground and steps have a width"
                                                                  : nullptr;
    });
    declareIdle(settings, {"shaping"}, [](const Experiment& each) {
        return each.settings.own.at("falls") == "allow" &&
                       !Formula(each.settings.fitness, "fitness").uses(&WalkMeasures::forward)
                   ? "falls are allowed, and the formula does not use forward"
                   : nullptr;
    });
    declareIdle(settings, {"turn_by"}, [](const Experiment& each) {
        return Formula(each.settings.fitness, "fitness").uses(&WalkMeasures::turn)
                   ? nullptr
                   : "the formula does not use turn";
    });
    return settings;
}

std::vector<MeasureInfo> walkMeasureInfos()
{
    std::vector<MeasureInfo> infos;
    infos.reserve(kWalkMeasures.size());
    for (const NamedWalkMeasure& measure : kWalkMeasures)
        infos.push_back({measure.name, measure.label});
    return infos;
}

bool facesAnyWay(const Settings& settings)
{
    return settings.own.at("heading") == "any" && slopeOf(settings) == 0;
}

Start randomWalkStart(Random& random, double nudge, bool anyHeading)
{
    Start start = nudged({}, random, nudge);
    start.noiseSeed = randomWhole(random, 0, std::numeric_limits<int>::max());
    if (anyHeading)
        start.heading = randomReal(random, -std::numbers::pi, std::numbers::pi);
    return start;
}

RecurrentNetwork::Size brainSize(const Experiment& experiment)
{
    return {static_cast<int>(experiment.body->sensors.size()), experiment.settings.whole("hidden"),
            static_cast<int>(experiment.body->motors.size())};
}

class WalkTask final : public Task {
public:
    WalkTask()
        : Task({.name = "walk",
                .activity = "walk",
                .settings = walkSettings(),
                .presets = {{"paper",
                             {{"search", "evolution"},
                              {"population", "300"},
                              {"generations", "200"},
                              {"rough_generations", "0"},
                              {"start_noise", "0"},
                              {"sensor_noise", "0"},
                              {"heading", "fixed"},
                              {"falls", "allow"},
                              {"shaping", "off"}}},
                            {"quick", {{"population", "100"}, {"generations", "50"}}}},
                .trialKeys = {"fitness", "terrain", "terrain_height", "terrain_width", "slope", "damage",
                              "start_noise", "sensor_noise", "falls", "turn_by"},
                .measures = walkMeasureInfos()})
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
        validateGround(experiment, where);
    }

    void furnish(WorldSettings& world, const Experiment& experiment) const override
    {
        world.slope = slopeOf(experiment.settings);
        world.relief = reliefOf(experiment);
        world.readsTorques = Formula(experiment.settings.fitness, "fitness").uses(&WalkMeasures::energy) ||
                             WalkDescriptors(experiment).uses(&WalkMeasures::energy);
        world.watchesTangles = experiment.settings.own.at("falls") == "end";
    }

    std::unique_ptr<Environment> makeEnvironment(const Experiment& experiment) const override
    {
        return std::make_unique<WalkEnvironment>(experiment);
    }

    std::unique_ptr<Brain> makeBrain(const Experiment& experiment, int lanes) const override
    {
        return std::make_unique<RecurrentNetwork>(brainSize(experiment), lanes);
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

    /// Most random networks settle into a pose, so each family begins as an oscillator, at one to five times
    /// the rate at which the servos follow. Weights that could stop its rhythm begin small.
    std::vector<GenomeShape> firstGuesses(const Experiment& experiment) const override
    {
        const RecurrentNetwork::Size size = brainSize(experiment);
        const Settings& settings = experiment.settings;
        std::vector<GenomeShape> guesses;
        for (const double rate : {2.5, 1.25, 4.0, 2.0, 3.2, 1.6, 5.0, 1.0}) {
            const float turn = std::clamp<float>(rate * settings.motorGain * settings.step, 0.01, 0.6);
            const RecurrentNetwork::Weights deviations{.hiddenBias = 0.2F * turn,
                                                       .sensor = 0.2F * turn,
                                                       .recurrent = 0.15F * turn,
                                                       .motorBias = 1,
                                                       .motor = 3};
            guesses.push_back({.deviations = RecurrentNetwork::genomeOf(size, deviations),
                               .centre = RecurrentNetwork::oscillator(size, turn, 1 + 1.5 * turn)});
        }
        return guesses;
    }

    bool hasRandomTrials(const Settings& settings) const override
    {
        return settings.number("start_noise") > 0 || settings.sensorNoise > 0 || facesAnyWay(settings) ||
               DamagePlan::isRandom(settings.damage) || reliefKindOf(settings) != Relief::Kind::Level;
    }

    Start randomStart(const Experiment& experiment, Random& random) const override
    {
        return randomWalkStart(random, experiment.settings.number("start_noise"),
                               facesAnyWay(experiment.settings));
    }

    std::vector<Start> validationStarts(const Experiment& experiment) const override
    {
        const Settings& settings = experiment.settings;
        if (!hasRandomTrials(settings))
            return {Start()};
        return experiment.fixedStarts(std::max(settings.testTrials > 0 ? 16 : 4, settings.trials));
    }

    Start plainStart(const Experiment& experiment) const override
    {
        return experiment.settings.testTrials > 0 ? Start() : Task::plainStart(experiment);
    }

    Start testStart(const Experiment& experiment, Random& random) const override
    {
        return randomWalkStart(random, std::max(1.0, experiment.settings.number("start_noise")),
                               slopeOf(experiment.settings) == 0);
    }

    Start showStart(const Experiment& experiment, Random& random) const override
    {
        return randomWalkStart(random, std::max(1.0, experiment.settings.number("start_noise")), false);
    }

    std::vector<Descriptor> descriptors(const Experiment& experiment) const override
    {
        return WalkDescriptors(experiment).axes();
    }

    Judging judging(const Settings& settings) const override
    {
        return hasRandomTrials(settings) && settings.testTrials > 0
                   ? Judging{.finalists = 2, .interval = 10, .byTrainingScore = true}
                   : Judging();
    }

    /// Along the way that the formula asks for. A turn counts by the arc that the body's edge sweeps.
    ScoreScale scoreMotion(Experiment& experiment) const override
    {
        std::string& text = experiment.settings.fitness;
        const Formula formula(text, "fitness");
        const double radius = experiment.body->bounds().sizes().head<2>().maxCoeff() / 2;
        text = formula.uses(&WalkMeasures::forward) ? "abs(forward)"
               : formula.uses(&WalkMeasures::turn)
                   ? fmt::format("max(distance, abs(turn) * {})", toRadians(radius))
                   : "distance";
        experiment.settings.set("turn_by", "twist");
        return {"m", text.starts_with("max") ? "arc of its turn (m)" : "distance (m)"};
    }

    bool keepMeasure(Experiment& experiment, const std::string& name) const override
    {
        experiment.settings.fitness = fmt::format("({}) + 0 * {}", experiment.settings.fitness, name);
        return true;
    }

    /// The trial is run again, since an environment keeps only the sums that its formula needs.
    Measures measure(const Recording& trial) const override
    {
        Experiment watched = trial.experiment();
        watched.settings.fitness = fmt::format("sum({})", Formula::measureNames());
        const std::unique_ptr<Physics> physics = makePhysics(kReferenceEngine, watched.body, watched.world());
        TrialRunner runner(watched, *physics);
        const Trial again{trial.genome(), trial.scenario().start, trial.scenario().interventions};
        WalkMeasures last;
        runner.run({&again, 1}, trial.plannedSteps(), [&](int /*step*/) {
            last = dynamic_cast<const WalkEnvironment&>(runner.environment()).measure(*physics, 0);
            return true;
        });
        Measures measures;
        for (const NamedWalkMeasure& each : kWalkMeasures)
            measures[each.name] = last.*each.member;
        return measures;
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
