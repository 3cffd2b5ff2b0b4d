#include "core/study/marking.h"

#include "core/store/csv.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/text.h"
#include "core/trial/recording.h"

#include <fmt/format.h>
#include <tbb/parallel_for.h>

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

void replayForMarking(const Run& run, Marking& marking)
{
    const Champion& champion = run.champion({}, marking.file);
    const Experiment experiment = run.experimentOf(champion);
    marking.bestFitness = champion.fitness;
    marking.storedFitness = champion.trialFitness;
    marking.replayedFitness =
        scoreTrial(experiment, champion.genome, {.start = experiment.standardStart()}).fitness;
    if (run.foreign()) {
        marking.status = Marking::Status::OtherBuild;
        marking.note = kForeignRunNote;
    } else if (marking.replayedFitness != marking.storedFitness) {
        marking.status = Marking::Status::Differs;
        marking.note = "Its champion does not give its stored score, though this build's arithmetic made it.";
    } else {
        marking.status = Marking::Status::Reproduced;
    }
}

Marking markRun(const std::string& file, const std::optional<ExperimentRequest>& model)
{
    Marking marking{file};
    if (isArchiveName(file) || std::filesystem::is_directory(file)) {
        marking.note = isArchiveName(file) ? "It is an archive. Unpack it." : "This folder holds no run.";
        return marking;
    }
    std::optional<Run> run;
    try {
        run = loadRun(file);
    } catch (const InputError& error) {
        marking.note = error.what();
        return marking;
    }
    marking.status = Marking::Status::Empty;
    marking.experiment = run->experiment;
    marking.changes = changesFrom(run->experiment, model);
    if (run->history.empty())
        return marking;
    marking.progress =
        run->finished()
            ? "finished"
            : "stopped at " + run->experiment.settings.describeGeneration(run->history.back().index);
    if (!run->origin.empty())
        marking.changes.push_back("from=" + run->origin);
    replayForMarking(*run, marking);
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
    std::map<std::string, std::vector<Marking*>> groups;
    for (Marking& marking : markings)
        if (marking.experiment)
            groups[identityOf(*marking.experiment)].push_back(&marking);
    for (const auto& [identity, group] : groups)
        for (Marking* marking : group)
            for (auto other = group.begin(); other != group.end() && marking->twins.size() < kMostNamed;
                 ++other)
                if (*other != marking)
                    marking->twins.push_back((*other)->file);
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
                              const std::optional<ExperimentRequest>& model)
{
    std::vector<Marking> markings(files.size());
    tbb::parallel_for(size_t{0}, files.size(),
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
