#include "core/study/result_tables.h"

#include "core/body/body_file.h"
#include "core/store/csv.h"
#include "core/support/files.h"
#include "core/support/folder.h"
#include "core/support/shipped.h"
#include "core/support/text.h"

#include <fmt/format.h>

#include <ostream>

namespace zoo {
namespace {

void addOnce(std::vector<std::string>& list, const std::string& name)
{
    if (std::ranges::count(list, name) == 0)
        list.push_back(name);
}

void writeHeading(CsvWriter& csv, const std::vector<std::string>& names)
{
    for (const std::string& name : names)
        csv << name;
    csv.endRow();
}

void writeEstimate(CsvWriter& csv, const Estimate& estimate)
{
    csv << (estimate.count > 0 ? std::optional(estimate.mean) : std::nullopt);
    for (const double end : {estimate.low, estimate.high})
        csv << (estimate.count > 1 ? std::optional(end) : std::nullopt);
}

void writeRuns(CsvWriter& csv, const StudyResults& results)
{
    const Study& study = results.study;
    std::vector<std::string> factors = {"body", "hidden"};
    std::vector<std::string> measures;
    for (int index = 0; index < study.conditionCount(); ++index) {
        for (const auto& [key, value] : study.conditions[index].factors)
            if (key != "condition")
                addOnce(factors, key);
        for (const std::string& name : results.measureNames(index))
            addOnce(measures, name);
    }
    std::vector<std::string> heading = factors;
    heading.emplace_back("seed");
    heading.insert(heading.end(), measures.begin(), measures.end());
    heading.insert(heading.end(), {"stage", "condition", "status", "arithmetic", "file", "problem"});
    writeHeading(csv, heading);

    for (int run = 0; run < study.runCount(); ++run) {
        const Condition& condition = study.conditionOf(run);
        const RunResult& result = results.runs[run];
        for (const std::string& key : factors) {
            if (const std::optional<double> number = parseNumber(condition.valueOf(key));
                number && key != "body")
                csv << *number;
            else
                csv << condition.valueOf(key);
        }
        csv << study.seedOf(run);
        for (const std::string& name : measures)
            csv << result.measure(name);
        csv << condition.stage << condition.label << statusName(result.status) << result.arithmetic
            << study.fileOf(run).generic_string() << result.problem;
        csv.endRow();
    }
}

void writeConditions(CsvWriter& csv, const StudyResults& results)
{
    const Study& study = results.study;
    writeHeading(csv, {"stage", "condition", "measure", "runs", "mean", "low", "high"});
    for (int index = 0; index < study.conditionCount(); ++index) {
        const Condition& condition = study.conditions[index];
        for (const std::string& name : results.measureNames(index)) {
            const std::vector<double> values = results.valuesOf(index, name);
            csv << condition.stage << condition.label << name << values.size();
            writeEstimate(csv, estimateMeasure(values, condition.measureInfo(name).range));
            csv.endRow();
        }
    }
}

void writeCurves(CsvWriter& csv, const StudyResults& results)
{
    writeHeading(csv, {"stage", "condition", "generation", "runs", "best_fitness", "best_low", "best_high",
                       "mean", "mean_low", "mean_high"});
    for (size_t index = 0; index < results.curves.size(); ++index) {
        const auto& [best, mean] = results.curves[index];
        const Condition& condition = results.study.conditions[index];
        for (size_t generation = 0; generation < best.size(); ++generation) {
            csv << condition.stage << condition.label << generation << best[generation].count;
            writeEstimate(csv, best[generation]);
            writeEstimate(csv, mean[generation]);
            csv.endRow();
        }
    }
}

void writeTests(CsvWriter& csv, std::span<const Finding> findings)
{
    writeHeading(csv, {"analysis", "first", "second", "test", "n", "statistic", "effect", "p", "p_holm",
                       "difference", "low", "high"});
    for (const Finding& finding : findings) {
        for (const Comparison& row : finding.comparisons) {
            csv << finding.analysis.title << row.first << row.second << row.method << row.count
                << row.result.statistic << row.result.effect << row.result.p << row.adjusted;
            writeEstimate(csv, row.difference.value_or(Estimate()));
            csv.endRow();
        }
    }
}

void writeChampions(CsvWriter& csv, const StudyResults& results)
{
    size_t genes = 0;
    for (const RunResult& result : results.runs)
        genes = std::max(genes, result.champion.genome.size());
    std::vector<std::string> heading = {"stage",      "condition",   "seed",
                                        "generation", "river_stage", "replay_fitness"};
    const bool tested = std::ranges::any_of(results.study.conditions, [](const Condition& condition) {
        return condition.experiment.settings.testTrials > 0;
    });
    if (tested)
        heading.emplace_back("shown_start");
    for (size_t gene = 0; gene < genes; ++gene)
        heading.push_back(fmt::format("w{}", gene));
    writeHeading(csv, heading);
    for (int run = 0; run < results.study.runCount(); ++run) {
        if (results.runs[run].status != FoundRun::Status::Finished)
            continue;
        const Condition& condition = results.study.conditionOf(run);
        const std::vector<std::string> stages = condition.experiment.curriculum().stages;
        const Champion& champion = results.runs[run].champion;
        csv << condition.stage << condition.label << results.study.seedOf(run) << champion.generation
            << (stages.empty() ? "" : stages[champion.stage]) << champion.trialFitness;
        if (tested)
            csv << champion.shownStart;
        for (size_t gene = 0; gene < genes; ++gene)
            csv << (gene < champion.genome.size() ? std::optional(champion.genome[gene]) : std::nullopt);
        csv.endRow();
    }
}

constexpr const char* kEvolvedBodiesFolder = "bodies";

std::string evolvedBodyName(const Study& study, int run)
{
    const Condition& condition = study.conditionOf(run);
    return fmt::format("{}-{}-seed-{}", safeFileName(condition.stage), condition.folder, study.seedOf(run));
}

void writeEvolvedBodies(const StudyResults& results, const std::filesystem::path& folder)
{
    for (int run = 0; run < results.study.runCount(); ++run) {
        const RunResult& result = results.runs[run];
        if (result.status != FoundRun::Status::Finished || !result.champion.creature)
            continue;
        makeFolder(folder);
        writeFile(folder / (evolvedBodyName(results.study, run) + ".toml"), Overwrite::Yes,
                  [&](std::ostream& stream) { stream << result.champion.creature->body->source; });
    }
}

/// A row of a shipped table, none of whose cells needs quotes.
struct StoredRow {
    std::map<std::string, std::string> cells;
    int condition;

