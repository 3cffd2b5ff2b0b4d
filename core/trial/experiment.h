#pragma once

#include "core/trial/task.h"

namespace zoo {

constexpr double kLongestTrial = 3600; ///< Simulated seconds.
constexpr int kMostSteps = 720'000;    ///< An hour at 200 Hz. It bounds a recording's memory.

/// A body and its settings: all that is needed to make a run, or any trial of it, again.
struct Experiment {
    std::shared_ptr<const Body> body;
    Settings settings;
    int stage = 0;      ///< Of its task's curriculum. A run's generations each have their own.
    int shownStart = 0; ///< Which start `standardStart` gives. Each champion has its own.

    const Task& task() const { return settings.definition(); }
    Curriculum curriculum() const { return task().curriculum(settings); }
    /// A score with the points for the stages that lie behind, so that it compares across them.
    double withCredit(double score) const
    {
        return score == kDivergedScore ? score : score + curriculum().pointsPerStage * stage;
    }
    /// The search that the settings name, carrying on from `state`.
    std::unique_ptr<Optimiser> makeOptimiser(SearchState state = {}) const;

    /// Throws an InputError that begins with `where` if the body and settings cannot be evolved together.
    void validate(const std::string& where) const;

    /// The body's title, if it has one, for captions.
    std::string title() const;
    /// A safe beginning for the names of its files: "agent-3-seed-7".
    std::string fileStem() const;

    /// Why no value of a setting would change it. Null if one would, or if it has no body yet.
    const char* whyIdle(const std::string& key) const;
    /// The same, but null too if the setting is at its present or its coarse default, which asks for nothing.
    const char* whyIgnored(const std::string& key) const;
    /// Throws an InputError for the first of a user's assignments that is ignored. Not for stored files.
    void requireEffect(const std::vector<Assignment>& assignments) const;
    /// Why its search is on ODE although it asks for the stepper, in a sentence. Usually empty.
    std::string engineNote() const;
    /// The engine that its search is on at the end.
    std::string engineUsed() const;

    /// Its settings that are not what its task and body would give, less any that are ignored.
    std::vector<Assignment> changes() const;
    WorldSettings world() const;
    /// Where the trial that a champion stores begins.
    Start standardStart() const;
    /// One of those that the audit and ablations use, which count from 1.
    Start freshStart(int seed) const;
    /// Random starts that are the same for every run.
    std::vector<Start> fixedStarts(int count) const;
    /// Those that give a champion its score. They have no part in search, or in choosing it.
    std::vector<Start> testStarts() const;
    int geneCount() const;
    /// The brain's wiring, with the body's names for the sensors.
    Wiring wiring() const;

    /// Like those of a first population.
    std::vector<Genome> randomGenomes(int count, int seed) const;
    Genome randomGenome(int seed) const { return randomGenomes(1, seed).front(); }
};

/// Throws an InputError that begins with `where` if a body has nothing to evolve.
void requireMotors(const Body& body, const std::string& where);

/// The settings that a body's file gives.
std::vector<Assignment> assignmentsOf(const Body& body);

/// Puts back the defaults that one body's own settings replaced, and applies another's. `before` may be null.
void exchangeBodySettings(Settings& settings, const Body* before, const Body& after);
/// Whether a body has the sensors that a task needs.
bool suits(const Body& body, const std::string& task);
/// The first task that it suits.
std::string taskFor(const Body& body);

} // namespace zoo
