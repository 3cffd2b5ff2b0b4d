#pragma once

#include "core/store/documents.h"
#include "core/trial/intervention.h"

#include <filesystem>
#include <set>

namespace zoo {

/// Scores a finished run's champion, or its whole population, on fresh starts, perhaps at another task.
struct Evaluation {
    std::string name;
    Settings settings;
    int trials = 1; ///< For each genome.
    int steps = 0;
    int odeSample = 0; ///< This many of the trials are run in ODE too.
    bool ofChampion = false;
    Interventions interventions; ///< Cuts and injuries.
};

/// One way to evolve, which is run once for each seed.
struct Condition {
    std::string stage;
    std::string label; ///< "agent-3 hidden=5". Unique in its stage.
    /// What sets it apart: "body", "condition", "control", or settings' keys, each with its value.
    std::map<std::string, std::string> factors;
    Experiment experiment;
    std::optional<int> origin; ///< The condition whose run of the same seed gives its first population.
    std::vector<Evaluation> evaluations;
    int auditStarts = 0;                            ///< 0 if its champions are not audited.
    int mostRuns = std::numeric_limits<int>::max(); ///< If its stage has fewer seeds than the study.
    std::string folder;                             ///< Its label, made safe, and unique in its stage.
    std::set<std::string> analysed;                 ///< The measures that analyses ask of it.

    /// Of a factor, or else of a setting. Empty if it has neither.
    std::string valueOf(const std::string& key) const;
    /// The figures that each of its runs yields, which tables always have.
    std::vector<std::string> measureNames() const;
    /// Those, and then the ones that tables have only if they were taken.
    std::vector<MeasureInfo> allMeasures() const;
    /// Of one of those.
    MeasureInfo measureInfo(const std::string& name) const;
    /// Those of the champion's own trial and body, which are taken if an analysis asks for any.
    std::vector<MeasureInfo> trialMeasures() const;
};

/// What an audit yields. Older ones have only the first `kFirstAuditMeasures`.
const std::vector<MeasureInfo>& auditMeasureInfos();
constexpr size_t kFirstAuditMeasures = 6;

/// A figure that each run of a stage yields.
struct Measure {
    std::string stage;
    std::string name;
    std::string label;
};

/// A figure, with any tests, that the report is to hold. docs/studies.md explains each kind.
struct Analysis {
    enum class Kind { Curves, Compare, Correlate, Footprints, Strip, PathGrid };

    Kind kind = Kind::Compare;
    std::string title;
    std::string unit; ///< The label of the axis that the measures are on.
    std::vector<Measure> measures;
    std::map<std::string, std::vector<std::string>> where;
    std::optional<Measure> against; ///< The X of a correlation.
    std::optional<Measure> minus;   ///< Subtracted from its Y.
    bool ofMeans = false;           ///< It correlates conditions' means, not runs.
    std::string by;                 ///< Only conditions that differ in this alone are compared.
    bool paired = false;            ///< By seed.
    std::optional<Start> start;     ///< Of a strip, in place of the stored trial's.
    std::optional<std::pair<double, double>> times; ///< s

    bool covers(const Condition& condition, const Measure& measure) const;
};

/// All that defines a study, so that its folder needs no other file.
struct StudyText {
    std::string source;
    std::map<std::string, std::string> bodies; ///< Their TOML, by the names that the source calls them.
    std::optional<int> runs;                   ///< In place of the source's.
    std::optional<int> generations;            ///< Of every stage.
    Defaults defaults = Defaults::Present;     ///< A plan of format 1 was made under the coarse ones.
};

/// A comparison over many seeds. Its runs are numbered seed by seed, so that more seeds only add numbers.
struct Study {
    StudyText text;
    std::string title;
    std::string description;
    int runs = 0; ///< For each condition, at most. Change it with `setRuns`.
    int firstSeed = 1;
    std::vector<std::string> stages;
    std::vector<Condition> conditions; ///< An origin comes before those that start from it.
    std::vector<Analysis> analyses;
    std::vector<std::pair<int, int>> places; ///< Each run's seed and condition, in order.

    int conditionCount() const { return static_cast<int>(conditions.size()); }
    void setRuns(int count);
    int runCount() const { return static_cast<int>(places.size()); }
    const Condition& conditionOf(int run) const { return conditions[places[run].second]; }
    int seedOf(int run) const { return places[run].first; }
    int runOf(int seed, int condition) const;
    std::vector<int> runsOf(int condition) const;
    Experiment experimentOf(int run) const;
    std::optional<int> originOf(int run) const;
    /// From the study's folder: "runs/walk/agent-3_hidden=5/seed-7.zoorun".
    std::filesystem::path fileOf(int run) const;
};

/// Bodies that the text does not hold yet are looked for from `folder`, and added to it.
Study parseStudy(StudyText text, const std::string& fileName, const std::filesystem::path& folder = {});
/// A shipped study's name, a study file, or a study's folder. If the runs are to go in a `folder` that has a
/// plan, the study keeps that plan's defaults.
Study loadStudy(const std::string& name, std::optional<int> runs = {}, std::optional<int> generations = {},
                const std::filesystem::path& folder = {});

/// The text of a `plan.toml`.
StudyText parsePlan(std::string_view toml, const std::string& fileName);

/// Writes `plan.toml`, from which `loadStudy` reads a folder's study.
void savePlan(const Study& study, const std::filesystem::path& folder);
bool hasPlan(const std::filesystem::path& folder);
/// Whether a run file is where a study keeps its runs.
bool belongsToStudy(const std::filesystem::path& run);

} // namespace zoo
