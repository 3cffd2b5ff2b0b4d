#pragma once

#include "core/analysis/inference.h"
#include "core/study/measurement.h"
#include "core/study/study_folder.h"

namespace zoo {

/// What is known of one of a study's runs.
struct RunResult {
    FoundRun::Status status = FoundRun::Status::Missing;
    std::string problem; ///< Anything that a reader should know, even of a finished run.
    Measures measures;   ///< Empty unless it is finished.
    Champion champion;
    std::string arithmetic; ///< The program's version and fingerprint.
    // By generation. Stored results have neither.
    std::vector<double> best;
    std::vector<double> mean;

    /// Nothing if it is lacking, or is the score of a trial that diverged.
    std::optional<double> measure(const std::string& name) const;
};

/// A condition's means over its runs, by generation.
struct ConditionCurves {
    std::vector<Estimate> best;
    std::vector<Estimate> mean;
};

struct StudyResults {
    Study study;
    std::filesystem::path folder; ///< Empty for results that are shipped.
    std::vector<RunResult> runs;  ///< As the study numbers them.
    std::vector<ConditionCurves> curves;
    std::vector<std::string> strays; ///< Run files in the folder that are not the study's.

    /// With the body, stage and start of its champion's own trial.
    Experiment experimentOf(int run) const;
    /// Those that a condition's tables always have, and any others that were taken.
    std::vector<std::string> measureNames(int condition) const;
    /// From those of its runs that have the measure.
    std::vector<double> valuesOf(int condition, const std::string& measure) const;
    int finishedCount() const;
    /// A line for each run that is not finished and whole, and for each stray.
    std::vector<std::string> problems() const;
};

/// A mean, with an interval that stays within the measure's range.
Estimate estimateMeasure(std::span<const double> values, MeasureInfo::Range range);

/// Reads every run in a study's folder.
StudyResults collectResults(const std::filesystem::path& folder);
/// The same for watching it fill. Runs that were whole are not read again, and a condition with no finished
/// run gets the curves of its unfinished ones.
StudyResults refreshResults(StudyResults earlier);

} // namespace zoo
