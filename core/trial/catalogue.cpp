#include "core/trial/catalogue.h"

#include "core/physics/engines.h"
#include "core/trial/experiment.h"

#include <ranges>

namespace zoo {
namespace {

/// Those that every task has.
std::vector<Setting> commonSettings(const TaskTraits& task, const std::vector<std::string>& tasks,
                                    const std::vector<std::string>& searches)
{
    constexpr bool kAdvanced = Setting::kAdvanced;
    // clang-format off
    return {
        {"task", task.name, "Task", &Settings::task, {}, tasks,
         "What the creature is scored on. Some tasks need a body with field sensors.", kAdvanced},
        {"seed", "1", "Seed", &Settings::seed, {0, 2147483647}, {},
         "The same seed and settings always give the same run."},
        {task.searchUnit + "s", "200", "Generations", &Settings::budget, {0, 1'000'000}, {},
         "Rounds of breeding after the first, random population."},
        {"population", "300", "Population", &Settings::population, {4, 100'000}, {},
         "The number of genomes."},
        {"search", "evolution", "Search", &Settings::search, {}, searches,
         "Random search is a control: the same number of genomes, but each new one is random.", kAdvanced, 2},
        {"engine", engineNames().front(), "Engine", &Settings::engine, {}, engineNames(),
         "The physics that search uses. Champions are always scored and replayed in ODE.", kAdvanced},
        {"steps", "500", "Steps per trial", &Settings::steps, {1, kMostSteps}, {},
         "The longest that a trial in the search lasts. The brain acts once in each step.", kAdvanced},
        {"step", "0.02", "Time step", &Settings::step, {0.0005, 0.2, "s"}, {},
         "Simulated time in one step. Long steps invite cheating.", kAdvanced},
        {"motor_torque", "40", "Torque ceiling", &Settings::motorTorque, {0, 1e6, "N·m"}, {},
         "The most that a servo exerts. Too high, and evolution favours leaping. PD motors ignore it.", kAdvanced},
        {"motor_gain", "4", "Motor gain", &Settings::motorGain, {0, 1e6, "/s"}, {},
         "A servo aims for a speed of gain × (target − angle). PD motors ignore it.", kAdvanced},
        {"friction", "1", "Friction", &Settings::friction, {0, 100}, {},
         "The creature's coefficient of friction against the ground.", kAdvanced},
        {"gravity", "9.81", "Gravity", &Settings::gravity, {0, 100, "m/s²"}, {},
         "The downward acceleration.", kAdvanced},
    };
    // clang-format on
}

/// Puts each new setting after the last one that was listed. `revise` gets any that is there already.
template <class Revise>
void mergeSettings(std::vector<Setting>& all, const std::vector<Setting>& listed, Revise revise)
{
    auto place = all.end();
    for (const Setting& setting : listed) {
        auto found = std::ranges::find(all, setting.key, &Setting::key);
        if (found == all.end())
            found = all.insert(place, setting);
        else
            revise(*found, setting);
        place = found + 1;
    }
}

} // namespace

void Catalogue::add(std::unique_ptr<Task> task)
{
    m_tasks.push_back(std::move(task));
    declareSettings();
}

void Catalogue::add(const std::string& search, MakeOptimiser make)
{
    m_searches[search] = std::move(make);
    declareSettings();
}

const Task& Catalogue::task(const std::string& name) const
{
    return **std::ranges::find(m_tasks, name, [](const auto& known) { return known->traits.name; });
}

void Catalogue::declareSettings()
{
    std::vector<std::string> tasks;
    for (const auto& known : m_tasks)
        tasks.push_back(known->traits.name);
    const auto searches = std::views::keys(m_searches);
    m_settings.clear();
    for (const auto& known : m_tasks) {
        std::vector<Setting>& own = m_settings[known->traits.name];
        own = commonSettings(known->traits, tasks, {searches.begin(), searches.end()});
        mergeSettings(own, known->traits.settings, [](Setting& common, const Setting& listed) {
            if (!listed.label.empty())
                common = listed;
            else if (!listed.usual.empty())
                common.usual = listed.usual;
        });
        mergeSettings(m_settings[{}], own, [](Setting&, const Setting&) {});
    }
}

} // namespace zoo
