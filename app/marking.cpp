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
    std::error_code forbidden;
    return fs::is_directory(name, forbidden) && !fs::exists(fs::path(name) / "plan.toml", forbidden);
}

/// Runs, however a browser has renamed them, and archives, which get a row that says to unpack them. Hidden
/// files are unfinished copies, or what macOS adds to an archive.
bool wasHandedIn(const fs::path& path)
{
    const std::string name = lowerCase(path.filename().string());
    return !name.starts_with('.') && !name.ends_with("-journal") &&
           (name.find(".zoorun") != std::string::npos || isArchiveName(name));
}

/// A folder that cannot be read is listed itself, as is a student's with nothing in it, so that no one goes
/// missing from the table.
void gatherFolder(const fs::path& folder, bool ofStudents, std::vector<std::string>& found)
{
    std::error_code error;
    fs::directory_iterator entries(folder, error);
    for (; !error && entries != fs::directory_iterator(); entries.increment(error)) {
        const fs::path& path = entries->path();
        const std::string name = path.filename().string();
        const size_t before = found.size();
        std::error_code forbidden;
        const bool isFolder = entries->is_directory(forbidden);
        if (isFolder && (ofStudents || !entries->is_symlink(forbidden)))
            gatherFolder(path, false, found);
        if (isFolder ? ofStudents && found.size() == before && !name.starts_with('.') && name != "__MACOSX"
                     : wasHandedIn(path))
            found.push_back(path.string());
    }
    if (error)
        found.push_back(folder.string());
}

std::vector<std::string> gatherRuns(const std::vector<std::string>& names)
{
    std::vector<std::string> files;
    for (const std::string& name : names) {
        std::vector<std::string> found;
        if (std::error_code forbidden; fs::is_directory(name, forbidden)) {
            gatherFolder(name, isPile(name), found);
            if (found.empty() && names.size() == 1)
                throw InputError(name, "holds no .zoorun file",
                                 "Name the folder that the runs were handed in to.");
        }
        std::ranges::sort(found);
        std::ranges::copy(found.empty() ? std::vector{name} : found, std::back_inserter(files));
    }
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
        return fmt::format("{1:<{0}}  {2:<13} {3:>6} {4:>12} {5:>12} {6:>12}  {7}", widest, cells...);
    };
    std::string text = line("file", "status", "seed", "score", "stored", "replayed", "changes and remarks");
    for (const Marking& row : rows) {
        const auto score = [&](const std::optional<double>& value) {
            return value ? row.experiment->settings.describeScore(*value) : "";
        };
        std::vector<std::string> remarks = row.changes;
        if (!row.progress.empty() && row.progress != "finished")
            remarks.push_back(row.progress);
        if (!row.twins.empty())
            remarks.push_back(fmt::format("same run as {}", fmt::join(row.twins, ", ")));
        if (row.isFaulty())
            remarks.push_back(row.note);
        text += "\n" + line(row.file, row.statusName(),
                            row.experiment ? std::to_string(row.experiment->settings.seed) : "",
                            score(row.bestFitness), score(row.storedFitness), score(row.replayedFitness),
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
            fmt::format("{} of {} runs cannot be read, or differ from what they store", faulty, rows.size()),
            "The table names them.");
}

} // namespace zoo
