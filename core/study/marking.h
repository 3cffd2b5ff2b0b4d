#pragma once

#include "core/store/documents.h"
#include "core/support/progress.h"

#include <iosfwd>

namespace zoo {

/// What a lecturer needs to know about one run that was handed in.
struct Marking {
    enum class Status {
        Reproduced, ///< Its champion earns exactly its stored scores, and its seed gives its generation 0.
        OtherBuild, ///< Other arithmetic may have made it, so those may differ through no fault of its own.
        Differs,    ///< They differ though this arithmetic made it, or by more than arithmetic explains.
        Empty,      ///< It was stopped before it had a champion.
        Unreadable,
    };

    std::string file;
    Status status = Status::Unreadable;
    std::optional<Experiment> experiment;
    std::string progress;                ///< "finished", or how far it got.
    std::vector<std::string> changes;    ///< From the template, as "key=value". The seed is not among them.
    std::optional<double> bestFitness;   ///< As it is recomputed, never as it is stored.
    std::optional<double> storedFitness; ///< Of the one trial that is replayed.
    std::optional<double> replayedFitness;
    std::vector<std::string> twins; ///< The other files that are the same run.
    std::string note;
    /// What only a copy shares with it, whatever seed that names. It may be empty.
    std::string birthmark;
    bool inherited = false; ///< Whether it began with another run's genomes.

    std::string statusName() const;
    bool isFaulty() const { return status == Status::Differs || status == Status::Unreadable; }
};

/// "ann.zip"
bool isArchiveName(const std::string& name);

/// Replays each run, on all cores. With no template, changes are from the defaults of each run's own body
/// and task. A template's body may be null, to allow any. Throws Cancelled.
std::vector<Marking> markRuns(const std::vector<std::string>& files,
                              const std::optional<ExperimentRequest>& model, const Progress& progress = {});

/// docs/lessons.md lists the columns.
void writeMarkingTable(std::ostream& stream, std::span<const Marking> markings);

} // namespace zoo
