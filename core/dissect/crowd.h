#pragma once

#include "core/dissect/race.h"
#include "core/support/progress.h"

namespace zoo {

constexpr int kCrowdSize = 16;
constexpr int kStoryLaps = 7;
constexpr double kLapSeconds = 3; ///< As it is watched.

/// Creatures that set off together. Each runs alone on the batch stepper, so none meets another.
struct Lap {
    std::vector<std::shared_ptr<const Recording>> trials; ///< The leader's first.
    int generation = 0;
    double pace = 1; ///< How many times faster than life it must be played to last as long as was asked.
};

/// A sample of the last generation, evenly spaced by rank from its best to its worst.
std::vector<Entrant> sampleCrowd(const Run& run);

/// A lap that takes `seconds` to watch. Creatures that have far to steer get longer, at a faster pace.
Lap recordLap(std::span<const Entrant> crowd, double seconds, const Progress& progress = {});

/// The generations that tell a run's story: the first, the last, and those of champions between whose scores
/// are as evenly spaced as can be. No champion comes twice.
std::vector<int> milestones(const Run& run, int most);

/// Reads "0, 20, 200". Throws an InputError that begins with `where` unless the run has them all.
std::vector<int> parseGenerations(const std::string& text, const Run& run, const std::string& where);

/// Half a minute of laps, one for each generation. Each has that generation's champion, with the earlier ones
/// behind it. The first generation runs as a whole crowd, if its seed can give that again.
std::vector<Lap> recordStory(const Run& run, std::span<const int> generations, const Progress& progress = {});

} // namespace zoo
