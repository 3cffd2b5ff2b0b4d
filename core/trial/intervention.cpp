#include "core/trial/intervention.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/damage.h"

#include <fmt/ranges.h>

#include <set>

namespace zoo {
namespace {

std::vector<int> sensorsNamed(const std::string& name, const Body& body, const std::string& where)
{
    std::vector<int> found;
    std::vector<std::string> known;
    for (int sensor = 0; sensor < std::ssize(body.sensors); ++sensor) {
        known.push_back(body.sensors[sensor].name);
        if (sameName(name, "all") || sameName(name, known.back()))
            found.push_back(sensor);
    }
    if (found.empty() && !sameName(name, "none") && !sameName(name, "all")) {
        known.emplace_back("all");
        throw InputError(where, fmt::format("{} has no sensor \"{}\"", body.name, name),
                         suggestName(name, known));
    }
    return found;
}

} // namespace

std::optional<BodyInjury> Intervention::ofBody() const
{
    return std::visit(
        []<class Kind>(const Kind& done) -> std::optional<BodyInjury> {
            if constexpr (std::is_convertible_v<Kind, BodyInjury>)
                return done;
            return std::nullopt;
        },
        what);
}

std::optional<int> stepOf(const Interventions& interventions, const Intervention::What& what)
{
    std::optional<int> first;
    for (const Intervention& each : interventions)
        if (each.what == what)
            first = std::min(each.fromStep, first.value_or(each.fromStep));
    return first;
}

std::optional<int> stepOfCut(const Interventions& interventions, int sensor)
{
    return stepOf(interventions, Cut{sensor});
}

std::pair<std::string, double> splitTime(const std::string& entry, std::string_view example,
                                         const std::string& where)
{
    const std::vector<std::string> nameAndTime = splitText(entry, '@');
    const std::optional<double> seconds = nameAndTime.size() == 1 ? 0 : parseNumber(nameAndTime[1]);
    if (nameAndTime.size() > 2 || !seconds || *seconds < 0 || *seconds > kLongestTrial)
        throw InputError(where, fmt::format("\"{}\" has no valid time", entry),
                         fmt::format("Give it in seconds, as in {}.", example));
    return {nameAndTime[0], *seconds};
}

std::string spellTime(int step, const Settings& settings)
{
    return step == 0 ? "" : fmt::format("@{:.10g}", step * settings.step);
}

Interventions parseCuts(std::string_view text, const Experiment& experiment, const std::string& where)
{
    std::map<int, int> steps; // By sensor. Of two cuts of one sensor, the earlier counts.
    for (const std::string& entry : splitText(text, ',')) {
        const auto [name, seconds] = splitTime(entry, "T1@2.5", where);
        const int step = static_cast<int>(std::lround(seconds / experiment.settings.step));
        for (const int sensor : sensorsNamed(name, *experiment.body, where))
            steps[sensor] = std::min(steps.try_emplace(sensor, step).first->second, step);
    }
    Interventions cuts;
    for (const auto& [sensor, step] : steps)
        cuts.push_back({Cut{sensor}, step});
    return cuts;
}

Intervention parseShove(std::string_view text, const Experiment& experiment, const std::string& where)
{
    const Body& body = *experiment.body;
    std::vector<double> fields = parseNumbers(text, ',');
    if (fields.size() == 4)
        fields.insert(fields.end(), {1.0 * body.parts[body.trackedPart].link, 0, 0, 0});
    if (fields.size() != 8 || !NumberRange{0, kLongestTrial}.contains(fields[0]) ||
        !NumberRange{0, body.links.size() - 1.0}.contains(fields[4]))
        throw InputError(where, fmt::format("the shove is \"{}\"", text),
                         "Give the time in s and the impulse in N·s, such as 2.5,0,30,0.");
    return {Shove{static_cast<int>(fields[4]), Eigen::Vector3d(&fields[5]), Eigen::Vector3d(&fields[1])},
            static_cast<int>(std::lround(fields[0] / experiment.settings.step))};
}

std::string describeCuts(const Interventions& interventions, const Experiment& experiment)
{
    const std::vector<Sensor>& sensors = experiment.body->sensors;
    std::vector<std::string> entries;
    std::set<std::string> times;
    for (int sensor = 0; sensor < std::ssize(sensors); ++sensor) {
        if (const std::optional<int> step = stepOfCut(interventions, sensor)) {
            const std::string when = spellTime(*step, experiment.settings);
            entries.push_back(sensors[sensor].name + when);
            times.insert(when);
        }
    }
    if (entries.size() == sensors.size() && times.size() == 1)
        return "all" + *times.begin();
    return entries.empty() ? "none" : fmt::to_string(fmt::join(entries, ","));
}

std::string describeInterventions(const Interventions& interventions, const Experiment& experiment)
{
    std::vector<std::string> notes;
    if (std::ranges::any_of(interventions, &Intervention::cut))
        notes.push_back(describeCuts(interventions, experiment) + " cut");
    for (const Intervention& each : interventions)
        if (each.isInjury())
            notes.push_back(describeInjury(each, experiment));
    if (const auto shoves = std::ranges::count_if(interventions, &Intervention::shove); shoves > 0)
        notes.emplace_back(shoves == 1 ? "disturbed by a shove" : "disturbed by shoves");
    return fmt::to_string(fmt::join(notes, ", "));
}

} // namespace zoo
