#pragma once

#include "core/support/toml_value.h"

#include <variant>

namespace zoo {

/// Everything besides the body that decides a run's result. `settingDeclarations()` explains each.
struct Settings {
    Settings(); ///< The defaults.
    bool operator==(const Settings&) const = default;

    std::string task;
    int seed;
    int generations;
    int population;
    int hidden;
    std::string engine;
    int tournamentSize;
    double mutations;
    int steps;
    double step;
    double motorTorque;
    double motorGain;
    double friction;
    double gravity;
};

/// The one declaration of a setting, from which experiment files, run files, `--set` and the form all work.
struct Setting {
    std::string key;
    std::string label;
    std::variant<int Settings::*, double Settings::*, std::string Settings::*> member;
    std::string defaultText;
    NumberRange range;                ///< For numbers.
    std::vector<std::string> choices; ///< For names.
    std::string help;
    bool advanced = false; ///< The form keeps it folded away.

    std::string textIn(const Settings& settings) const;
    /// Throws an InputError that begins with `where` if the text is not a value that this setting takes.
    void assign(Settings& settings, const std::string& text, const std::string& where) const;
};

const std::vector<Setting>& settingDeclarations();

/// Throws an InputError that begins with `where` if there is no such setting.
const Setting& findSetting(const std::string& key, const std::string& where);

/// "paper" is the defaults; "quick" shrinks the search.
void applyPreset(Settings& settings, const std::string& preset, const std::string& where);

} // namespace zoo
