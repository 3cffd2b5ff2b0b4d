#include "core/trial/scenario.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/support/units.h"
#include "core/trial/catalogue.h"

#include <fmt/format.h>

namespace zoo {
namespace {

Start parsePlace(const Assignment& option, const AnyValue& layout)
{
    constexpr double kFurthest = 1000; // m or degrees. Recordings hold floats, which blur beyond it.
    const std::vector<double> fields = parseNumbers(option.text, ',');
    if (fields.size() < 2 || fields.size() > 3 ||
        std::ranges::any_of(fields, [](double field) { return std::abs(field) > kFurthest; }))
        throw InputError(
            option.where, fmt::format("the start is \"{}\"", option.text),
            "Give X,Y or X,Y,HEADING in metres and degrees, each within ±1000, such as 0,1.5,90.");
    return {.x = fields[0],
            .y = fields[1],
            .heading = fields.size() == 3 ? toRadians(fields[2]) : 0,
            .layout = layout};
}

[[noreturn]] void refuseOption(const Assignment& option, const Experiment& experiment)
{
    throw InputError(option.where,
                     fmt::format("{} does not apply to the {} task", option.key, experiment.settings.task),
                     "Leave it out.");
}

Start parseStart(const TrialRequest& request, Experiment experiment)
{
    if (request.stage && experiment.curriculum().stages.empty())
        refuseOption(*request.stage, experiment);
    if (request.stage)
        experiment.stage = experiment.curriculum().stageNamed(request.stage->text, request.stage->where);

    Start start = request.seed ? experiment.freshStart(*request.seed) : experiment.standardStart();
    if (request.puzzle) {
        if (request.stage)
            throw InputError(request.stage->where, "a puzzle has no stage", "Give a stage or a puzzle.");
        const std::optional<Puzzle> puzzle = experiment.task().readPuzzle(request.puzzle->text);
        if (!puzzle)
            refuseOption(*request.puzzle, experiment);
        start = puzzle->start;
    }
    if (request.place)
        start = parsePlace(*request.place, start.layout);
    if (request.seed && (request.place || request.puzzle))
        start = nudged(start, *request.seed);
    for (const Assignment& option : request.startOptions) {
        if (std::ranges::count(experiment.task().traits.startOptions, option.key, &StartOption::key) == 0)
            refuseOption(option, experiment);
        experiment.task().arrange(start, option, request.stage.has_value());
    }
    return start;
}

} // namespace

Interventions Scenario::allInterventions(const Experiment& experiment) const
{
    Interventions all = interventions;
    std::ranges::copy(DamagePlan(experiment).draw(start), std::back_inserter(all));
    return all;
}

Scenario TrialRequest::resolve(const Experiment& experiment, const std::string& where) const
{
    const Settings& settings = experiment.settings;
    Scenario scenario{.start = parseStart(*this, experiment)};
    if (cuts)
        scenario.interventions = parseCuts(cuts->text, experiment, cuts->where);
    if (damage)
        std::ranges::copy(parseDamage(damage->text, experiment, damage->where),
                          std::back_inserter(scenario.interventions));
    for (const Assignment& shove : shoves)
        scenario.interventions.push_back(parseShove(shove.text, experiment, shove.where));
    if (seconds)
        scenario.steps = stepsIn(*seconds, settings, where);
    for (const Intervention& each : scenario.interventions)
        if (const int steps = scenario.stepsUnder(settings); each.fromStep >= steps)
            throw InputError(where,
                             fmt::format("{} comes after the trial's end at {:g} s",
                                         each.isInjury() ? "an injury" : "a cut or shove",
                                         steps * settings.step),
                             "Give an earlier time, or more seconds.");
    return scenario;
}

std::vector<StartOption> allStartOptions()
{
    std::vector<StartOption> all;
    for (const std::unique_ptr<Task>& task : catalogue().tasks())
        std::ranges::copy(task->traits.startOptions, std::back_inserter(all));
    return all;
}

Start nudged(Start start, int seed)
{
    Random random = randomStream(Stream::Start, seed);
    return nudged(std::move(start), random);
}

Start nudged(Start start, Random& random, double scale)
{
    const auto spread = [&] { return randomReal(random, -scale, scale); };
    start.heading += toRadians(2) * spread();
    start.height += 0.005 * std::abs(spread());
    start.velocity.x() += 0.05 * spread();
    start.velocity.y() += 0.05 * spread();
    return start;
}

int stepsIn(double seconds, const Settings& settings, const std::string& where)
{
    const NumberRange allowed{settings.step, std::min(kLongestTrial, kMostSteps * settings.step), "s"};
    if (!allowed.contains(seconds))
        throw InputError(where, fmt::format("a trial cannot last {} s", seconds),
                         fmt::format("Give a time {}; the limit is one simulated hour.", allowed.describe()));
    return static_cast<int>(std::lround(seconds / settings.step));
}

} // namespace zoo
