#include "core/study/measurement.h"

#include "core/analysis/statistics.h"
#include "core/dissect/audit.h"
#include "core/dissect/recorded_gait.h"
#include "core/dissect/typical.h"
#include "core/physics/engines.h"
#include "core/study/body_measures.h"
#include "core/study/study_folder.h"
#include "core/support/files.h"
#include "core/support/input_error.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"

#include <fmt/ranges.h>

#include <ostream>

namespace zoo {
namespace {

/// A trial that diverges earns nothing here, so that one cannot swamp a mean.
double earned(double score)
{
    return score == kDivergedScore ? 0 : score;
}

/// Of the champion's own trial, as the `gait` command gives them.
Measures measureShownTrial(const Run& run, bool withTasksOwn)
{
    const Champion& champion = *run.history.back().champion;
    const Experiment experiment = run.experimentOf(champion);
    const auto trial = recordTrial(experiment, champion.genome, {.start = experiment.standardStart()});
    const Gait gait = measureGait(*trial);
    Measures measures = withTasksOwn ? experiment.task().measure(*trial) : Measures();
    measures.merge(measureBody(*experiment.body));
    measures.insert({{"speed", gait.speed}, {"rhythmicity", gait.rhythmicity}, {"air_share", gait.airShare}});
    if (gait.stridePeriod)
        measures["stride_period"] = *gait.stridePeriod;
    if (gait.costOfTransport)
        measures["cost_of_transport"] = *gait.costOfTransport;
    for (const FootMeasures& foot : gait.feet)
        measures["duty_factor"] += foot.dutyFactor / gait.feet.size();
    std::erase_if(measures, [](const auto& measure) { return !std::isfinite(measure.second); });
    return measures;
}

Measures auditMeasures(const Run& run, int starts, const std::stop_token& stop)
{
    const Champion& champion = *run.history.back().champion;
    const Audit found = audit(run.experimentOf(champion), champion.genome, kCallersThreads, {stop}, starts);
    Measures gait = measureShownTrial(run, false);
    Measures measures = {{"nudged_fitness", earned(Spread::of(found.nudged).median)},
                         {"finer_fitness", earned(Spread::of(found.finer).median)},
                         {"rhythmicity", gait["rhythmicity"]},
                         {"air_share", gait["air_share"]},
                         {"fall_share", 1.0 * found.falls / starts},
                         {"tangle_share", 1.0 * found.tangles / starts},
                         {"penetration", std::fmin(found.penetration, 1e9)},
                         {"joint_drift", std::fmin(found.jointDrift, 1e9)}};
    for (const MeasureInfo& info : auditMeasureInfos())
        if (info.range == MeasureInfo::Range::Flag)
            measures[info.name] = info.name == verdictName(found.verdict) ? 1 : 0;
    return measures;
}

/// The first test starts, so that a champion's evaluations are matched with each other and with its score.
std::vector<Start> firstTestStarts(Experiment experiment, int count)
{
    experiment.settings.testTrials = count;
    return experiment.testStarts();
}

/// The champion's median, and its share of the median in the run's own world, where those are on one scale.
Measures summariseChampion(const Run& run, const Evaluation& evaluation, const std::vector<double>& scores,
                           const std::stop_token& stop)
{
    const double median = quantile(scores, 0.5);
    Measures measures{{evaluation.name, median}};
    const Champion& champion = *run.history.back().champion;
    const Experiment own = run.experimentOf(champion);
    if (own.settings.task != evaluation.settings.task || own.settings.fitness != evaluation.settings.fitness)
        return measures;
    const auto steps =
        static_cast<int>(std::lround(evaluation.steps * evaluation.settings.step / own.settings.step));
    const std::vector<double> usual =
        Evaluator(own, own.settings.engine, kCallersThreads)
            .score(trialsOf({&champion.genome, 1}, firstTestStarts(own, evaluation.trials)),
                   std::max(1, steps), {stop});
    if (const double whole = Spread::of(usual).median; whole > 0.1) // A share of nothing means nothing.
        measures[evaluation.name + "_kept"] = median / whole;
    return measures;
}

/// Each trial has a start of its own. `byGenome` gets each genome's mean.
Measures evaluate(const Run& run, const Evaluation& evaluation, const std::stop_token& stop,
                  std::vector<double>& byGenome)
{
    const Generation& last = run.history.back();
    Run tried{{run.experimentOf(*last.champion).body, evaluation.settings,
               evaluation.ofChampion ? last.champion->stage : last.stage}};
    if (evaluation.ofChampion) {
        Run alone = run.withoutPopulation();
        alone.population.genomes = {last.champion->genome};
        tried.inherit(alone, evaluation.name);
    } else {
        tried.inherit(run, evaluation.name);
    }
    const Experiment& experiment = tried.experiment;
    Random random = randomStream(Stream::Evaluation, run.experiment.settings.seed);
    const std::vector<Start> matched = firstTestStarts(experiment, evaluation.trials);
    std::vector<Trial> trials;
    for (const Genome& genome : tried.population.genomes)
        for (int trial = 0; trial < evaluation.trials; ++trial)
            trials.push_back(
                {genome,
                 evaluation.ofChampion ? matched[trial] : experiment.task().randomStart(experiment, random),
                 evaluation.interventions});

    std::vector<double> scores = Evaluator(experiment, experiment.settings.engine, kCallersThreads)
                                     .score(trials, evaluation.steps, {stop});
    Measures measures{{evaluation.name + "_diverged", std::ranges::count(scores, kDivergedScore)}};
    std::ranges::transform(scores, scores.begin(), earned);
    for (size_t first = 0; first < scores.size(); first += evaluation.trials)
        byGenome.push_back(mean(std::span(scores).subspan(first, evaluation.trials)));
    measures.merge(evaluation.ofChampion ? summariseChampion(run, evaluation, scores, stop)
                                         : Measures{{evaluation.name, mean(byGenome)},
                                                    {evaluation.name + "_best", std::ranges::max(byGenome)}});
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
    const Champion& champion = *run.history.back().champion;
    const Body& body = *run.experimentOf(champion).body;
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
    const std::vector<std::string> tabled = condition.measureNames();
    const auto askedFor = [&](const std::vector<MeasureInfo>& infos) {
        std::vector<std::string> names;
        for (const MeasureInfo& info : infos)
            if (condition.analysed.contains(info.name) && std::ranges::count(tabled, info.name) == 0)
                names.push_back(info.name);
        return names;
    };
    if (!askedFor(condition.trialMeasures()).empty())
        add("gait-measures", "gait").m_needed = askedFor(bodyMeasureInfos());
    if (condition.auditStarts > 0) {
        Measurement& added = add("audit", std::to_string(condition.auditStarts));
        added.m_auditStarts = condition.auditStarts;
        added.m_needed = askedFor(auditMeasureInfos());
    }
    for (const Evaluation& evaluation : condition.evaluations) {
        std::string method =
            fmt::format("{} {} {} {} {}", evaluation.name, describeChanges(evaluation.settings),
                        evaluation.trials, evaluation.steps, evaluation.odeSample);
        if (evaluation.ofChampion)
            method += " champion";
        for (const Intervention& each : evaluation.interventions)
            method += each.cut()
                          ? fmt::format(" {}@{}", each.cut()->sensor, each.fromStep)
                          : " " + describeDamage({each}, {condition.experiment.body, evaluation.settings});
        add(evaluation.name, method).m_evaluation = evaluation;
    }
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
        const bool whole =
            std::ranges::all_of(m_needed, [&](const std::string& name) { return measures.contains(name); });
        return whole && document.require("recipe", "").text() == m_recipe ? std::optional(measures)
                                                                          : std::nullopt;
    } catch (const InputError&) {
        return std::nullopt;
    }
}

void Measurement::take(const Run& run, const std::stop_token& stop) const
{
    std::vector<double> byGenome;
    const Measures measures = m_evaluation        ? evaluate(run, *m_evaluation, stop, byGenome)
                              : m_auditStarts > 0 ? auditMeasures(run, m_auditStarts, stop)
                                                  : measureShownTrial(run, true);
    writeFile(m_file, Overwrite::Yes, [&](std::ostream& stream) {
        stream << fmt::format("format = 1\nby_genome = [{}]\n", fmt::join(byGenome, ", "));
        for (const auto& [name, value] : measures)
            stream << fmt::format("measures.{} = {}\n", name, value);
        stream << fmt::format("recipe = \"{}\"\n", m_recipe); // Last, so that a file cut short has none.
    });
}

} // namespace zoo
