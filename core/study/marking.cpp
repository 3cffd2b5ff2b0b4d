#include "core/study/marking.h"

#include "core/dissect/typical.h"
#include "core/evolve/evolution.h"
#include "core/evolve/judge.h"
#include "core/store/csv.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/parallel.h"
#include "core/support/text.h"
#include "core/trial/recording.h"

#include <fmt/ranges.h>

namespace zoo {
namespace {

/// The same whatever the file's comments, layout and line ends.
std::string bodyDigest(const Body& body)
{
    return TomlValue::parse(body.source, body.name).canonical();
}

std::vector<std::string> changesFrom(const Experiment& mine, const std::optional<ExperimentRequest>& model)
{
    std::vector<std::string> changes;
    const std::shared_ptr<const Body> body = model && model->body ? model->body : mine.body;
    if (bodyDigest(*body) != bodyDigest(*mine.body))
        changes.push_back("body=" + mine.body->name + (body->name == mine.body->name ? " (edited)" : ""));
    const Settings usual =
        model ? ExperimentRequest{body, model->assignments}.resolve().settings : mine.settings;
    if (usual.task != mine.settings.task) // Then the settings have too little in common to compare.
        changes.push_back("task=" + mine.settings.task);
    for (const Assignment& change :
         model&& usual.task == mine.settings.task ? changesIn(mine.settings, usual) : mine.changes())
        if (change.key != "seed")
            changes.push_back(change.key + "=" + change.text);
    return changes;
}

/// Whether no rounding could have raised a champion's score so far: to above its best from many starts, by as
/// much again as they differ.
bool isBeyondItsSpread(const Experiment& experiment, const Champion& champion, double recomputed)
{
    constexpr int kNudges = 16;
    constexpr double kLeastSlack = 1; // m or points.
    std::vector<Start> starts = matchedStarts(experiment, {.start = experiment.standardStart()});
    for (int seed = 1; seed <= kNudges; ++seed)
        starts.push_back(nudged(experiment.standardStart(), seed));
    std::vector<double> scores =
        batchEvaluator(experiment, kCallersThreads)
            .score(trialsOf({&champion.genome, 1}, starts), experiment.settings.replaySteps());
    std::erase(scores, kDivergedScore);
    if (scores.empty())
        return champion.fitness > recomputed;
    const auto [low, high] = std::ranges::minmax(scores);
    return champion.fitness > std::max(recomputed, experiment.withCredit(high)) +
                                  std::max({high - low, std::abs(high) / 2, kLeastSlack});
}

bool beginsAsItsSeedDoes(const Run& run)
{
    Run again{run.experiment};
    again.experiment.settings.setLastGeneration(0);
    evolve(again, kCallersThreads);
    return again.history.front().champion->genome == run.history.front().champion->genome;
}

void replayForMarking(const Run& run, Marking& marking)
{
    using enum Marking::Status;
    const Champion& champion = run.champion({}, marking.file);
    const Experiment experiment = run.experimentOf(champion);
    const double recomputed = Judge(run.experiment).rescore(champion).fitness;
    const bool foreign = run.foreign();
    marking.bestFitness = recomputed;
    marking.storedFitness = champion.trialFitness;
    marking.replayedFitness =
        scoreTrial(experiment, champion.genome, {.start = experiment.standardStart()}).fitness;

    std::string fault;
    if (recomputed != champion.fitness)
        fault = fmt::format("Its champion scores {}, but the file says {}.", recomputed, champion.fitness);
    else if (!foreign && marking.replayedFitness != marking.storedFitness)
        fault = "Its champion's trial does not give its stored score.";
    else if (!foreign && run.origin.empty() && !beginsAsItsSeedDoes(run))
        fault = "Its seed and settings do not give its generation 0.";

    const auto conclude = [&](Marking::Status status, std::string_view note) {
        marking.status = status;
        marking.note = fault + (fault.empty() || note.empty() ? "" : " ") + std::string(note);
    };
    if (fault.empty() && !foreign)
        conclude(Reproduced, "");
    else if (run.native())
        conclude(Differs, "This build's arithmetic made it.");
    else if (champion.fitness > recomputed && isBeyondItsSpread(experiment, champion, recomputed))
        conclude(Differs, "That is more than other arithmetic explains.");
    else
        conclude(
            OtherBuild,
            foreign
                ? kForeignRunNote
                : "Its fingerprint is of an older kind, which cannot tell whether other arithmetic made it.");
}

/// Inherited genomes may well lead generation 0 under any seed, so then generation 1 counts too.
std::string birthmarkOf(const Run& run)
{
    std::string genome = fmt::to_string(fmt::join(run.history.front().champion->genome, " "));
    if (run.origin.empty())
        return genome;
    return run.history.size() > 1
               ? fmt::format("{} {} {}", genome, run.history[1].mean, run.history[1].deviation)
               : "";
}

void examineRun(Marking& marking, const std::optional<ExperimentRequest>& model)
{
    const std::string& file = marking.file;
    if (isArchiveName(file)) {
        marking.note = "It is an archive. Unpack it.";
        return;
    }
    if (std::error_code error; std::filesystem::is_directory(file, error)) {
        const std::filesystem::directory_iterator listing(file, error);
        marking.note = error ? fmt::format("This folder cannot be read ({}).", error.message())
                             : "This folder holds no run.";
        return;
    }
    const Run run = loadRun(file);
    marking.experiment = run.experiment;
    marking.changes = changesFrom(run.experiment, model);
    if (run.history.empty()) {
        marking.status = Marking::Status::Empty;
        return;
    }
    marking.progress =
        run.finished() ? "finished"
                       : "stopped at " + run.experiment.settings.describeGeneration(run.history.back().index);
    marking.birthmark = birthmarkOf(run);
    marking.inherited = !run.origin.empty();
    if (marking.inherited)
        marking.changes.push_back("from=" + run.origin);
    replayForMarking(run, marking);
}

Marking markRun(const std::string& file, const std::optional<ExperimentRequest>& model)
{
    Marking marking{file};
    try {
        examineRun(marking, model);
    } catch (const std::exception& error) { // One file's fault must not cost the others their rows.
        marking.note = error.what();
    }
    return marking;
}

/// A longer run of the same seed is still the same run, so the budget is left out.
std::string identityOf(Experiment experiment)
{
    experiment.settings.setLastGeneration(0);
    return bodyDigest(*experiment.body) + describeChanges(experiment.settings);
}

void findTwins(std::vector<Marking>& markings)
{
    constexpr size_t kMostNamed = 10; // Or a class that all kept one seed would fill the table with names.
    std::vector<std::string> identities;
    identities.reserve(markings.size());
    for (const Marking& marking : markings)
        identities.push_back(marking.experiment ? identityOf(*marking.experiment) +
                                                      (marking.inherited ? marking.birthmark : "")
                                                : "");
    // One seed may give the same first champion under two settings, but two seeds never do.
    const auto isRelabelled = [](const Marking& one, const Marking& other) {
        return one.experiment && other.experiment && !one.birthmark.empty() &&
               one.birthmark == other.birthmark &&
               one.experiment->settings.seed != other.experiment->settings.seed;
    };
    for (size_t one = 0; one < markings.size(); ++one)
        for (size_t other = 0; other < markings.size() && markings[one].twins.size() < kMostNamed; ++other)
            if (one != other && !identities[one].empty() &&
                (identities[one] == identities[other] || isRelabelled(markings[one], markings[other])))
                markings[one].twins.push_back(markings[other].file);
}

} // namespace

bool isArchiveName(const std::string& name)
{
    return std::ranges::any_of(std::array{".zip", ".tar", ".gz", ".tgz", ".xz", ".7z", ".rar"},
                               [&](const char* end) { return lowerCase(name).ends_with(end); });
}

std::string Marking::statusName() const
{
    return std::array{"reproduced", "another build", "differs", "empty",
                      "unreadable"}[static_cast<int>(status)];
}

std::vector<Marking> markRuns(const std::vector<std::string>& files,
                              const std::optional<ExperimentRequest>& model, const Progress& progress)
{
    std::vector<Marking> markings(files.size());
    forEachInParallel(files.size(), progress,
                      [&](size_t index) { markings[index] = markRun(files[index], model); });
    findTwins(markings);
    return markings;
}

void writeMarkingTable(std::ostream& stream, std::span<const Marking> markings)
{
    CsvWriter table(stream);
    for (const char* column : {"file", "status", "body", "seed", "progress", "changes", "best_fitness",
                               "stored_fitness", "replayed_fitness", "same_run_as", "note"})
        table << column;
    table.endRow();
    for (const Marking& row : markings) {
        table << row.file << row.statusName() << (row.experiment ? row.experiment->body->name : "")
              << (row.experiment ? std::optional(row.experiment->settings.seed) : std::nullopt)
              << row.progress << fmt::to_string(fmt::join(row.changes, "; ")) << row.bestFitness
              << row.storedFitness << row.replayedFitness << fmt::to_string(fmt::join(row.twins, "; "))
              << row.note;
        table.endRow();
    }
}

} // namespace zoo
