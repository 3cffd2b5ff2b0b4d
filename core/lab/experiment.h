#pragma once

#include "core/brain/brain.h"
#include "core/brain/motif.h"
#include "core/lab/settings.h"
#include "core/search/optimiser.h"
#include "core/tasks/task.h"

#include <memory>

namespace zoo {

constexpr double kLongestTrial = 3600; ///< Simulated seconds.
constexpr int kMostSteps = 720'000;    ///< An hour at 200 Hz. It bounds a recording's memory.

/// The score of a trial that blew up: below any that a creature can earn, and finite, so that any format
/// holds it.
constexpr double kDivergedScore = -1e9;

/// "3.14 m", or "diverged".
std::string describeScore(double score);

/// A body and its settings: all that is needed to make a run, or any trial of it, again.
struct Experiment {
    std::shared_ptr<const Body> body;
    Settings settings;

    /// Throws an InputError that begins with `where` if the body and settings cannot be evolved together.
    void validate(const std::string& where) const;

    /// A safe beginning for the names of its files: "agent-3-seed-7".
    std::string fileStem() const;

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

    std::unique_ptr<Task> makeTask() const;
    std::unique_ptr<Brain> makeBrain(int lanes) const;
    std::unique_ptr<Optimiser> makeOptimiser(Population start) const;
};

/// Throws an InputError that begins with `where` if a body has nothing to evolve.
void requireMotors(const Body& body, const std::string& where);

/// "block" for a body with field sensors, and "walk" for any other.
std::string taskFor(const Body& body);

} // namespace zoo
