#pragma once

#include "core/brain/brain.h"
#include "core/search/optimiser.h"
#include "core/support/random.h"
#include "core/trial/environment.h"
#include "core/trial/settings.h"

namespace zoo {

struct Experiment;
class Recording;

struct ScoreScale {
    std::string_view unit = "points";
    std::string_view label = "score (points)"; ///< For an axis.
    int decimals = 2;

    /// "3.14 m", or "no score".
    std::string describe(double score) const;
};

/// Worlds that grow harder as a population masters them.
struct Curriculum {
    std::vector<std::string> stages; ///< None, for most tasks.
    int first = 0;
    int last = 0;
    double promotion = 1;      ///< The share of a generation's trials that must be solved to pass a stage.
    double pointsPerStage = 0; ///< A run's fitness gains this for each stage that lies behind it.

    /// Throws an InputError that begins with `where` if there is no such stage.
    int stageNamed(std::string_view name, const std::string& where) const;
};

/// Named values for JSON, and the same in sentences.
struct Report {
    std::vector<std::pair<std::string, std::variant<std::nullptr_t, bool, int, double, std::string>>> values;
    std::string text;
};

/// A start that a user has designed and saved.
struct Puzzle {
    std::string task;
    Start start;
    Report summary;
};

/// A trial that a paper singles out.
struct NamedTrial {
    std::string name;        ///< "Approach"
    std::string description; ///< "two minutes from (5, 5)"
    Start start;
    double seconds;
};

/// A way to change a start that only one task has. Lessons take it as a key, and commands as an option.
struct StartOption {
    std::string key;
    std::string placeholder; ///< Empty if it does not suit a command line.
    std::string help;
};

/// A figure that a study can ask of each run.
struct MeasureInfo {
    enum class Range { Any, Share, Flag }; ///< A share is from 0 to 1, and a flag is one or the other.

    std::string name;
    std::string label; ///< For an axis.
    Range range = Range::Any;
};
using Measures = std::map<std::string, double>;

/// How a generation's leader is chosen, and crowned.
struct Judging {
    size_t finalists = 1; ///< The genomes that are tried on the validation starts.
    int interval = 1;     ///< In generations, after the first five.
    bool byTrainingScore =
        false; ///< Whether that, and not the score alone, decides between a leader and the champion.
    bool tiesGoToNewer = false; ///< So that there is something new to watch while all score nothing.
};

/// What a task is called, and what it offers.
struct TaskTraits {
    std::string name;
    std::string activity; ///< "push the block"
    std::string body;     ///< The shipped body that is used unless another is named, if there is one.
    std::string title;    ///< That body's at this task, if not its own.
    std::string example;  ///< That body's shipped run. If empty, runs are named after their bodies.
    /// Its own settings, and a key and a default for any common one. The order is kept.
    std::vector<Setting> settings;
    std::map<std::string, std::vector<Assignment>> presets;
    std::string searchUnit = "generation";
    int unitsPerGeneration = 1;
    std::vector<std::string> trialKeys; ///< Those of its own settings that change a replay.
    std::vector<NamedTrial> trials;
    std::vector<StartOption> startOptions;
    std::vector<MeasureInfo> measures; ///< Those that `Task::measure` gives.
};

/// All that differs from task to task. Code outside a task's folders never asks which task it has: it asks
/// the task. There is one of each, which every thread shares.
class Task {
public:
    explicit Task(TaskTraits own) : traits(std::move(own)) {}
    virtual ~Task() = default;

    const TaskTraits traits;

    /// Whether a body has the sensors that it needs, and none that it cannot feed.
    virtual bool suits(const Body& /*body*/) const { return true; }
    /// Throws an InputError that begins with `where` if the body and settings cannot be evolved together.
    virtual void validate(const Experiment& /*experiment*/, const std::string& /*where*/) const {}

    /// Adds its props to the world, and asks for any costly readings.
    virtual void furnish(WorldSettings& /*world*/, const Experiment& /*experiment*/) const {}
    virtual std::unique_ptr<Environment> makeEnvironment(const Experiment& experiment) const = 0;
    virtual std::unique_ptr<Brain> makeBrain(const Experiment& experiment, int lanes) const = 0;
    /// Of every neuron and gene, with any that the environment holds.
    virtual Wiring wiring(const Experiment& experiment) const { return makeBrain(experiment, 1)->wiring(); }
    /// For captions: "3 hidden neurons".
    virtual std::string describeBrain(const Settings& /*settings*/) const { return {}; }

    /// Its own genetic algorithm. If `blind`, every new genome is random.
    virtual std::unique_ptr<Optimiser> makeGa(const Experiment& experiment, Population start,
                                              bool blind) const = 0;
    /// Where a search that learns a distribution may begin: one or more guesses.
    virtual std::vector<GenomeShape> firstGuesses(const Experiment& experiment) const;
    /// For a search that tries its whole population in each round.
    virtual int roundsPerGeneration(const Settings& /*settings*/) const { return 1; }
    /// The axes of a map of behaviours, for which its environment gives the values.
    virtual std::vector<Descriptor> descriptors(const Experiment& /*experiment*/) const { return {}; }
    virtual Judging judging(const Settings& /*settings*/) const { return {}; }
    /// Roughly, the steps that a generation takes. It is only for the time left.
    virtual double generationCost(const Settings& settings) const;
    virtual Curriculum curriculum(const Settings& /*settings*/) const { return {}; }

    /// If not, every trial of a search is from the first validation start.
    virtual bool hasRandomTrials(const Settings& /*settings*/) const { return true; }
    /// One of the kind that the search meets, at the experiment's stage.
    virtual Start randomStart(const Experiment& experiment, Random& random) const = 0;
    /// The fixed starts that leaders are judged on.
    virtual std::vector<Start> validationStarts(const Experiment& experiment) const = 0;
    /// For a brain that has not been given a typical trial to be shown by.
    virtual Start plainStart(const Experiment& experiment) const
    {
        return validationStarts(experiment).front();
    }
    /// One that a real skill should cope with, whether or not the search met its like.
    virtual Start testStart(const Experiment& experiment, Random& random) const
    {
        return randomStart(experiment, random);
    }
    /// The same, but laid out for watching.
    virtual Start showStart(const Experiment& experiment, Random& random) const
    {
        return testStart(experiment, random);
    }
    /// Applies one of its `startOptions`. `staged` is whether the user named a stage too.
    virtual void arrange(Start& /*start*/, const Assignment& /*option*/, bool /*staged*/) const {}
    /// The lines of a lesson that give those options again.
    virtual std::vector<std::string> spellOptions(const Start& /*start*/) const { return {}; }
    /// Nothing if it has no puzzles.
    virtual std::optional<Puzzle> readPuzzle(const std::string& /*file*/) const { return {}; }

    /// Has the score measure the motion itself, for an audit. Returns its scale.
    virtual ScoreScale scoreMotion(Experiment& experiment) const;
    virtual ScoreScale scale(const Settings& /*settings*/) const { return {}; }
    /// What there is to say of a finished trial besides its score.
    virtual Report report(const Recording& /*trial*/) const { return {}; }
    /// Has its environment keep one of `traits.measures`, with no change to the score. False if it cannot.
    virtual bool keepMeasure(Experiment& /*experiment*/, const std::string& /*name*/) const { return false; }
    /// Its own figures of a finished trial, for studies. By default, the numbers in its report.
    virtual Measures measure(const Recording& trial) const;
};

} // namespace zoo
