#include "app/commands/commands.h"
#include "core/body/body_file.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/study/study.h"
#include "core/tasks/river/puzzle.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct CheckOptions {
    std::string file;
    bool json = false;
};

void checkBody(const CheckOptions& options)
{
    const std::shared_ptr<const Body> body = loadBody(options.file);
    requireMotors(*ExperimentRequest{body}.resolve().body, options.file);
    std::string text = fmt::format("{}: a valid body, \"{}\": {:.4g} kg, {} parts in {} links.", options.file,
                                   body->name, body->mass(), body->parts.size(), body->links.size());
    for (const Sensor& sensor : body->sensors)
        text += fmt::format("\n  {:<4}{}", sensor.name, sensor.description);
    for (size_t motor = 0; motor < body->motors.size(); ++motor)
        text += fmt::format("\n  M{:<3}motor, {}", motor + 1, body->axes[body->motors[motor]].name);
    for (const std::string& note : body->notes)
        text += "\n" + note;
    printResult(options.json, {{"kind", "body"}, {"name", body->name}, {"notes", body->notes}}, text);
}

void checkExperiment(const CheckOptions& options)
{
    const Experiment experiment = loadExperiment(options.file).resolve();
    if (experiment.body)
        experiment.validate(options.file);
    printResult(options.json, {{"kind", "experiment"}},
                fmt::format("{}: a valid experiment{}.", options.file,
                            experiment.body ? "" : ", which needs --body"));
}

void checkRun(const CheckOptions& options)
{
    const Run run = loadRun(options.file);
    Json json = {{"kind", "run"},
                 {"body", run.experiment.body->name},
                 {"generations", std::ssize(run.history) - 1},
                 {"finished", run.finished()},
                 {"version", run.version},
                 {"foreign", run.foreign()},
                 {"command", run.command()}};
    std::string text = fmt::format("{}: a valid run of {}, ", options.file, run.experiment.body->name);
    if (run.history.empty()) {
        text += "with no generations yet.";
    } else {
        const Settings& settings = run.experiment.settings;
        const Generation& last = run.history.back();
        json["best_fitness"] = last.champion->fitness;
        text += fmt::format("at {} of {}; best {}.", settings.describeGeneration(last.index),
                            settings.lastGeneration() * settings.unitsPerGeneration(),
                            settings.describeScore(last.champion->fitness));
    }
    text += fmt::format("\nMade by version {}, as: {}", run.version, run.command());
    printResult(options.json, json, run.foreign() ? fmt::format("{}\n{}", text, kForeignRunNote) : text);
}

void checkPuzzle(const CheckOptions& options)
{
    parsePuzzle(readTextFile(options.file), options.file);
    printResult(options.json, {{"kind", "puzzle"}}, options.file + ": a valid puzzle.");
}

void checkStudy(const CheckOptions& options)
{
    const Study study = loadStudy(options.file);
    std::string text = fmt::format("{}: a valid study of {} runs: {} seeds of each of these conditions.",
                                   options.file, study.runCount(), study.runs);
    for (const Condition& condition : study.conditions)
        text += fmt::format("\n  {}: {}", condition.stage, condition.label);
    printResult(options.json,
                {{"kind", "study"}, {"conditions", study.conditions.size()}, {"runs", study.runCount()}},
                text);
}

} // namespace

void addCheckCommand(Command& program)
{
    auto options = std::make_shared<CheckOptions>();
    Command command =
        program.subcommand("check", "Validate a body, experiment, run, puzzle or study", "mine.toml");
    command.required("FILE", options->file, "The file to check");
    command.json(options->json);
    command.action([options] {
        switch (documentKind(options->file)) {
        case DocumentKind::Body:
            return checkBody(*options);
        case DocumentKind::Experiment:
            return checkExperiment(*options);
        case DocumentKind::Run:
            return checkRun(*options);
        case DocumentKind::Puzzle:
            return checkPuzzle(*options);
        case DocumentKind::Study:
            return checkStudy(*options);
        }
    });
}

} // namespace zoo
