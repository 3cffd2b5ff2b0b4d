#pragma once

#include "core/trial/task.h"

#include <functional>

namespace zoo {

using MakeOptimiser = std::function<std::unique_ptr<Optimiser>(const Experiment&, SearchState)>;

/// The tasks and searches that settings can name. Add to it only before anything else uses it.
class Catalogue {
public:
    void add(std::unique_ptr<Task> task);
    void add(const std::string& search, MakeOptimiser make);
    /// Gives a task more settings, for a search that only it can have.
    void extend(const std::string& task, const std::vector<Setting>& settings);
    /// Throws an InputError that begins with `where` if an experiment asks what a search cannot do.
    using Check = void (*)(const Experiment& experiment, const std::string& where);
    void add(Check check) { m_checks.push_back(check); }

    void validate(const Experiment& experiment, const std::string& where) const;

    /// The first is the default.
    const std::vector<std::unique_ptr<Task>>& tasks() const { return m_tasks; }
    const Task& task(const std::string& name) const;
    const MakeOptimiser& search(const std::string& name) const { return m_searches.at(name); }
    /// With no name, those of every task.
    const std::vector<Setting>& settingsOf(const std::string& task) const { return m_settings.at(task); }

private:
    void declareSettings();

    std::vector<std::unique_ptr<Task>> m_tasks;
    std::map<std::string, MakeOptimiser> m_searches;
    std::map<std::string, std::vector<Setting>> m_extensions; ///< By task.
    std::vector<Check> m_checks;
    std::map<std::string, std::vector<Setting>> m_settings;
};

/// It begins with the shipped ones, which core/tasks/registration.cpp lists.
Catalogue& catalogue();

} // namespace zoo
