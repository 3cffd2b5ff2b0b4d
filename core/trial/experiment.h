#pragma once

#include "core/brain/motif.h"
#include "core/trial/settings.h"
#include "core/trial/setup.h"

#include <memory>

namespace zoo {

constexpr double kLongestTrial = 3600; ///< Simulated seconds.
constexpr int kMostSteps = 720'000;    ///< An hour at 200 Hz. It bounds a recording's memory.

/// A body and its settings: all that is needed to make a run, or any trial of it, again.
struct Experiment {
    std::shared_ptr<const Body> body;
    Settings settings;
    Stage stage = Stage::Food; ///< Of the river task's starts. A run's generations each have their own.

    /// The parts that its task is built from. The experiment must outlive the result.
    std::unique_ptr<Setup> setup() const;

    /// Throws an InputError that begins with `where` if the body and settings cannot be evolved together.
    void validate(const std::string& where) const;

    /// The body's title, if it has one, for captions.
    std::string title() const;
    /// A safe beginning for the names of its files: "agent-3-seed-7".
    std::string fileStem() const;

    /// Its settings that are not what its task and body would give.
    std::vector<Assignment> changes() const;
    WorldSettings world() const;
    Motif motif() const;
    /// Where the trial that a champion stores begins.
    Start standardStart() const;
    /// Another start of the kind that evolution used, or for walking a nudged one.
    Start freshStart(int seed) const;
    int geneCount() const;
    /// The brain's wiring, with the body's names for the sensors.
    Wiring wiring() const;

    /// One like those of a first population.
    Genome randomGenome(int seed) const;
};

/// Throws an InputError that begins with `where` if a body has nothing to evolve.
void requireMotors(const Body& body, const std::string& where);

/// Puts back the defaults that one body's own settings replaced, and applies another's. `before` may be null.
void exchangeBodySettings(Settings& settings, const Body* before, const Body& after);
/// Whether a body has the sensors that a task needs.
bool suits(const Body& body, const std::string& task);
/// The default task: "block" for a body with field sensors, and "walk" for any other.
std::string taskFor(const Body& body);

} // namespace zoo
