#include "core/trial/settings.h"

#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/catalogue.h"

#include <fmt/format.h>

#include <ranges>

namespace zoo {
namespace {

void applyPreset(Settings& settings, const Assignment& preset)
{
    const auto& presets = settings.definition().traits.presets;
    const auto found = presets.find(lowerCase(preset.text));
    if (const auto names = std::views::keys(presets); found == presets.end())
        throw InputError(preset.where, fmt::format("there is no preset \"{}\"", preset.text),
                         suggestName(preset.text, {names.begin(), names.end()}));
    for (const Assignment& assignment : found->second)
        assignment.applyTo(settings);
}

} // namespace

Settings::Settings() : Settings(catalogue().tasks().front()->traits.name) {}

Settings::Settings(const std::string& forTask)
{
    for (const Setting& setting : settingsOf(forTask))
        setting.assign(*this, setting.usual, "default");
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
    setting.assign(*this, text, where);
    if (inGenerations)
        setLastGeneration(budget);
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
    if (score == kDivergedScore)
        return "diverged";
    const ScoreScale scale = definition().scale(*this);
    return fmt::format("{:.{}f} {}", std::abs(score) < 0.005 ? 0 : score, scale.decimals, scale.unit);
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

std::string Setting::textIn(const Settings& settings) const
{
    if (!appliesTo(settings.task))
        return usual;
    return std::visit(
        [&](auto field) { return field ? fmt::to_string(settings.*field) : settings.own.at(key); }, member);
}

void Setting::assign(Settings& settings, const std::string& text, const std::string& where) const
{
    const auto store = [&]<class Value>(Value Settings::*field, const Value& value) {
        if (field)
            settings.*field = value;
        else
            settings.own[key] = fmt::to_string(value);
    };
    if (const auto* name = std::get_if<std::string Settings::*>(&member)) {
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
                                     text.find(',') == std::string::npos ? "" : ", with no comma"));
    if (whole)
        store(*whole, static_cast<int>(*value));
    else
        store(std::get<double Settings::*>(member), *value);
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

std::vector<Assignment> changesIn(const Settings& settings, const Settings& usual)
{
    std::vector<Assignment> changes;
    for (const Setting& setting : settingsOf(settings.task))
        if (setting.textIn(settings) != setting.textIn(usual))
            changes.push_back({setting.key, setting.textIn(settings)});
    return changes;
}

std::string describeChanges(const Settings& settings)
{
    std::string line = settings.task;
    for (const Assignment& change : changesIn(settings, Settings(settings.task)))
        line += fmt::format(" {}={}", change.key, change.text);
    return line;
}

Settings resolveSettings(const std::vector<Assignment>& assignments, const std::string& task)
{
    Settings chosen = task.empty() ? Settings() : Settings(task);
    for (const Assignment& assignment : assignments)
        if (sameName(assignment.key, "task"))
            findSetting("task", {}).assign(chosen, assignment.text, assignment.where);

    Settings settings(chosen.task);
    for (const Assignment& assignment : assignments)
        if (sameName(assignment.key, "preset"))
            applyPreset(settings = Settings(chosen.task), assignment);
    for (const Assignment& assignment : assignments)
        if (!sameName(assignment.key, "preset") && !sameName(assignment.key, "task"))
            assignment.applyTo(settings);
    return settings;
}

} // namespace zoo
