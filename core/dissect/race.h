#pragma once

#include "core/evolve/run.h"

namespace zoo {

class Recording;

constexpr int kMostEntrants = 16;

/// Throws an InputError if a race cannot have this many entrants.
void requireRoomInRace(size_t entrants);

/// A champion with a name to race under. Each runs alone, in its own run's world.
struct Entrant {
    std::string name;
    Experiment experiment;
    Genome genome;
    std::string run;               ///< Whose champion it is, if any run's.
    std::optional<int> generation; ///< Nothing for the last.
};

/// The champion of the run called `runName`, as of a generation or of the last.
Entrant enterChampion(const Run& run, const std::string& runName, std::optional<int> generation = {});

/// The first and last champions of a run, and up to three between, closer together where progress is fastest.
std::vector<Entrant> enterGenerations(const Run& run, const std::string& runName);

/// Scores under different formulas cannot be ranked, so such entrants are all scored on distance.
std::vector<Entrant> scoredAlike(std::vector<Entrant> entrants);

/// Seconds: the longest of the entrants' own trials, which all of them then run for.
double raceDuration(std::span<const Entrant> entrants);

/// Each entrant's trial, on all cores. Throws an InputError that begins with `where` if it cannot last that
/// long.
std::vector<std::shared_ptr<const Recording>> recordRace(std::span<const Entrant> entrants, double seconds,
                                                         const std::string& where);

} // namespace zoo
