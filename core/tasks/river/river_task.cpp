#include "core/tasks/river/river_task.h"

#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/tasks/field/field_task.h"
#include "core/tasks/river/puzzle.h"
#include "core/tasks/river/river_environment.h"
#include "core/tasks/river/stages.h"
#include "core/trial/recording.h"

#include <fmt/ranges.h>

namespace zoo {
namespace {

TaskTraits riverTraits()
{
    // clang-format off
    std::vector<Setting> settings = {
        {"tournaments", "15360"},
        {"genome"},
        {"last_stage", "wide-river", "Last stage", kOwnText, {}, stageNames(),
         "The population is promoted no further. The paper stopped at hazards, before the deliberative stages.", Setting::kAdvanced},
        {"first_stage", "food", "First stage", kOwnText, {}, stageNames(),
         "Where the population begins. A later one suits a population from another run.", Setting::kAdvanced},
        {"promotion", "0.6", "Promotion", kOwnNumber, {0, 1}, {},
         "The share of a generation's trials that must be solved to pass a stage.", Setting::kAdvanced},
        {"steps", "12000"},
        {.key = "validation_trials", .usual = "16", .coarse = "4"},
    };
    // clang-format on
    declareIdle(settings, {"promotion"}, [](const Experiment& each) {
        return each.curriculum().first == each.curriculum().last ? "the first stage is the last" : nullptr;
    });
    return {.name = "river",
            .activity = "cross the river",
            .title = "River crosser",
            .example = "river-crosser",
            .settings = settings,
            .presets = {{"paper", {{"tournaments", "250000"}, {"last_stage", "hazards"}}}},
            .startOptions = {{"map"}},
            .measures = {{"solved", "share that solve their world", MeasureInfo::Range::Flag}}};
}

class RiverTask final : public FieldTask {
public:
    /// Its trials differ in length, so a round needs many of them to keep every lane busy.
    RiverTask() : FieldTask(riverTraits(), 32) {}

    void validate(const Experiment& experiment, const std::string& where) const override
    {
        FieldTask::validate(experiment, where);
        if (const Curriculum course = experiment.curriculum(); course.first > course.last)
            throw InputError(where,
                             fmt::format("first_stage {} comes after last_stage {}",
                                         course.stages[course.first], course.stages[course.last]),
                             fmt::format("The stages' order is: {}.", fmt::join(course.stages, ", ")));
    }

    std::unique_ptr<Environment> makeEnvironment(const Experiment& experiment) const override
    {
        const Settings& settings = experiment.settings;
        return std::make_unique<RiverEnvironment>(experiment.body, trainingOf(settings), settings.step,
                                                  settings.steps * settings.step);
    }

    Wiring wiring(const Experiment& experiment) const override
    {
        Wiring all = FieldTask::wiring(experiment);
        DecisionNetwork::addTo(all);
        return all;
    }

    double generationCost(const Settings& settings) const override
    {
        return 0.2 * FieldTask::generationCost(settings); // Most crossings end early.
    }

    Curriculum curriculum(const Settings& settings) const override
    {
        Curriculum course{.stages = stageNames(),
                          .promotion = settings.number("promotion"),
                          .pointsPerStage = kPointsPerStage};
        course.first = course.stageNamed(settings.own.at("first_stage"), {});
        course.last = course.stageNamed(settings.own.at("last_stage"), {});
        return course;
    }

    Start randomStart(const Experiment& experiment, Random& random) const override
    {
        return randomRiverStart(static_cast<Stage>(experiment.stage), random);
    }

    std::vector<Start> validationStarts(const Experiment& experiment) const override
    {
        return experiment.fixedStarts(experiment.settings.whole("validation_trials"));
    }

    void arrange(Start& start, const Assignment& option, bool staged) const override
    {
        RiverMap map = readMap(option.text, option.where);
        map.painted = !staged;
        map.stage = mapOf(start).stage;
        start.layout = AnyValue(map);
    }

    std::vector<std::string> spellOptions(const Start& start) const override
    {
        const RiverMap map = mapOf(start);
        std::vector<std::string> lines = {"map = " + spellMap(map)};
        if (!map.painted)
            lines.insert(lines.begin(), "stage = " + quotedToml(rulesOf(map.stage).name));
        return lines;
    }

    std::optional<Puzzle> readPuzzle(const std::string& file) const override
    {
        const Start start = parsePuzzle(readTextFile(file), file);
        const auto food = static_cast<int>(std::ranges::count(mapOf(start).cells, Cell::Food));
        return Puzzle{traits.name,
                      start,
                      {{{"food", food}},
                       food > 0 ? "a valid puzzle." : "a puzzle with no food (f), so it cannot be solved."}};
    }

    ScoreScale scale(const Settings& /*settings*/) const override { return {.decimals = 1}; }

    Report report(const Recording& trial) const override
    {
        const RiverMap map = mapOf(trial.scenario().start);
        const std::string stage(map.painted ? "puzzle" : rulesOf(map.stage).name);
        const std::string fate(fateName(crossingOf(trial, trial.frameCount() - 1)->fate()));
        return {{{"stage", stage}, {"solved", fate == kSolved}, {"fate", fate}},
                fmt::format("In this {} world: {}.", stage, fate)};
    }
};

} // namespace

std::unique_ptr<Task> makeRiverTask()
{
    return std::make_unique<RiverTask>();
}

std::shared_ptr<const Crossing> crossingOf(const Recording& trial, int frame)
{
    return std::dynamic_pointer_cast<const Crossing>(trial.snapshot(frame));
}

} // namespace zoo
