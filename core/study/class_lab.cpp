#include "core/study/class_lab.h"

#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/ranges.h>

#include <ostream>

namespace zoo {

namespace fs = std::filesystem;

namespace {

/// Runs, however a browser has renamed them, and archives, which get a row that says to unpack them. Hidden
/// files are unfinished copies, or what macOS adds to an archive.
bool wasHandedIn(const fs::path& path)
{
    const std::string name = lowerCase(path.filename().string());
    return !name.starts_with('.') && !name.ends_with("-journal") &&
           (name.contains(".zoorun") || isArchiveName(name));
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

} // namespace

std::optional<fs::path> saveTemplate(const Experiment& experiment, const fs::path& path, Overwrite overwrite)
{
    requireExtension(path, {".toml"});
    requireWritable(path, overwrite);
    const Body& body = *experiment.body;
    std::optional<fs::path> bodyFile;
    if (!isShipped(body)) {
        bodyFile = fs::path(path).replace_extension() += "-body.toml";
        if (!fs::exists(*bodyFile) || readTextFile(*bodyFile) != body.source)
            writeFile(*bodyFile, Overwrite::No, [&](std::ostream& stream) { stream << body.source; });
    }
    writeFile(path, overwrite, [&](std::ostream& stream) {
        stream << "format = 1\nbody = " << quotedToml(bodyFile ? bodyFile->filename().string() : body.name)
               << "\ntask = " << quotedToml(experiment.settings.task) << "\n";
        for (const Assignment& change : experiment.changes())
            if (change.key != "seed" && change.key != "task")
                stream << spellSetting(change) << "\n";
    });
    return bodyFile;
}

std::string spellSetting(const Assignment& change)
{
    const bool isText = std::holds_alternative<std::string Settings::*>(findSetting(change.key, {}).member);
    return change.key + " = " + (isText ? quotedToml(change.text) : change.text);
}

/// Any folder but a study's.
bool isPile(const std::string& name)
{
    std::error_code forbidden;
    return fs::is_directory(name, forbidden) && !fs::exists(fs::path(name) / "plan.toml", forbidden);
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

std::string remarksOn(const Marking& row)
{
    std::vector<std::string> remarks = row.changes;
    if (!row.progress.empty() && row.progress != "finished")
        remarks.push_back(row.progress);
    if (!row.twins.empty())
        remarks.push_back(fmt::format("same run as {}", fmt::join(row.twins, ", ")));
    if (row.isFaulty())
        remarks.push_back(row.note);
    return fmt::to_string(fmt::join(remarks, "; "));
}

std::vector<Entrant> enterClass(std::vector<Marking> rows, const fs::path& pile)
{
    std::erase_if(rows, [](const Marking& row) { return !row.bestFitness || row.isFaulty(); });
    std::ranges::stable_sort(rows, std::greater(), &Marking::bestFitness);
    const bool ofStudents = isPile(pile.string());
    std::vector<Entrant> entrants;
    for (const Marking& row : rows) {
        const fs::path path = fs::path(row.file).lexically_relative(pile).replace_extension();
        const std::string name = (ofStudents ? *path.begin() : path.parent_path().filename()).string();
        if (std::ssize(entrants) < kMostEntrants && std::ranges::count(entrants, name, &Entrant::name) == 0)
            entrants.emplace_back(enterChampion(loadRun(row.file), row.file)).name = name;
    }
    return entrants;
}

} // namespace zoo
