#include "app/commands/commands.h"
#include "app/evolving.h"
#include "app/terminal.h"
#include "core/study/slurm.h"
#include "core/study/study_folder.h"
#include "core/study/study_runner.h"
#include "core/support/input_error.h"
#include "core/support/platform/system.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct StudyOptions {
    std::optional<std::string> study;
    std::optional<int> runs;
    std::optional<int> generations;
    std::optional<std::string> shard;
    std::optional<std::string> stage;
    std::optional<std::string> slurm;
    std::optional<int> jobs;
    std::string folder;
    bool force = false;
    EvolvingOptions evolving;
};

StudyShare chosenShare(const StudyOptions& options, const Study& study)
{
    StudyShare share;
    if (options.shard) {
        const std::vector<double> sides = parseNumbers(*options.shard, '/');
        if (sides.size() != 2 || sides[0] < 1 || sides[0] > sides[1] || sides[1] > 1e6 ||
            std::ranges::any_of(sides, [](double side) { return side != std::floor(side); }))
            throw InputError("--shard", fmt::format("is \"{}\"", *options.shard),
                             "Give K/N, with K from 1 to N, such as 2/8.");
        share = {static_cast<int>(sides[0]) - 1, static_cast<int>(sides[1])};
    }
    for (const std::string& stage : study.stages)
        if (options.stage && sameName(stage, *options.stage))
            share.stage = stage;
    if (options.stage && !share.stage)
        throw InputError("--stage", fmt::format("the study has no stage \"{}\"", *options.stage),
                         suggestName(*options.stage, study.stages));
    return share;
}

void prepareForSlurm(const StudyOptions& options, const Study& study, const std::string& script)
{
    if (options.shard || options.stage || options.jobs == 0)
        throw InputError("--slurm", "the script chooses the shards and stages",
                         "Leave --shard and --stage out, and give --jobs 1 or more.");
    claimFolder(study, options.folder);
    writeFile(script, options.force ? Overwrite::Yes : Overwrite::No, [&](std::ostream& stream) {
        writeSlurmScript(stream, study, platform::programPath(), options.folder, options.jobs);
    });
    printResult(options.evolving.json, {{"out", options.folder}, {"script", script}},
                fmt::format("Wrote {0}. Submit the study with: sh {0}", script));
}

/// What a pilot teaches about the whole study.
std::string costOfASeed(const Study& study, const std::string& folder, double seconds)
{
    double bytes = 0;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder + "/runs"))
        bytes += entry.is_regular_file() ? entry.file_size() : 0;
    return fmt::format("\nEach further seed would take about {} and {:.1f} MB.",
                       describeDuration(seconds / study.runs), 1e-6 * bytes / study.runs);
}

void conductStudy(const StudyOptions& options)
{
    if (options.folder.empty())
        throw InputError("study", "no folder is named for its runs", "Add --out DIR.");
    const Study study = loadStudy(options.study.value_or(options.folder + "/"), options.runs,
                                  options.generations, options.folder);
    if (options.slurm ? options.evolving.threads.has_value() : options.jobs || options.force)
        throw InputError("study", "--jobs and --force go only with --slurm, and --threads only without it",
                         "Leave out the one that does not apply.");
    for (const Condition& condition : study.conditions)
        if (const std::string note = condition.experiment.engineNote(); !note.empty())
            fmt::print(stderr, "zoopraxis: {}: {}\n", condition.label, note);
    if (options.slurm)
        return prepareForSlurm(options, study, *options.slurm);

    const auto began = std::chrono::steady_clock::now();
    StudyTally tally;
    {
        ProgressBar bar;
        tally = runStudy(study, options.folder, chosenShare(options, study), options.evolving.threadCount(),
                         stopOnInterrupt(), [&](const StudyTally& now) {
                             bar.show(now.share,
                                      fmt::format("{} of {} runs{}", now.finished, now.runs,
                                                  now.share > 0
                                                      ? ", " + describeDuration(now.secondsLeft) + " left"
                                                      : ""));
                         });
    }
    for (const std::vector<std::string>* lines : {&tally.notes, &tally.failures})
        for (const std::string& line : *lines)
            fmt::print(stderr, "zoopraxis: {}\n", line);
    if (tally.finished < tally.runs)
        throw std::runtime_error(
            fmt::format("{} of {} runs are finished, and all work is saved. {}", tally.finished, tally.runs,
                        tally.failures.empty() ? "The same command does the rest."
                                               : "See to the above, and then run it again."));

    const double seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
    printResult(
        options.evolving.json,
        {{"out", options.folder}, {"runs", tally.runs}, {"computed", tally.worked}, {"seconds", seconds}},
        fmt::format("{} runs are finished, {} of them now, in {}. Next: zoopraxis report {}{}", tally.runs,
                    tally.worked, describeDuration(seconds), options.folder,
                    tally.worked == study.runCount() ? costOfASeed(study, options.folder, seconds) : ""));
}

} // namespace

void addStudyCommand(Command& program)
{
    auto options = std::make_shared<StudyOptions>();
    Command command =
        program.subcommand("study", "Run a comparison over many seeds, or whatever it still lacks",
                           "morphology --runs 5 --out morphology-runs");
    command.option("STUDY", options->study, "",
                   "A study file, or morphology, morphology-default, ground, block or block-desk (default: "
                   "the folder's own)");
    command.option("--out", options->folder, "DIR", "The folder for its runs");
    command.option("--runs", options->runs, "N", "Seeds for each condition (default: as in the file)");
    command.option("--generations", options->generations, "N",
                   "The length of every run. For tournaments, in 256s");
    command.option("--shard", options->shard, "K/N", "Do only the Kth of N parts, counting from 1");
    command.option("--stage", options->stage, "NAME", "Do only this stage");
    command.option("--slurm", options->slurm, "FILE",
                   "Run nothing, and write a script that submits it to Slurm");
    command.option("--jobs", options->jobs, "N",
                   "In each of that script's arrays (default: one for each run, up to 1000)");
    command.flag("--force", options->force, "Replace that script if it exists");
    options->evolving.declare(command);
    command.action([options] { conductStudy(*options); });
}

} // namespace zoo
