#include "core/trial/scenario.h"

#include "core/support/input_error.h"
#include "core/support/random.h"
#include "core/support/text.h"
#include "core/support/units.h"

#include <fmt/format.h>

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

bool Scenario::outlasts(const Settings& settings) const
{
    const int last = stepsUnder(settings);
    return std::ranges::any_of(cuts, [last](const Cut& cut) { return cut.fromStep >= last; }) ||
           std::ranges::any_of(shoves, [last](const Shove& shove) { return shove.step >= last; });
}

Start nudged(Start start, int seed)
{
    Random random = randomStream(Stream::Start, seed);
    return nudged(std::move(start), random);
}

Start nudged(Start start, Random& random, double scale)
{
    std::uniform_real_distribution<double> spread(-scale, scale);
    start.heading += toRadians(2) * spread(random);
    start.height += 0.005 * std::abs(spread(random));
    start.velocity.x() += 0.05 * spread(random);
    start.velocity.y() += 0.05 * spread(random);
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

std::vector<Cut> parseCuts(std::string_view text, const Experiment& experiment, const std::string& where)
{
    std::vector<Cut> cuts;
    for (const std::string& entry : splitText(text, ',')) {
        const std::vector<std::string> nameAndTime = splitText(entry, '@');
        const std::optional<double> seconds = nameAndTime.size() == 1 ? 0 : parseNumber(nameAndTime[1]);
        if (nameAndTime.size() > 2 || !seconds || *seconds < 0 || *seconds > kLongestTrial)
            throw InputError(where, fmt::format("\"{}\" has no valid time", entry),
                             "Give it in seconds, as in T1@2.5.");
        const int step = static_cast<int>(std::lround(*seconds / experiment.settings.step));
        for (const int sensor : sensorsNamed(nameAndTime[0], *experiment.body, where))
            cuts.push_back({sensor, step});
    }
    // Of two cuts of one sensor, the earlier counts.
    std::ranges::sort(cuts, {}, [](const Cut& cut) { return std::pair(cut.sensor, cut.fromStep); });
    const auto sameSensor = [](const Cut& a, const Cut& b) { return a.sensor == b.sensor; };
    cuts.erase(std::unique(cuts.begin(), cuts.end(), sameSensor), cuts.end());
    return cuts;
}

std::string describeCuts(std::span<const Cut> cuts, const Experiment& experiment)
{
    if (cuts.empty())
        return "none";
    const std::vector<Sensor>& sensors = experiment.body->sensors;
    const auto when = [&](const Cut& cut) {
        return cut.fromStep == 0 ? std::string()
                                 : fmt::format("@{:.10g}", cut.fromStep * experiment.settings.step);
    };
    const auto withTheFirst = [&](const Cut& cut) { return cut.fromStep == cuts[0].fromStep; };
    if (cuts.size() == sensors.size() && std::ranges::all_of(cuts, withTheFirst))
        return "all" + when(cuts[0]);
    std::vector<std::string> entries;
    for (const Cut& cut : cuts)
        entries.push_back(sensors[cut.sensor].name + when(cut));
    return fmt::format("{}", fmt::join(entries, ","));
}

std::string describeDisturbance(const Scenario& scenario, const Experiment& experiment)
{
    std::vector<std::string> notes;
    if (!scenario.cuts.empty())
        notes.push_back(describeCuts(scenario.cuts, experiment) + " cut");
    if (!scenario.shoves.empty())
        notes.emplace_back(scenario.shoves.size() == 1 ? "disturbed by a shove" : "disturbed by shoves");
    return fmt::format("{}", fmt::join(notes, ", "));
}

} // namespace zoo
