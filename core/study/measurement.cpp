#include "core/study/measurement.h"

#include "core/analysis/statistics.h"
#include "core/dissect/audit.h"
#include "core/dissect/recorded_gait.h"
#include "core/dissect/typical.h"
#include "core/physics/engines.h"
#include "core/study/study_folder.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"

#include <fmt/format.h>

#include <ostream>

namespace zoo {
namespace {

/// A trial that diverges earns nothing here, so that one cannot swamp a mean.
double earned(double score)
{
    return score == kDivergedScore ? 0 : score;
}

Measures auditMeasures(const Run& run, int starts, const std::stop_token& stop)
{
    const Champion& champion = *run.history.back().champion;
    const Experiment experiment = run.experimentOf(champion);
    const Audit found = audit(experiment, champion.genome, kCallersThreads, {stop}, starts);
    const Gait gait =
        measureGait(*recordTrial(experiment, champion.genome, {.start = experiment.standardStart()}));
    return {{"nudged_fitness", earned(Spread::of(found.nudged).median)},
            {"finer_fitness", earned(Spread::of(found.finer).median)},
            {"exploit", found.verdict == Verdict::Exploit},
            {"lucky", found.verdict == Verdict::Lucky},
            {"rhythmicity", gait.rhythmicity},
            {"air_share", gait.airShare}};
}

/// Each trial has a start of its own. `byGenome` gets each genome's mean.
Measures evaluate(const Run& run, const Evaluation& evaluation, const std::stop_token& stop,
                  std::vector<double>& byGenome)
{
    Run tried{{run.experiment.body, evaluation.settings, run.history.back().stage}};
    tried.inherit(run, evaluation.name);
    const Experiment& experiment = tried.experiment;
    Random random = randomStream(Stream::Evaluation, run.experiment.settings.seed);
    std::vector<Trial> trials;
    for (const Genome& genome : tried.population.genomes)
        for (int trial = 0; trial < evaluation.trials; ++trial)
            trials.push_back({genome, experiment.task().randomStart(experiment, random)});

    std::vector<double> scores = Evaluator(experiment, experiment.settings.engine, kCallersThreads)
                                     .score(trials, evaluation.steps, {stop});
    Measures measures{{evaluation.name + "_diverged", std::ranges::count(scores, kDivergedScore)}};
    std::ranges::transform(scores, scores.begin(), earned);
    for (size_t first = 0; first < scores.size(); first += evaluation.trials)
        byGenome.push_back(mean(std::span(scores).subspan(first, evaluation.trials)));
    measures[evaluation.name] = mean(byGenome);
    measures[evaluation.name + "_best"] = std::ranges::max(byGenome);
    if (evaluation.odeSample == 0)
        return measures;

    std::vector<Trial> sample;
    std::vector<double> sampled;
    for (int taken = 0; taken < evaluation.odeSample; ++taken) {
        const size_t index =
            (2 * taken + 1) * trials.size() / (size_t{2} * evaluation.odeSample); // Evenly, by rank.
        sample.push_back(trials[index]);
        sampled.push_back(scores[index]);
    }
    std::vector<double> inOde =
        Evaluator(experiment, kReferenceEngine, kCallersThreads).score(sample, evaluation.steps, {stop});
    std::ranges::transform(inOde, inOde.begin(), earned);
    measures[evaluation.name + "_sample"] = mean(sampled);
    measures[evaluation.name + "_sample_ode"] = mean(inOde);
    return measures;
}

} // namespace

Measures measuresOf(const Run& run)
{
    const Body& body = *run.experiment.body;
    const Champion& champion = *run.history.back().champion;
    Effort effort;
    for (const Generation& generation : run.history)
        effort += generation.effort;
    return {{"best_fitness", champion.fitness},
            {"search_fitness", champion.searchFitness},
            {"final_mean", run.recentMean(run.history.back().index)},
            {"evaluations", effort.evaluations},
            {"diverged", effort.diverged},
            {"mass", body.mass()},
            {"legs", body.legs},
            {"points_of_contact", body.pointsOfContact}};
}

std::vector<Measurement> Measurement::allOf(const Study& study, const std::filesystem::path& folder, int run)
{
    std::vector<Measurement> all;
    const auto add = [&](const std::string& name, const std::string& method) -> Measurement& {
        Measurement& added = all.emplace_back();
        added.m_name = name;
        added.m_file = (folder / study.fileOf(run)).replace_extension(name + ".toml");
        added.m_recipe = recipeOf(study, run, method);
        return added;
    };
    const Condition& condition = study.conditionOf(run);
    if (condition.auditStarts > 0)
        add("audit", std::to_string(condition.auditStarts)).m_auditStarts = condition.auditStarts;
    for (const Evaluation& evaluation : condition.evaluations)
        add(evaluation.name,
            fmt::format("{} {} {} {} {}", evaluation.name, describeChanges(evaluation.settings),
                        evaluation.trials, evaluation.steps, evaluation.odeSample))
            .m_evaluation = evaluation;
    return all;
}

std::optional<Measures> Measurement::stored() const
{
    try {
        const TomlValue document = TomlValue::parse(readTextFile(m_file), m_file.string());
        const TomlValue table = document.require("measures", "");
        Measures measures;
        for (const std::string& key : table.keys())
            measures[key] = table.require(key, "").number({-1e300, 1e300});
        return document.require("recipe", "").text() == m_recipe ? std::optional(measures) : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void Measurement::take(const Run& run, const std::stop_token& stop) const
{
    std::vector<double> byGenome;
    const Measures measures =
        m_evaluation ? evaluate(run, *m_evaluation, stop, byGenome) : auditMeasures(run, m_auditStarts, stop);
    writeFile(m_file, Overwrite::Yes, [&](std::ostream& stream) {
        stream << fmt::format("format = 1\nby_genome = [{}]\n", fmt::join(byGenome, ", "));
        for (const auto& [name, value] : measures)
            stream << fmt::format("measures.{} = {}\n", name, value);
        stream << fmt::format("recipe = \"{}\"\n", m_recipe); // Last, so that a file cut short has none.
    });
}

} // namespace zoo
