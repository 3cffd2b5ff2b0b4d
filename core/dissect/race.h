#pragma once

#include "core/evolve/run.h"
#include "core/support/progress.h"
#include "core/trial/recording.h"

namespace zoo {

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
    std::optional<double> fitness; ///< Its score as a champion.
    Interventions interventions;

    /// Its name, with its typical score if it has one.
    std::string label() const;
};

/// The champion of the run called `runName`, as of a generation or of the last.
Entrant enterChampion(const Run& run, const std::string& runName, std::optional<int> generation = {});

/// The first and last champions of a run, and up to three between.
std::vector<Entrant> enterGenerations(const Run& run, const std::string& runName);

/// An entrant's trial.
struct Heat {
    Entrant entrant;
    Scenario scenario;
};

/// All run for `seconds`, or else for the longest of their own trials. Scores under different formulas cannot
/// be ranked, so such entrants are all scored by their tasks' usual ones.
std::vector<Heat> planRace(const std::vector<Entrant>& entrants, std::optional<double> seconds);
/// On all cores.
std::vector<std::shared_ptr<const Recording>> recordRace(std::span<const Heat> heats);

struct TestedTrial {
    double typicalScore = 0;
    std::shared_ptr<const Recording> recording;
};

/// The trials on show of `count` of a run's brains, side by side on the caller's threads. `test` tests one as
/// a champion.
std::vector<TestedTrial> recordTested(const Run& run, int count, const std::function<Champion(int)>& test,
                                      const Progress& progress);

} // namespace zoo
