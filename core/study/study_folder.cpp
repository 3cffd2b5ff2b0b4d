#include "core/study/study_folder.h"

#include "core/store/run_reader.h"
#include "core/support/folder.h"
#include "core/support/input_error.h"

#include <boost/crc.hpp>
#include <fmt/format.h>

#include <set>

namespace zoo {
namespace {

using Status = FoundRun::Status;

/// Empty if the run is this one, or the beginning of it.
std::string differenceOf(const Run& found, const Experiment& planned, const std::string& origin)
{
    Settings settings = found.experiment.settings;
    settings.budget = planned.settings.budget;
    for (const Setting& setting : settingDeclarations())
        if (setting.textIn(settings) != setting.textIn(planned.settings))
            return fmt::format("its {} is {}, not {}", setting.key, setting.textIn(settings),
                               setting.textIn(planned.settings));
    if (found.experiment.body->source != planned.body->source)
        return found.experiment.body->mass() == planned.body->mass()
                   ? "its body differs"
                   : fmt::format("its body has {:.5g} kg, not {:.5g}", found.experiment.body->mass(),
                                 planned.body->mass());
    if (std::ssize(found.history) > planned.settings.lastGeneration() + 1)
        return fmt::format("it has gone on to {} (which --generations {} asks for)",
                           settings.describeGeneration(found.history.back().index),
                           found.history.back().index);
    return found.origin == origin ? "" : "it began from another population";
}

void refuseToOrphan(const Study& before, const Study& after, const std::filesystem::path& folder)
{
    std::set<std::filesystem::path> kept;
    for (int run = 0; run < after.runCount(); ++run)
        kept.insert(after.fileOf(run));
    for (int run = 0; run < before.runCount(); ++run)
        if (!kept.contains(before.fileOf(run)) && std::filesystem::exists(folder / before.fileOf(run)))
            throw InputError(folder.string(),
                             fmt::format("holds runs that this study has no place for, such as {}",
                                         before.fileOf(run).generic_string()),
                             "Give this study a folder of its own, or move those runs away.");
}

} // namespace

std::string_view statusName(Status status)
{
    return std::array{
        "finished", "unfinished", "missing", "damaged", "other settings", "unreadable"}[static_cast<int>(
        status)];
}

FoundRun inspectRun(const Study& study, const std::filesystem::path& folder, int run)
{
    const std::filesystem::path path = folder / study.fileOf(run);
    if (std::error_code error; !std::filesystem::exists(path, error) && !error)
        return {};
    try {
        Run found = loadRun(path.string());
        const Experiment planned = study.experimentOf(run);
        if (std::string difference = differenceOf(found, planned, originTag(study, run)); !difference.empty())
            return {Status::OtherSettings, std::move(difference)};
        found.experiment = planned;
        return {found.finished() ? Status::Finished : Status::Unfinished, {}, std::move(found)};
    } catch (const InputError& error) {
        std::string problem = error.what();
        if (problem.starts_with(path.string())) // A report names it by its place in the study.
            problem.replace(0, path.string().size(), path.filename().string());
        return {dynamic_cast<const DamagedRun*>(&error) ? Status::Damaged : Status::Unreadable, problem};
    }
}

std::string recipeOf(const Study& study, int run, std::string_view further)
{
    const Experiment experiment = study.experimentOf(run);
    const std::string text =
        fmt::format("{}\n{}\n{}\n{}", experiment.body->source, describeChanges(experiment.settings),
                    originTag(study, run), further);
    boost::crc_32_type hash;
    hash.process_bytes(text.data(), text.size());
    return fmt::format("{:08x}", hash.checksum());
}

std::string originTag(const Study& study, int run)
{
    const std::optional<int> origin = study.originOf(run);
    return origin ? fmt::format("{} ({})", study.fileOf(*origin).generic_string(), recipeOf(study, *origin))
                  : "";
}

void claimFolder(const Study& study, const std::filesystem::path& folder)
{
    makeFolder(folder);

    std::optional<Study> before;
    try {
        before = loadStudy((folder / "").string());
    } catch (const InputError&) { // With no plan, or a damaged one, the runs vouch for themselves.
    }
    Study widest = study;
    if (before) {
        widest.setRuns(std::max(study.runs, before->firstSeed == study.firstSeed ? before->runs : 0));
        if (before->text.source == study.text.source && before->text.bodies == study.text.bodies &&
            before->text.generations == study.text.generations &&
            before->text.defaults == study.text.defaults && before->runs == widest.runs)
            return;
        refuseToOrphan(*before, widest, folder);
    }
    for (int run = 0; run < widest.runCount(); ++run)
        if (const FoundRun found = inspectRun(widest, folder, run); found.status == Status::OtherSettings)
            throw InputError((folder / study.fileOf(run)).string(),
                             "was made with other settings: " + found.problem,
                             "Give this study a folder of its own.");
    savePlan(widest, folder);
}

} // namespace zoo