    double number(const std::string& name) const { return parseNumber(cells.at(name)).value_or(0); }
    int runIn(const Study& study) const { return study.runOf(static_cast<int>(number("seed")), condition); }
};

std::string storedFolder(const std::string& name)
{
    return fmt::format("{}/{}", kStudyFolder, name);
}

void readStored(const std::string& name, const char* table, const Study& study,
                const std::function<void(const StoredRow&)>& take)
{
    const std::vector<std::string> lines =
        splitText(findShipped(storedFolder(name), table).value_or(""), '\n');
    const std::vector<std::string> heading = splitText(lines.front(), ',');
    for (const std::string& line : std::span(lines).subspan(1)) {
        if (line.empty())
            continue;
        StoredRow row{};
        const std::vector<std::string> cells = splitText(line, ',');
        for (size_t cell = 0; cell < cells.size(); ++cell)
            row.cells[heading.at(cell)] = cells[cell];
        while (study.conditions.at(row.condition).stage != row.cells["stage"] ||
               study.conditions[row.condition].label != row.cells["condition"])
            ++row.condition;
        take(row);
    }
}

} // namespace

void writeResultTables(const StudyResults& results, std::span<const Finding> findings,
                       const std::filesystem::path& folder)
{
    const auto write = [&](const char* name, auto table, const auto& source) {
        writeFile(folder / name, Overwrite::Yes, [&](std::ostream& stream) {
            CsvWriter csv(stream);
            table(csv, source);
        });
    };
    write("runs.csv", writeRuns, results);
    write("conditions.csv", writeConditions, results);
    write("curves.csv", writeCurves, results);
    write("champions.csv", writeChampions, results);
    write("tests.csv", writeTests, findings);
    writeEvolvedBodies(results, folder / kEvolvedBodiesFolder);
}

std::vector<std::string> storedStudyNames()
{
    std::vector<std::string> names = shippedNames(kStudyFolder);
    std::erase_if(names, [](const std::string& name) { return !findShipped(storedFolder(name), "runs"); });
    std::ranges::reverse(names); // Which puts the 2002 paper's first.
    return names;
}

Study loadStoredStudy(const std::string& name)
{
    return parseStudy(parsePlan(findShipped(storedFolder(name), "plan").value_or(""), name), name);
}

StudyResults loadStoredResults(const std::string& name)
{
    StudyResults results{loadStoredStudy(name)};
    const Study& study = results.study;
    results.runs.resize(study.runCount());
    results.curves.resize(study.conditionCount());
    readStored(name, "runs", study, [&](const StoredRow& row) {
        if (row.cells.at("status") != statusName(FoundRun::Status::Finished))
            return;
        RunResult& result = results.runs.at(row.runIn(study));
        result = {.status = FoundRun::Status::Finished,
                  .problem = row.cells.at("problem"),
                  .arithmetic = row.cells.at("arithmetic")};
        for (const MeasureInfo& info : study.conditions[row.condition].allMeasures())
            if (row.cells.contains(info.name) && !row.cells.at(info.name).empty())
                result.measures[info.name] = row.number(info.name);
    });
    readStored(name, "champions", study, [&](const StoredRow& row) {
        RunResult& result = results.runs.at(row.runIn(study));
        result.champion = {static_cast<int>(row.number("generation")),
                           result.measure("best_fitness").value_or(kDivergedScore),
                           result.measure("search_fitness").value_or(kDivergedScore),
                           {},
                           row.number("replay_fitness")};
        if (row.cells.contains("shown_start"))
            result.champion.shownStart = static_cast<int>(row.number("shown_start"));
        if (const std::string& stage = row.cells.at("river_stage"); !stage.empty())
            result.champion.stage =
                study.conditions[row.condition].experiment.curriculum().stageNamed(stage, name);
        const int run = row.runIn(study);
        if (const auto source =
                findShipped(storedFolder(name) + "/" + kEvolvedBodiesFolder, evolvedBodyName(study, run)))
            result.champion.creature =
                std::make_shared<const Creature>(Creature{.body = parseBody(*source, name)});
        for (int gene = 0, genes = results.experimentOf(run).geneCount(); gene < genes; ++gene)
            result.champion.genome.push_back(static_cast<float>(row.number(fmt::format("w{}", gene))));
    });
    readStored(name, "curves", study, [&](const StoredRow& row) {
        const auto count = static_cast<int>(row.number("runs"));
        results.curves[row.condition].best.push_back(
            {count, row.number("best_fitness"), row.number("best_low"), row.number("best_high")});
        results.curves[row.condition].mean.push_back(
            {count, row.number("mean"), row.number("mean_low"), row.number("mean_high")});
    });
    return results;
}

} // namespace zoo
