#pragma once

#include "core/support/toml_value.h"

#include <map>
#include <variant>

namespace zoo {

constexpr int kTournamentsPerGeneration = 256;

/// The score of a trial that blew up: below any that a creature can earn, and finite, so that any format
/// holds it.
constexpr double kDivergedScore = -1e9;

/// Everything besides the body that decides a run's result. `settingDeclarations()` explains each.
struct Settings {
    /// The defaults of a task.
    explicit Settings(const std::string& forTask);
    Settings() : Settings("walk") {}
    bool operator==(const Settings&) const = default;

    std::string task;
    int seed;
    int generations;
    int population;
    int hidden;
    std::string engine;
    std::string search;
    int tournamentSize;
    double mutations;
    int steps;
    double step;
    double motorTorque;
    double motorGain;
    double friction;
    double gravity;
    std::string fitness;
    double slope;
    double startNoise;
    double sensorNoise;
    int trials;

    int tournaments;
    std::string genome;
    std::string count;
    std::string training;
    int validationTrials;
    int validationSteps;
    std::string firstStage;
    std::string lastStage;
    double promotion;
    double motifTimeConstant, motifSelf, motifNext, motifPrevious, motifBias, motifGain;

    bool isBlock() const { return task == "block"; }
    bool isRiver() const { return task == "river"; }
    /// Whether the search is by tournaments, on random trials.
    bool byTournaments() const { return task != "walk"; }
    /// Whether a score is a mean over starts that are drawn afresh.
    bool hasRandomTrials() const { return byTournaments() || startNoise > 0 || sensorNoise > 0; }
    bool scoresInPoints() const { return isRiver() || fitness != "forward"; }
    /// The river's trials differ in length, so a round needs more of them to keep every lane busy.
    int tournamentsPerRound() const { return isRiver() ? 32 : 16; }
    /// "m" or "points".
    std::string_view scoreUnit() const { return scoresInPoints() ? "points" : "m"; }
    /// For an axis.
    std::string_view scoreLabel() const { return scoresInPoints() ? "score (points)" : "distance (m)"; }
    /// "3.14 m", or "diverged".
    std::string describeScore(double score) const;
    /// In a search by tournaments, a generation is the interval at which leaders are judged.
    int lastGeneration() const
    {
        return byTournaments() ? (tournaments + kTournamentsPerGeneration - 1) / kTournamentsPerGeneration
                               : generations;
    }
    void setLastGeneration(int generation);
    /// What users count a search in, "generation" or "tournament", and how many make a generation.
    std::string_view searchUnit() const { return byTournaments() ? "tournament" : "generation"; }
    int unitsPerGeneration() const { return byTournaments() ? kTournamentsPerGeneration : 1; }
    /// "generation 40", or "tournament 1280".
    std::string describeGeneration(int generation) const;
    /// The length of the trial that a champion stores.
    int replaySteps() const { return isBlock() ? validationSteps : steps; }
};

/// The one declaration of a setting, from which experiment files, run files, `--set` and the form all work.
struct Setting {
    std::string key;
    std::string label;
    std::variant<int Settings::*, double Settings::*, std::string Settings::*> member;
    /// For each task that it applies to.
    std::map<std::string, std::string> defaults;
    NumberRange range;                ///< For numbers.
    std::vector<std::string> choices; ///< For names.
    std::string help;
    bool advanced = false; ///< The form keeps it folded away.
    int sinceFormat = 1;   ///< Run files of an earlier format lack it, and mean its default.

    bool isFormula() const
    {
        return choices.empty() && std::holds_alternative<std::string Settings::*>(member);
    }
    std::string textIn(const Settings& settings) const;
    /// Throws an InputError that begins with `where` if the text is not a value that this setting takes.
    void assign(Settings& settings, const std::string& text, const std::string& where) const;
};

const std::vector<Setting>& settingDeclarations();

/// Those that apply to a task.
std::vector<std::reference_wrapper<const Setting>> settingsOf(const std::string& task);

/// Throws an InputError that begins with `where` if there is no such setting.
const Setting& findSetting(const std::string& key, const std::string& where);

/// A setting as a user gave it, and where.
struct Assignment {
    std::string key; ///< A setting's, or "preset".
    std::string text;
    std::string where;

    /// Not for a preset. Throws an InputError if it is wrong, or does not apply to the settings' task.
    void applyTo(Settings& settings) const;
};

/// Those that differ from `usual`.
std::vector<Assignment> changesIn(const Settings& settings, const Settings& usual);
/// The task, and those that are not at its defaults, in one line.
std::string describeChanges(const Settings& settings);

/// The defaults of the task that is assigned (or else of `task`), then the preset, then the other assignments
/// in order. Throws an InputError for any that is wrong, or does not apply to the task.
Settings resolveSettings(const std::vector<Assignment>& assignments, const std::string& task);

} // namespace zoo
