#include "core/trial/settings.h"

#include "core/physics/engines.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/tasks/river/stages.h"
#include "core/tasks/walk/formula.h"
#include "core/trial/experiment.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

namespace zoo {
namespace {

/// Walking's defaults are the paper's, and the other tasks' are quick.
Settings presetSettings(const std::string& task, const Assignment& preset)
{
    const bool quick = sameName(preset.text, "quick");
    if (!quick && !sameName(preset.text, "paper"))
        throw InputError(preset.where, fmt::format("there is no preset \"{}\"", preset.text),
                         suggestName(preset.text, {"paper", "quick"}));
    Settings settings(task);
    if (quick && !settings.byTournaments()) {
        settings.population = 100;
        settings.generations = 50;
    } else if (!quick && settings.isBlock()) {
        settings.tournaments = 100'000;
        settings.genome = "free";
        settings.training = "plain";
        settings.steps = 12'000;
        settings.validationTrials = 10;
        settings.validationSteps = 60'000;
    } else if (!quick && settings.isRiver()) {
        settings.tournaments = 250'000;
        settings.genome = "free";
        settings.training = "plain";
        settings.lastStage = "hazards";
        settings.validationTrials = 10;
    }
    return settings;
}

} // namespace

const std::vector<Setting>& settingDeclarations()
{
    constexpr bool kAdvanced = true;
    using Defaults = std::map<std::string, std::string>;
    const auto walk = [](const char* text) { return Defaults{{"walk", text}}; };
    const auto block = [](const char* text) { return Defaults{{"block", text}}; };
    const auto river = [](const char* text) { return Defaults{{"river", text}}; };
    const auto field = [](const char* text) { return Defaults{{"block", text}, {"river", text}}; };
    const auto each = [](const std::string& walking, const std::string& pushing,
                         const std::string& crossing) {
        return Defaults{{"walk", walking}, {"block", pushing}, {"river", crossing}};
    };
    const auto all = [&](const std::string& text) { return each(text, text, text); };
    const std::string motifHelp =
        "Of the oscillator that each pattern generator begins as. `zoopraxis motif` evolves these.";
    // clang-format off
    static const std::vector<Setting> declarations = {
        {"task", "Task", &Settings::task, each("walk", "block", "river"), {}, {"walk", "block", "river"},
         "What the creature is scored on. The block and the river need a body with field sensors.", kAdvanced},
        {"seed", "Seed", &Settings::seed, all("1"), {0, 2147483647}, {},
         "The same seed and settings always give the same run."},
        {"generations", "Generations", &Settings::generations, walk("200"), {0, 1'000'000}, {},
         "Rounds of breeding after the first, random population."},
        {"tournaments", "Tournaments", &Settings::tournaments, {{"block", "5120"}, {"river", "15360"}}, {0, 256'000'000}, {},
         "Contests of three genomes. It is rounded up to a multiple of 256."},
        {"population", "Population", &Settings::population, each("300", "150", "150"), {4, 100'000}, {},
         "The number of genomes."},
        {"hidden", "Hidden neurons", &Settings::hidden, walk("3"), {1, 256}, {},
         "The size of the network's recurrent layer. The paper compares 3 with 5."},
        {"genome", "Genome", &Settings::genome, field("tied"), {}, {"tied", "free"},
         "The paper's genome is free. Tied, all four legs share their weights, which evolves several times sooner."},
        {"last_stage", "Last stage", &Settings::lastStage, river("wide-river"), {}, stageNames(),
         "The population is promoted no further. The paper stopped at hazards, before the deliberative stages.", kAdvanced},
        {"first_stage", "First stage", &Settings::firstStage, river("food"), {}, stageNames(),
         "Where the population begins. A later one suits a population from another run.", kAdvanced},
        {"promotion", "Promotion", &Settings::promotion, river("0.6"), {0, 1}, {},
         "The share of a generation's trials that must be solved to pass a stage.", kAdvanced},
        {"fitness", "Fitness", &Settings::fitness, walk("forward"), {}, {},
         "The score, as a formula of: " + Formula::measureNames() + ".", kAdvanced, 2},
        {"search", "Search", &Settings::search, all("evolution"), {}, {"evolution", "random"},
         "Random search is a control: the same number of genomes, but each new one is random.", kAdvanced, 2},
        {"engine", "Engine", &Settings::engine, all(engineNames().front()), {}, engineNames(),
         "The physics that search uses. Champions are always scored and replayed in ODE.", kAdvanced},
        {"tournament_size", "Tournament size", &Settings::tournamentSize, walk("3"), {1, 100}, {},
         "Each parent is the fittest of this many kept genomes.", kAdvanced},
        {"mutations", "Mutations", &Settings::mutations, walk("3"), {0, 1000}, {},
         "How many of a mutant's genes are replaced, on average.", kAdvanced},
        {"count", "Count", &Settings::count, block("moves"), {}, {"moves", "cells"},
         "Moves of a whole cell's width cannot be earned by vibrating the block. Changes of cell, as in the paper, can.", kAdvanced},
        {"training", "Training", &Settings::training, field("shaped"), {}, {"shaped", "steady", "plain"},
         "Shaped training also rewards travelling, steps towards the goal, and not leaping; steady, staying level too. The paper's is plain.", kAdvanced},
        {"steps", "Steps per trial", &Settings::steps, each("500", "800", "12000"), {1, kMostSteps}, {},
         "The length of a trial in the search; on the river, the longest. The brain acts once in each step.", kAdvanced},
        {"validation_trials", "Validation trials", &Settings::validationTrials, {{"block", "2"}, {"river", "4"}}, {1, 1000}, {},
         "The fixed starts that each leader is judged on.", kAdvanced},
        {"validation_steps", "Steps per validation", &Settings::validationSteps, block("6000"), {1, kMostSteps}, {},
         "The length of those trials, and of a replay.", kAdvanced},
        {"step", "Time step", &Settings::step, each("0.02", "0.01", "0.01"), {0.0005, 0.2, "s"}, {},
         "Simulated time in one step. Long steps invite cheating.", kAdvanced},
        {"motor_torque", "Torque ceiling", &Settings::motorTorque, all("40"), {0, 1e6, "N·m"}, {},
         "The most that a servo exerts. Too high, and evolution favours leaping. PD motors ignore it.", kAdvanced},
        {"motor_gain", "Motor gain", &Settings::motorGain, all("4"), {0, 1e6, "/s"}, {},
         "A servo aims for a speed of gain × (target − angle). PD motors ignore it.", kAdvanced},
        {"friction", "Friction", &Settings::friction, each("1", "10", "10"), {0, 100}, {},
         "The creature's coefficient of friction against the ground.", kAdvanced},
        {"gravity", "Gravity", &Settings::gravity, all("9.81"), {0, 100, "m/s²"}, {},
         "The downward acceleration.", kAdvanced},
        {"slope", "Slope", &Settings::slope, walk("0"), {-60, 60, "degrees"}, {},
         "Uphill, going forward.", kAdvanced, 2},
        {"start_noise", "Start noise", &Settings::startNoise, walk("0"), {0, 90}, {},
         "Each unit varies the start by up to 2° of heading, 5 mm of height and 5 cm/s.", kAdvanced, 2},
        {"sensor_noise", "Sensor noise", &Settings::sensorNoise, walk("0"), {0, 10}, {},
         "The standard deviation added to each signal, which runs from −1 to 1, in each step.", kAdvanced, 2},
        {"trials", "Trials per genome", &Settings::trials, walk("1"), {1, 100}, {},
         "With noise, a genome's score is the mean of this many.", kAdvanced, 2},
        {"motif_time_constant", "Motif's time constant", &Settings::motifTimeConstant, field("0.144"), {0.1, 10, "s"}, {}, motifHelp, kAdvanced},
        {"motif_self", "Motif's self weight", &Settings::motifSelf, field("0.462"), {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_next", "Motif's next weight", &Settings::motifNext, field("-2.817"), {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_previous", "Motif's previous weight", &Settings::motifPrevious, field("-0.67"), {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_bias", "Motif's bias", &Settings::motifBias, field("-2.706"), {-100, 100}, {}, motifHelp, kAdvanced},
        {"motif_gain", "Motif's gain", &Settings::motifGain, field("2.698"), {-100, 100}, {}, motifHelp, kAdvanced},
    };
    // clang-format on
    return declarations;
}

std::vector<std::reference_wrapper<const Setting>> settingsOf(const std::string& task)
{
    std::vector<std::reference_wrapper<const Setting>> applying;
    for (const Setting& setting : settingDeclarations())
        if (setting.defaults.contains(task))
            applying.emplace_back(setting);
    return applying;
}

Settings::Settings(const std::string& forTask)
{
    for (const Setting& setting : settingDeclarations()) {
        const auto own = setting.defaults.find(forTask);
        setting.assign(*this, (own == setting.defaults.end() ? setting.defaults.begin() : own)->second,
                       "default");
    }
}

void Settings::setLastGeneration(int generation)
{
    if (byTournaments())
        tournaments = generation * kTournamentsPerGeneration;
    else
        generations = generation;
}

std::string Settings::describeScore(double score) const
{
    if (score == kDivergedScore)
        return "diverged";
    return fmt::format("{:.{}f} {}", std::abs(score) < 0.005 ? 0 : score, isRiver() ? 1 : 2, scoreUnit());
}

std::string Settings::describeGeneration(int generation) const
{
    return fmt::format("{} {}", searchUnit(), generation * unitsPerGeneration());
}

std::string Setting::textIn(const Settings& settings) const
{
    return std::visit([&](auto field) { return fmt::to_string(settings.*field); }, member);
}

void Setting::assign(Settings& settings, const std::string& text, const std::string& where) const
{
    if (const auto* name = std::get_if<std::string Settings::*>(&member)) {
        if (isFormula() && text != defaults.begin()->second)
            const Formula checked(text, where);
        if (!isFormula() && std::ranges::count(choices, lowerCase(text)) == 0)
            throw InputError(where, fmt::format("{} is \"{}\", which is unknown", key, text),
                             suggestName(text, choices));
        settings.** name = splitText(lowerCase(text), '\0').front(); // Without blanks round it.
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

void Assignment::applyTo(Settings& settings) const
{
    const Setting& setting = findSetting(key, where);
    if (!setting.defaults.contains(settings.task) && setting.key != "generations")
        throw InputError(where, fmt::format("{} does not apply to the {} task", setting.key, settings.task),
                         "Leave it out.");
    setting.assign(settings, text, where);
    if (setting.key == "generations") // For tournaments, that many intervals.
        settings.setLastGeneration(std::exchange(settings.generations, Settings().generations));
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
    Settings chosen(task);
    for (const Assignment& assignment : assignments)
        if (sameName(assignment.key, "task"))
            assignment.applyTo(chosen);

    Settings settings(chosen.task);
    for (const Assignment& assignment : assignments)
        if (sameName(assignment.key, "preset"))
            settings = presetSettings(chosen.task, assignment);
    for (const Assignment& assignment : assignments)
        if (!sameName(assignment.key, "preset") && !sameName(assignment.key, "task"))
            assignment.applyTo(settings);
    return settings;
}

} // namespace zoo
