#pragma once

#include "core/support/toml_value.h"

#include <map>
#include <variant>

namespace zoo {

class Task;
struct Experiment;

/// The score of a trial that blew up, or whose formula has no answer: below any that a creature can earn, and
/// finite, so that any format holds it.
constexpr double kDivergedScore = -1e9;

/// Everything besides the body that decides a run's result. `settingsOf` explains each.
struct Settings {
    /// The defaults of a task, or of the first task.
    explicit Settings(const std::string& forTask);
    Settings();
    /// Its defaults before run format 3, on which older files rely.
    static Settings coarse(const std::string& forTask);
    bool operator==(const Settings&) const = default;

    std::string task;
    int seed = 0;
    int budget = 0; ///< The search's length, in `searchUnit()`.
    int population = 0;
    std::string search;
    std::string engine;
    int steps = 0;
    double step = 0;
    double motorTorque = 0;
    double motorGain = 0;
    double friction = 0;
    double gravity = 0;
    int substeps = 0;
    double contactMargin = 0;
    double touchSkin = 0;
    int testTrials = 0;
    int roughGenerations = 0;
    // These stay as they are here unless the task declares a setting for them.
    std::string fitness;
    int trials = 1;
    int validationSteps = 0;
    double slope = 0;
    double sensorNoise = 0;
    std::string damage = "none";
    std::map<std::string, std::string> own; ///< Those that only the task or the search reads, by key.

    double number(const std::string& ownKey) const;
    int whole(const std::string& ownKey) const { return static_cast<int>(number(ownKey)); }
    /// Throws an InputError if the value is wrong, or the task has no such setting. A new `step` keeps the
    /// trials' length in seconds.
    void set(const std::string& key, const std::string& text, const std::string& where = {});

    const Task& definition() const;
    /// "m" or "points".
    std::string_view scoreUnit() const;
    /// For an axis.
    std::string_view scoreLabel() const;
    /// "3.14 m", or "no score".
    std::string describeScore(double score) const;
    /// A champion's: "typically 3.14 m", or the bare score if there are no test trials.
    std::string describeTypical(double score) const;
    /// What users count a search in, such as "generation", and how many of those make a generation.
    std::string_view searchUnit() const;
    int unitsPerGeneration() const;
    int lastGeneration() const { return (budget + unitsPerGeneration() - 1) / unitsPerGeneration(); }
    void setLastGeneration(int generation) { budget = generation * unitsPerGeneration(); }
    /// "generation 40", or "tournament 1280".
    std::string describeGeneration(int generation) const;
    /// Those of the search's rough generations.
    int roughSubsteps() const { return (substeps + 3) / 4; }
    /// The length of the trial that a champion stores.
    int replaySteps() const { return validationSteps > 0 ? validationSteps : steps; }
};

// In place of a member, for a setting that is kept in `Settings::own`.
constexpr int Settings::* kOwnWhole = nullptr;
constexpr double Settings::* kOwnNumber = nullptr;
constexpr std::string Settings::* kOwnText = nullptr;

/// The one declaration of a setting, from which experiment files, run files, `--set` and the form all work.
struct Setting {
    static constexpr bool kAdvanced = true;

    std::string key;
    std::string usual; ///< Its default.
    std::string label;
    std::variant<int Settings::*, double Settings::*, std::string Settings::*> member;
    NumberRange range;                ///< For numbers.
    std::vector<std::string> choices; ///< For names.
    std::string help;
    bool advanced = false; ///< The form keeps it folded away.
    int sinceFormat = 1;   ///< Run files of an earlier format lack it, and mean its default.
    std::string coarse;    ///< Its default before run format 3, if that differs.
    /// For free text. Throws an InputError that begins with `where`.
    void (*check)(const std::string& text, const std::string& where) = nullptr;
    std::vector<std::pair<std::string, std::string>> shorthands; ///< Names for common texts.
    /// Why no value of it would change an experiment: "only cma-es uses it". Null if one would.
    using WhyIdle = const char* (*)(const Experiment&);
    WhyIdle whyIdle = nullptr;

    /// If so, any `choices` are only suggestions.
    bool isFreeText() const { return check != nullptr; }
    bool isFormula() const { return member == decltype(member)(&Settings::fitness); }
    /// Whether it is only another way to give `steps`, and so is not stored.
    bool isDerived() const { return key == "seconds"; }
    bool appliesTo(const std::string& task) const;
    /// Whether it is of the world or the scoring, so that one brain can be tried under any value.
    bool changesAReplay() const;
    /// Empty if the text has none.
    std::string shorthandOf(const std::string& text) const;
    std::string textIn(const Settings& settings) const;
    /// Throws an InputError that begins with `where` if the text is not a value that this setting takes.
    void assign(Settings& settings, const std::string& text, const std::string& where) const;
};

/// Declares when some of a list's settings have no effect. Users cannot change them then, nor see them.
void declareIdle(std::vector<Setting>& settings, const std::vector<std::string>& keys, Setting::WhyIdle why);

/// A setting or option as a user gave it, and where.
struct Assignment {
    std::string key;
    std::string text;
    std::string where;

    void applyTo(Settings& settings) const { settings.set(key, text, where); }
};

/// Throws an InputError if assignments from one source give a length in two ways, as one would be dropped.
void refuseRivals(const std::vector<Assignment>& assignments);

/// Those of every task. Where tasks share one, it has the first's default.
const std::vector<Setting>& settingDeclarations();
const std::vector<Setting>& settingsOf(const std::string& task);
/// Throws an InputError that begins with `where` if there is no such setting.
const Setting& findSetting(const std::string& key, const std::string& where);

/// What must be assigned to `usual` to give `settings`.
std::vector<Assignment> changesIn(const Settings& settings, Settings usual);
/// The task, and those that are not at its coarse defaults, in one line. Studies store hashes of it.
std::string describeChanges(const Settings& settings);

/// Which defaults a file relies on. Under the coarse ones, a new `step` keeps the number of steps.
enum class Defaults { Present, Coarse };

/// In order, but the step first, so that a length means the same whether it is given before or after.
void applyAssignments(Settings& settings, std::vector<Assignment> assignments,
                      Defaults defaults = Defaults::Present);

/// The defaults of the task that is assigned (or else of `task`), then the "preset", then the body's
/// assignments, then the others. Throws an InputError for any that is wrong, or does not apply to the task.
Settings resolveSettings(std::vector<Assignment> assignments, const std::string& task = {},
                         Defaults defaults = Defaults::Present, const std::vector<Assignment>& ofBody = {});

} // namespace zoo
