#include "core/trial/catalogue.h"

#include "core/physics/engines.h"
#include "core/support/text.h"
#include "core/trial/experiment.h"

namespace zoo {
namespace {

bool hasFamilies(const Experiment& experiment)
{
    return experiment.settings.search == "cma-es" || experiment.settings.search == kMapSearch;
}

/// Those that every task has.
std::vector<Setting> commonSettings(const TaskTraits& task, const std::vector<std::string>& tasks,
                                    const std::vector<std::string>& searches)
{
    constexpr bool kAdvanced = Setting::kAdvanced;
    // clang-format off
    std::vector<Setting> settings = {
        {"task", task.name, "Task", &Settings::task, {}, tasks,
         "What the creature is scored on. Some tasks need a body with field sensors.", kAdvanced},
        {"seed", "1", "Seed", &Settings::seed, {0, 2147483647}, {},
         "The same seed and settings always give the same run."},
        {task.searchUnit + "s", "200", "Generations", &Settings::budget, {0, 1'000'000}, {},
         "Rounds of breeding after the first, random population."},
        {"population", "300", "Population", &Settings::population, {4, 100'000}, {},
         "The number of genomes."},
        {"search", "evolution", "Search", &Settings::search, {}, searches,
         "CMA-ES finds the fastest gaits. Evolution is the papers' genetic algorithm. MAP-Elites makes a map of many gaits. Random search is a control.", !kAdvanced, 2, "evolution"},
        {"families", "8", "Families", kOwnWhole, {1, 64}, {},
         "CMA-ES begins with this many separate searches, and keeps halving them until one is left.", kAdvanced, 3},
        {"heat_rounds", "30", "Rounds between halvings", kOwnWhole, {1, 1'000'000}, {},
         "How long CMA-ES's families race before the worse half is dropped.", kAdvanced, 3},
        {"step_size", "1", "First step size", kOwnNumber, {0.001, 100}, {},
         "How widely CMA-ES samples at first.", kAdvanced, 3},
        {"test_trials", "16", "Test trials", &Settings::testTrials, {0, 1000}, {},
         "A champion's score is its median from this many starts that had no part in choosing it. With 0, it is the score that chose it.", kAdvanced, 3, "0"},
        {"engine", engineNames().front(), "Engine", &Settings::engine, {}, engineNames(),
         "The physics of the search and its test trials. Replays are always in ODE.", kAdvanced},
        {"seconds", "10", "Trial length", kOwnNumber, {0.0005, kLongestTrial, "s"}, {},
         "The longest that a trial in the search lasts. A change of time step keeps it.", kAdvanced},
        {"steps", "500", "Steps per trial", &Settings::steps, {1, kMostSteps}, {},
         "The same length, in steps. The brain acts once in each.", kAdvanced},
        {"step", "0.02", "Time step", &Settings::step, {0.0005, 0.2, "s"}, {},
         "Simulated time between the brain's commands.", kAdvanced},
        {"substeps", "4", "Substeps", &Settings::substeps, {1, 256}, {},
         "Steps of the physics in each of the brain's. Too few invite cheating.", kAdvanced, 3, "1"},
        {"rough_generations", "0", "Rough generations", &Settings::roughGenerations, {0, 1'000'000}, {},
         "For this many, search takes a quarter of the substeps, which is faster. Champions are always judged with all.", kAdvanced, 3, "0"},
        {"contact_margin", "2.5", "Contact margin", &Settings::contactMargin, {0, 100, "m/s"}, {},
         "A foot that lands at up to this speed is stopped at the ground. With 0 it sinks in, and is pushed out for free.", kAdvanced, 3, "0"},
        {"touch_skin", "0.002", "Touch skin", &Settings::touchSkin, {0, 0.1, "m"}, {},
         "A part that is this near the ground feels it. With 0, touch sensors flicker.", kAdvanced, 3, "0"},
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
    declareIdle(settings, {"families", "step_size"}, [](const Experiment& each) {
        return !hasFamilies(each) ? "only the searches cma-es and map-elites use it" : nullptr;
    });
    declareIdle(settings, {"heat_rounds"}, [](const Experiment& each) {
        return !hasFamilies(each) || each.settings.whole("families") == 1
                   ? "only the searches cma-es and map-elites use it, with several families"
                   : nullptr;
    });
    declareIdle(settings, {"rough_generations"}, [](const Experiment& each) {
        return each.settings.substeps == 1 ? "one substep cannot be made rougher"
               : each.makeOptimiser()->keepsScores()
                   ? "with no noise, this search keeps its scores, and so needs the same physics throughout"
                   : nullptr;
    });
    declareIdle(settings, {"motor_torque"}, [](const Experiment& each) {
        const Body& body = *each.body;
        return body.pd ? "the body has PD motors, whose stiffness and damping are in its file"
               : !body.motors.empty() &&
                       std::ranges::all_of(body.motors,
                                           [&](int axis) { return body.axes[axis].torque.has_value(); })
                   ? "each of the body's motors has a torque of its own"
                   : nullptr;
    });
    declareIdle(settings, {"motor_gain"}, [](const Experiment& each) {
        return each.body->pd ? "the body has PD motors, whose stiffness and damping are in its file"
                             : nullptr;
    });
    return settings;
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

void Catalogue::extend(const std::string& task, const std::vector<Setting>& settings)
{
    std::ranges::copy(settings, std::back_inserter(m_extensions[task]));
    declareSettings();
}

void Catalogue::validate(const Experiment& experiment, const std::string& where) const
{
    for (const Check check : m_checks)
        check(experiment, where);
}

const Task& Catalogue::task(const std::string& name) const
{
    return **std::ranges::find(m_tasks, name, [](const auto& known) { return known->traits.name; });
}

void Catalogue::declareSettings()
{
    std::vector<std::string> tasks;
    tasks.reserve(m_tasks.size());
    for (const auto& known : m_tasks)
        tasks.push_back(known->traits.name);

    m_settings.clear();
    for (const auto& known : m_tasks) {
        std::vector<Setting>& own = m_settings[known->traits.name];
        own = commonSettings(known->traits, tasks, keysOf(m_searches));
        mergeSettings(own, known->traits.settings, [](Setting& common, const Setting& listed) {
            if (!listed.label.empty())
                common = listed;
            else if (!listed.usual.empty())
                common.usual = listed.usual;
            if (!listed.coarse.empty())
                common.coarse = listed.coarse;
            if (listed.whyIdle)
                common.whyIdle = listed.whyIdle;
        });
        std::ranges::copy(m_extensions[known->traits.name], std::back_inserter(own));
        mergeSettings(m_settings[{}], own, [](Setting&, const Setting&) {});
    }
}

} // namespace zoo
