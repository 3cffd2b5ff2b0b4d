#pragma once

#include "core/study/results.h"

namespace zoo {

/// What one run, or in a correlation of means one condition, came to.
struct Observation {
    int run = 0; ///< For a condition, its best.
    double value = 0;
    double against = 0;
};

/// One measure of one condition: a curve, a bar or a cloud of points.
struct Series {
    std::string label;
    int condition = 0;
    std::vector<Observation> observations;
    Estimate estimate;
    double against = 0; ///< The observations' mean.
    std::vector<Estimate> curve;
    MeasureInfo::Range range = MeasureInfo::Range::Any;

    /// The run with the highest value, if there is one.
    std::optional<int> bestRun() const;
};

struct Comparison {
    std::string first;
    std::string second;
    std::string method;
    int count = 0; ///< Of runs in all, or of pairs.
    TestResult result;
    double adjusted = 1;                ///< p after Holm's correction, over its analysis.
    std::optional<Estimate> difference; ///< The first's mean less the second's.
};

/// An analysis, worked out. The run is the sample, and only finished runs count.
struct Finding {
    Analysis analysis;
    std::vector<Series> series;
    std::vector<Comparison> comparisons;
};

Finding analyse(const StudyResults& results, const Analysis& analysis);

/// Tables of text, for the report and the window. The first row heads the columns.
using TextTable = std::vector<std::vector<std::string>>;
TextTable describeSeries(const Finding& finding);
TextTable describeComparisons(const Finding& finding);
/// For each condition, its champions' tested scores and the audit's verdicts.
TextTable describeChampions(const StudyResults& results);
/// How many champions are sound, unsound, unaudited or untested, in sentences.
std::string describeSoundness(const StudyResults& results);
/// What was run: for each stage, every setting, with all the values that its conditions have.
TextTable describeMethods(const StudyResults& results);

} // namespace zoo
