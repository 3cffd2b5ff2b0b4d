#pragma once

#include "core/store/documents.h"

#include <iosfwd>

namespace zoo {

/// What a lecturer needs to know about one run that was handed in.
struct Marking {
    enum class Status {
        Reproduced, ///< Its champion replays to exactly the stored score.
        OtherBuild, ///< Other arithmetic made it, so its replay may differ through no fault of its own.
        Differs,    ///< This arithmetic made it, yet the replay differs.
        Empty,      ///< It was stopped before it had a champion.
        Unreadable,
    };

    std::string file;
    Status status = Status::Unreadable;
    std::optional<Experiment> experiment;
    std::string progress;             ///< "finished", or how far it got.
    std::vector<std::string> changes; ///< From the template, as "key=value". The seed is not among them.
    std::optional<double> bestFitness;
    std::optional<double> storedFitness; ///< Of the one trial that is replayed.
    std::optional<double> replayedFitness;
    std::vector<std::string> twins; ///< The other files with the same body, settings and seed.
    std::string note;

    std::string statusName() const;
    bool isFaulty() const { return status == Status::Differs || status == Status::Unreadable; }
};

/// "ann.zip"
bool isArchiveName(const std::string& name);

/// Replays each run, on all cores. With no template, changes are from the defaults of each run's own body
/// and task. A template's body may be null, to allow any.
std::vector<Marking> markRuns(const std::vector<std::string>& files,
                              const std::optional<ExperimentRequest>& model);

/// docs/lessons.md lists the columns.
void writeMarkingTable(std::ostream& stream, std::span<const Marking> markings);

} // namespace zoo
