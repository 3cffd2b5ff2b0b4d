#include "app/marking.h"

#include "app/terminal.h"
#include "core/store/run_reader.h"
#include "core/study/class_lab.h"
#include "core/support/input_error.h"
#include "core/support/text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

bool isRunName(const std::string& name)
{
    return isExample(name) || lowerCase(name).ends_with(".zoorun");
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
        text += "\n" + line(row.file, row.statusName(),
                            row.experiment ? std::to_string(row.experiment->settings.seed) : "",
                            score(row.bestFitness), score(row.storedFitness), score(row.replayedFitness),
                            remarksOn(row));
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
        markRuns(gatherRuns(names), model ? std::optional(loadTemplate(*model)) : std::nullopt,
                 ProgressBar().following("marking"));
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
