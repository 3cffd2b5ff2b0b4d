#include "core/trial/settings.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/catalogue.h"

#include <fmt/format.h>

namespace zoo {
namespace {

int stepsNearest(double seconds, double step)
{
    return std::max(1, static_cast<int>(std::lround(seconds / step)));
}

std::vector<Assignment> differences(const Settings& settings, const Settings& usual)
{
    std::vector<Assignment> changes;
    for (const Setting& setting : settingsOf(settings.task))
        if (!setting.isDerived() && setting.textIn(settings) != setting.textIn(usual))
            changes.push_back({setting.key, setting.textIn(settings)});
    return changes;
}

void applyPreset(Settings& settings, const Assignment& preset)
{
    auto presets = settings.definition().traits.presets;
    for (const Setting& setting : settingsOf(settings.task))
        if (!setting.coarse.empty())
            presets["coarse"].push_back({setting.key, setting.coarse});
    const auto found = presets.find(lowerCase(preset.text));
    if (found == presets.end())
        throw InputError(preset.where, fmt::format("there is no preset \"{}\"", preset.text),
                         suggestName(preset.text, keysOf(presets)));
    for (const Assignment& assignment : found->second)
        assignment.applyTo(settings);
}

} // namespace

Settings::Settings() : Settings(catalogue().tasks().front()->traits.name) {}

Settings::Settings(const std::string& forTask)
{
    for (const Setting& setting : settingsOf(forTask))
        if (!setting.isDerived())
            setting.assign(*this, setting.usual, "default");
}

Settings Settings::coarse(const std::string& forTask)
{
    Settings settings(forTask);
    applyPreset(settings, {"preset", "coarse"});
    return settings;
}

double Settings::number(const std::string& ownKey) const
{
    return parseNumber(own.at(ownKey)).value();
}

void Settings::set(const std::string& key, const std::string& text, const std::string& where)
{
    const Setting& setting = findSetting(key, where);
    const bool inGenerations = setting.key == "generations"; // Which any search can be counted in.
    if (!setting.appliesTo(task) && !inGenerations)
        throw InputError(where, fmt::format("{} does not apply to the {} task", setting.key, task),
                         "Leave it out.");
    const double stepBefore = step;
    setting.assign(*this, text, where);
    if (inGenerations)
        setLastGeneration(budget);
    for (int* count : {&steps, &validationSteps})
        if (step != stepBefore && *count > 0)
            *count = stepsNearest(*count * stepBefore, step);
}

const Task& Settings::definition() const
{
    return catalogue().task(task);
}

std::string_view Settings::scoreUnit() const
{
    return definition().scale(*this).unit;
}

std::string_view Settings::scoreLabel() const
{
    return definition().scale(*this).label;
}

std::string Settings::describeScore(double score) const
{
    return definition().scale(*this).describe(score);
}

std::string Settings::describeTypical(double score) const
{
    return (testTrials > 0 && score != kDivergedScore ? "typically " : "") + describeScore(score);
}

std::string_view Settings::searchUnit() const
{
    return definition().traits.searchUnit;
}

int Settings::unitsPerGeneration() const
{
    return definition().traits.unitsPerGeneration;
}

std::string Settings::describeGeneration(int generation) const
{
    return fmt::format("{} {}", searchUnit(), generation * unitsPerGeneration());
}

bool Setting::appliesTo(const std::string& task) const
{
    return std::ranges::count(settingsOf(task), key, &Setting::key) > 0;
}

bool Setting::changesAReplay() const
{
    constexpr std::array kPhysics = {"seconds",    "steps",        "step",       "substeps", "contact_margin",
                                     "touch_skin", "motor_torque", "motor_gain", "friction", "gravity"};
    return std::ranges::count(kPhysics, key) > 0 ||
           std::ranges::any_of(catalogue().tasks(), [&](const auto& task) {
               return std::ranges::count(task->traits.trialKeys, key) > 0;
           });
}

std::string Setting::shorthandOf(const std::string& text) const
{
    for (const auto& [shorthand, meaning] : shorthands)
        if (meaning == text)
            return shorthand;
    return {};
}

std::string Setting::textIn(const Settings& settings) const
{
    if (!appliesTo(settings.task))
        return usual;
    if (isDerived())
        return fmt::format("{:.10g}", settings.steps * settings.step);
    return std::visit(
        [&](auto field) { return field ? fmt::to_string(settings.*field) : settings.own.at(key); }, member);
}

void Setting::assign(Settings& settings, const std::string& text, const std::string& where) const
{
    const auto store = [&]<class Value>(Value Settings::* field, const Value& value) {
        if (field)
            settings.*field = value;
        else
            settings.own[key] = fmt::to_string(value);
    };
    if (const auto* name = std::get_if<std::string Settings::*>(&member)) {
        for (const auto& [shorthand, meaning] : shorthands)
            if (sameName(shorthand, splitText(text, '\0').front()))
                return store(*name, meaning);
        if (check && text != usual)
            check(text, where);
        if (!check && std::ranges::count(choices, lowerCase(text)) == 0)
            throw InputError(where, fmt::format("{} is \"{}\", which is unknown", key, text),
                             suggestName(text, choices));
        return store(*name, splitText(lowerCase(text), '\0').front()); // Without blanks round it.
    }
    const auto* whole = std::get_if<int Settings::*>(&member);
    const std::optional<double> value = parseNumber(text);
    if (!value || !range.contains(*value) || (whole && *value != std::floor(*value)))
        throw InputError(where, fmt::format("{} is {}", key, text.empty() ? "empty" : text),
                         fmt::format("Give a {}number {}{}.", whole ? "whole " : "", range.describe(),
                                     !text.contains(',') ? "" : ", with no comma"));
    if (isDerived())
        settings.steps = stepsNearest(*value, settings.step);
    else if (whole)
        store(*whole, static_cast<int>(*value));
    else
        store(std::get<double Settings::*>(member), *value);
}

void declareIdle(std::vector<Setting>& settings, const std::vector<std::string>& keys, Setting::WhyIdle why)
{
    for (const std::string& key : keys)
        std::ranges::find(settings, key, &Setting::key)->whyIdle = why;
}

void refuseRivals(const std::vector<Assignment>& assignments)
{
    std::map<int, std::string> givers; // By what they give: the search's length, or a trial's.
    for (const Assignment& assignment : assignments) {
        const auto& all = settingDeclarations();
        const auto setting = std::ranges::find(all, lowerCase(assignment.key), &Setting::key);
        if (setting == all.end())
            continue;
        const bool ofSearch = setting->member == decltype(Setting::member)(&Settings::budget);
        if (!ofSearch && setting->key != "steps" && !setting->isDerived())
            continue;
        if (const std::string& first = givers.try_emplace(ofSearch, setting->key).first->second;
            first != setting->key)
            throw InputError(assignment.where,
                             fmt::format("{} and {} give the same length in two ways", first, setting->key),
                             "Leave one out.");
    }
}

const std::vector<Setting>& settingDeclarations()
{
    return catalogue().settingsOf({});
}

const std::vector<Setting>& settingsOf(const std::string& task)
{
    return catalogue().settingsOf(task);
}

const Setting& findSetting(const std::string& key, const std::string& where)
{
    std::vector<std::string> keys;
    for (const Setting& setting : settingDeclarations()) {
        if (sameName(setting.key, key))
            return setting;
        keys.push_back(setting.key);
    }
    throw InputError(where, fmt::format("{} is not a setting", key), suggestName(key, keys));
}

std::vector<Assignment> changesIn(const Settings& settings, Settings usual)
{
    const double step = usual.step;
    usual.set("step", fmt::to_string(settings.step));
    usual.step = step;
    return differences(settings, usual);
}

std::string describeChanges(const Settings& settings)
{
    std::string line = settings.task;
    for (const Assignment& change : differences(settings, Settings::coarse(settings.task)))
        line += fmt::format(" {}={}", change.key, change.text);
    return line;
}

void applyAssignments(Settings& settings, std::vector<Assignment> assignments, Defaults defaults)
{
    const auto isStep = [](const Assignment& each) { return sameName(each.key, "step"); };
    std::stable_partition(assignments.begin(), assignments.end(), isStep);
    for (const Assignment& assignment : assignments)
        if (defaults == Defaults::Coarse && isStep(assignment))
            findSetting("step", {}).assign(settings, assignment.text, assignment.where);
        else
            assignment.applyTo(settings);
}

Settings resolveSettings(std::vector<Assignment> assignments, const std::string& task, Defaults defaults,
                         const std::vector<Assignment>& ofBody)
{
    const auto takeKey = [&](const char* key) {
        const auto rest =
            std::stable_partition(assignments.begin(), assignments.end(),
                                  [key](const Assignment& each) { return !sameName(each.key, key); });
        std::vector<Assignment> taken(rest, assignments.end());
        assignments.erase(rest, assignments.end());
        return taken;
    };
    Settings chosen = task.empty() ? Settings() : Settings(task);
    for (const Assignment& assignment : takeKey("task"))
        findSetting("task", {}).assign(chosen, assignment.text, assignment.where);

    const Settings base =
        defaults == Defaults::Coarse ? Settings::coarse(chosen.task) : Settings(chosen.task);
    Settings settings = base;
    for (const Assignment& assignment : takeKey("preset"))
        applyPreset(settings = base, assignment);

    applyAssignments(settings, ofBody, defaults);
    applyAssignments(settings, std::move(assignments), defaults);
    return settings;
}

} // namespace zoo
