#include "core/study/slurm.h"

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include <ostream>

namespace zoo {
namespace {

std::string quotedForShell(const std::string& text)
{
    return "'" + boost::replace_all_copy(text, "'", R"('\'')") + "'";
}

constexpr std::string_view kSlurmScript = R"(#!/bin/sh
# Submits a study to Slurm. Run it with sh; any arguments go to sbatch, as in: --partition=short --time=8:00:00
# A job that is stopped saves its runs first. Run this again to do whatever is still missing.
#SBATCH --job-name=zoopraxis
#SBATCH --cpus-per-task=1
#SBATCH --mem={3}M
#SBATCH --signal=B:TERM@30
set -eu
program={0}
folder={1}
shards={2}

if [ -n "${{SLURM_ARRAY_TASK_ID:-}}" ]; then
    exec "$program" study --out "$folder" --stage "$1" --shard "$SLURM_ARRAY_TASK_ID/$shards" \
        --threads "${{SLURM_CPUS_PER_TASK:-1}}"
fi

mkdir -p "$folder/logs"
submit() {{
    sbatch --parsable --array="1-$shards" --chdir="$folder" --output=logs/%A-%a.txt "$@"
}}
)";

/// A generous bound for one run: the program, the copies of a population that breeding and saving make, the
/// trials in a queue, and a recording.
int megabytesFor(const Condition& condition)
{
    const Experiment& experiment = condition.experiment;
    const Settings& settings = experiment.settings;
    const Body& body = *experiment.body;
    int trials = settings.trials;
    for (const Evaluation& evaluation : condition.evaluations)
        trials = std::max(trials, evaluation.trials);
    const double frame = 64.0 * (body.parts.size() + experiment.wiring().nodes.size());
    const double bytes = 300e6 + (48.0 * experiment.geneCount() + 1000.0 * trials) * settings.population +
                         frame * settings.replaySteps();
    return 100 * static_cast<int>(std::ceil(bytes / 100e6));
}

} // namespace

void writeSlurmScript(std::ostream& stream, const Study& study, const std::filesystem::path& program,
                      const std::filesystem::path& folder, std::optional<int> shards)
{
    constexpr int kLargestArray = 1000; // Slurm's default limit.
    int megabytes = 0;
    for (const Condition& condition : study.conditions)
        megabytes = std::max(megabytes, megabytesFor(condition));
    const auto roots =
        std::ranges::count_if(study.conditions, [](const Condition& condition) { return !condition.origin; });
    stream << fmt::format(kSlurmScript, quotedForShell(program.string()),
                          quotedForShell(std::filesystem::absolute(folder).string()),
                          shards.value_or(std::min<int>(roots * study.runs, kLargestArray)), megabytes);
    for (size_t stage = 0; stage < study.stages.size(); ++stage) {
        std::string waiting;
        if (const auto origin =
                std::ranges::find(study.conditions, study.stages[stage], &Condition::stage)->origin)
            waiting = fmt::format(R"(--dependency="afterok:${{job{}%;*}}" --kill-on-invalid-dep=yes )",
                                  std::ranges::find(study.stages, study.conditions[*origin].stage) -
                                      study.stages.begin());
        stream << fmt::format(
            "job{0}=$(submit {1}\"$@\" \"$0\" {2})\nprintf 'Stage %s is job %s\\n' {2} \"$job{0}\"\n", stage,
            waiting, quotedForShell(study.stages[stage]));
    }
}

} // namespace zoo
