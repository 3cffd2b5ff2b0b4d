#include "core/lab/settings.h"

#include "core/lab/experiment.h"
#include "core/physics/engines.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace zoo {

const std::vector<Setting>& settingDeclarations()
{
    constexpr bool kAdvanced = true;
    // clang-format off
    static const std::vector<Setting> declarations = {
        {"seed", "Seed", &Settings::seed, "1", {0, 2147483647}, {},
         "The same seed and settings always give the same run."},
        {"generations", "Generations", &Settings::generations, "200", {0, 1'000'000}, {},
         "Rounds of breeding after the first, random population."},
        {"population", "Population", &Settings::population, "300", {4, 100'000}, {},
         "Genomes in each generation. The fitter half is kept."},
        {"hidden", "Hidden neurons", &Settings::hidden, "3", {1, 256}, {},
         "The size of the network's recurrent layer. The paper compares 3 with 5."},
        {"task", "Task", &Settings::task, taskNames().front(), {}, taskNames(),
         "What the creature is scored on.", kAdvanced},
        {"engine", "Engine", &Settings::engine, engineNames().front(), {}, engineNames(),
         "The physics that search uses. Champions are always scored and replayed in ODE.", kAdvanced},
        {"tournament_size", "Tournament size", &Settings::tournamentSize, "3", {1, 100}, {},
         "Each parent is the fittest of this many kept genomes.", kAdvanced},
        {"mutations", "Mutations", &Settings::mutations, "3", {0, 1000}, {},
         "How many of a mutant's genes are replaced, on average.", kAdvanced},
        {"steps", "Steps per trial", &Settings::steps, "500", {1, kMostSteps}, {},
         "The length of a trial. The brain acts once in each step.", kAdvanced},
        {"step", "Time step", &Settings::step, "0.02", {0.0005, 0.2, "s"}, {},
         "Simulated time in one step. Long steps invite cheating.", kAdvanced},
        {"motor_torque", "Torque ceiling", &Settings::motorTorque, "40", {0, 1e6, "N·m"}, {},
         "The most that any motor exerts. Too high, and evolution favours leaping over walking.", kAdvanced},
        {"motor_gain", "Motor gain", &Settings::motorGain, "4", {0, 1e6, "/s"}, {},
         "A motor aims for a speed of gain × (target − angle).", kAdvanced},
        {"friction", "Friction", &Settings::friction, "1", {0, 100}, {},
         "The coefficient of friction against the ground.", kAdvanced},
        {"gravity", "Gravity", &Settings::gravity, "9.81", {0, 100, "m/s²"}, {},
         "The downward acceleration.", kAdvanced},
    };
    // clang-format on
    return declarations;
}

Settings::Settings()
{
    for (const Setting& setting : settingDeclarations())
        setting.assign(*this, setting.defaultText, "default");
}

std::string Setting::textIn(const Settings& settings) const
{
    return std::visit([&](auto field) { return fmt::to_string(settings.*field); }, member);
}

void Setting::assign(Settings& settings, const std::string& text, const std::string& where) const
{
    if (const auto* name = std::get_if<std::string Settings::*>(&member)) {
        if (std::ranges::count(choices, lowerCase(text)) == 0)
            throw InputError(where, fmt::format("{} is \"{}\", which is unknown", key, text),
                             suggestName(text, choices));
        settings.** name = lowerCase(text);
        return;
    }
    const auto* whole = std::get_if<int Settings::*>(&member);
    const std::optional<double> value = parseNumber(text);
    if (!value || !range.contains(*value) || (whole && *value != std::floor(*value)))
        throw InputError(where, fmt::format("{} is {}", key, text.empty() ? "empty" : text),
                         fmt::format("Give a {}number {}{}.", whole ? "whole " : "", range.describe(),
                                     text.find(',') == std::string::npos ? "" : ", with no comma"));
    if (whole)
        settings.** whole = static_cast<int>(*value);
    else
        settings.*std::get<double Settings::*>(member) = *value;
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

void applyPreset(Settings& settings, const std::string& preset, const std::string& where)
{
    const bool quick = sameName(preset, "quick");
    if (!quick && !sameName(preset, "paper"))
        throw InputError(where, fmt::format("there is no preset \"{}\"", preset),
                         suggestName(preset, {"paper", "quick"}));
    const Settings paper;
    settings.population = quick ? 100 : paper.population;
    settings.generations = quick ? 50 : paper.generations;
}

} // namespace zoo
