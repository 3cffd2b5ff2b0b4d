#include "app/marking.h"

#include "core/store/run_reader.h"
#include "core/study/marking.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

namespace fs = std::filesystem;

bool isRunName(const std::string& name)
{
    return isExample(name) || lowerCase(name).ends_with(".zoorun");
}

/// Any folder but a study's.
bool isPile(const std::string& name)
{
    return fs::is_directory(name) && !fs::exists(fs::path(name) / "plan.toml");
}

/// Runs, however a browser has renamed them, and archives, which get a row that says to unpack them. Hidden
/// files are unfinished copies, or what macOS adds to an archive.
bool wasHandedIn(const fs::path& path)
{
    const std::string name = lowerCase(path.filename().string());
    return !fs::is_directory(path) && !name.starts_with('.') && !name.ends_with("-journal") &&
           (name.find(".zoorun") != std::string::npos || isArchiveName(name));
}

/// A student's folder with nothing in it is listed itself, so that no one goes missing from the table.
std::vector<std::string> gatherFolder(const std::string& folder)
{
    std::vector<std::string> found;
    for (const fs::path& path : fs::recursive_directory_iterator(folder))
        if (wasHandedIn(path))
            found.push_back(path.string());
    if (found.empty())
        throw InputError(folder, "holds no .zoorun file", "Name the folder that the runs were handed in to.");
    for (const fs::path& path : fs::directory_iterator(folder))
        if (const std::string name = path.filename().string();
            fs::is_directory(path) && isPile(folder) && !name.starts_with('.') && name != "__MACOSX" &&
            std::ranges::none_of(fs::recursive_directory_iterator(path), wasHandedIn))
            found.push_back(path.string());
    std::ranges::sort(found);
    return found;
}

std::vector<std::string> gatherRuns(const std::vector<std::string>& names)
{
    std::vector<std::string> files;
    for (const std::string& name : names)
        std::ranges::copy(fs::is_directory(name) ? gatherFolder(name) : std::vector{name},
                          std::back_inserter(files));
    return files;
}

ExperimentRequest loadTemplate(const std::string& name)
{
    if (documentKind(name) != DocumentKind::Run)
        return loadExperiment(name);
    const Experiment experiment = loadRun(name).experiment;
    ExperimentRequest request{experiment.body, experiment.changes()};
    request.assignments.push_back({"task", experiment.settings.task});
    return request;
}

Json markingJson(const Marking& row)
{
    const auto number = [](const std::optional<double>& value) { return value ? Json(*value) : Json(); };
    return {{"file", row.file},
            {"status", row.statusName()},
            {"body", row.experiment ? Json(row.experiment->body->name) : Json()},
            {"seed", row.experiment ? Json(row.experiment->settings.seed) : Json()},
            {"progress", row.progress},
            {"changes", row.changes},
            {"best_fitness", number(row.bestFitness)},
            {"stored_fitness", number(row.storedFitness)},
            {"replayed_fitness", number(row.replayedFitness)},
            {"same_run_as", row.twins},
            {"note", row.note}};
}

std::string describeMarkings(const std::vector<Marking>& rows)
{
    size_t widest = 4;
    for (const Marking& row : rows)
        widest = std::max(widest, row.file.size());
    const auto line = [widest](const auto&... cells) {
        return fmt::format("{1:<{0}}  {2:<13} {3:>6} {4:>12} {5:>12}  {6}", widest, cells...);
    };
    std::string text = line("file", "status", "seed", "stored", "replayed", "changes and remarks");
    for (const Marking& row : rows) {
        const auto score = [&](const std::optional<double>& value) {
            return value ? row.experiment->settings.describeScore(*value) : "";
        };
        std::vector<std::string> remarks = row.changes;
        if (!row.progress.empty() && row.progress != "finished")
            remarks.push_back(row.progress);
        if (!row.twins.empty())
            remarks.push_back(fmt::format("same run as {}", fmt::join(row.twins, ", ")));
        if (row.status == Marking::Status::Unreadable)
            remarks.push_back(row.note);
        text += "\n" + line(row.file, row.statusName(),
                            row.experiment ? std::to_string(row.experiment->settings.seed) : "",
                            score(row.storedFitness), score(row.replayedFitness),
                            fmt::to_string(fmt::join(remarks, "; ")));
    }
    if (std::ranges::count(rows, Marking::Status::OtherBuild, &Marking::status) > 0)
        text += "\n\nAnother build or kind of machine rounds differently, so there a different replay is no "
                "fault.";
    return text;
}

} // namespace

void MarkingOptions::declare(Command& command)
{
    command.option("--template", model, "FILE",
                   "The experiment or run that the runs' changes are listed against");
    command.optionalOutput(output, "Also write the table of runs as CSV");
}

bool MarkingOptions::applyTo(const std::vector<std::string>& names) const
{
    return model || !output.path.empty() || std::ranges::any_of(names, isPile) ||
           (names.size() > 1 && std::ranges::any_of(names, isRunName));
}

void MarkingOptions::mark(const std::vector<std::string>& names, bool json) const
{
    if (!output.path.empty()) {
        requireExtension(output.path, {".csv"});
        requireWritable(output.path, output.overwrite());
    }
    const std::vector<Marking> rows =
        markRuns(gatherRuns(names), model ? std::optional(loadTemplate(*model)) : std::nullopt);
    if (!output.path.empty())
        writeFile(output.path, output.overwrite(),
                  [&](std::ostream& stream) { writeMarkingTable(stream, rows); });
    Json list = Json::array();
    std::ranges::transform(rows, std::back_inserter(list), markingJson);
    printResult(json, list, describeMarkings(rows));
    if (const auto faulty = std::ranges::count_if(rows, &Marking::isFaulty); faulty > 0)
        throw InputError(
            "check",
            fmt::format("{} of {} runs cannot be read, or replay to another score", faulty, rows.size()),
            "The table names them.");
}

} // namespace zoo
