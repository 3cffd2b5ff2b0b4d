#include "app/commands/commands.h"
#include "app/marking.h"
#include "app/replaying.h"
#include "core/body/body_file.h"
#include "core/body/clearance.h"
#include "core/dissect/body_checks.h"
#include "core/lesson/lesson.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/study/marking.h"
#include "core/study/study.h"
#include "core/support/input_error.h"

#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

namespace zoo {
namespace {

struct CheckOptions {
    std::vector<std::string> files;
    MarkingOptions marking;
    bool json = false;
};

/// What a valid file holds.
struct Summary {
    Json json;
    std::string text;
};

Summary checkBody(const std::string& file)
{
    const std::shared_ptr<const Body> body = loadBody(file);
    const Experiment experiment = ExperimentRequest{body}.resolve();
    requireMotors(*body, file);
    const bool imported = !body->notes.empty() || std::ranges::any_of(body->axes, [](const JointAxis& axis) {
        return !axis.sourceJoint.empty();
    });
    std::vector<std::string> notes = findBodyFaults(*body);
    if (!notes.empty() &&
        !imported) // Real robots' collision shapes leave gaps that are no fault of the file's.
        throw InputError(file, "no real creature could have this body",
                         fmt::to_string(fmt::join(notes, " ")));
    notes.insert(notes.begin(), body->notes.begin(), body->notes.end());
    if (const auto clashes = Clearance(*body).clashes; !clashes.empty() && !imported)
        notes.push_back(fmt::format("Parts \"{}\" and \"{}\" touch or overlap at rest, so nothing stops them "
                                    "from passing through each other.",
                                    body->parts[clashes.front().first].name,
                                    body->parts[clashes.front().second].name));
    if (const std::string note = experiment.engineNote(); !note.empty())
        notes.push_back(note);
    const BodyCheck drop(experiment, BodyCheck::Kind::Drop);
    const std::string landing = describeDrop(*recordTrial(drop.experiment, drop.genome(), drop.scenario));
    std::string text = fmt::format("{}: a valid body, \"{}\": {:.4g} kg, {} parts in {} links.", file,
                                   body->name, body->mass(), body->parts.size(), body->links.size());
    for (const Sensor& sensor : body->sensors)
        text += fmt::format("\n  {:<4}{}", sensor.name, sensor.description);
    for (size_t motor = 0; motor < body->motors.size(); ++motor)
        text += fmt::format("\n  M{:<3}motor, {}", motor + 1, body->axes[body->motors[motor]].name);
    for (const std::string& note : notes)
        text += "\n" + note;
    return {{{"kind", "body"}, {"name", body->name}, {"notes", notes}, {"drop", landing}},
            text + "\nDrop test: " + landing};
}

Summary checkExperiment(const std::string& file)
{
    const ExperimentRequest request = loadExperiment(file);
    const Experiment experiment = request.resolve();
    if (experiment.body)
        experiment.validate(file);
    refuseRivals(request.assignments);
    experiment.requireEffect(request.assignments);
    return {{{"kind", "experiment"}},
            fmt::format("{}: a valid experiment{}.", file, experiment.body ? "" : ", which needs --body")};
}

Summary checkRun(const std::string& file)
{
    const Run run = loadRun(file);
    const Marking marking = markRuns({file}, std::nullopt).front();
    if (marking.isFaulty())
        throw InputError(file, "its status is " + marking.statusName(), marking.note);
    Json json = {{"kind", "run"},
                 {"status", marking.statusName()},
                 {"body", run.experiment.body->name},
                 {"generations", std::ssize(run.history) - 1},
                 {"finished", run.finished()},
                 {"version", run.version},
                 {"foreign", run.foreign()},
                 {"command", run.command()}};
    std::string text = fmt::format("{}: a valid run of {}, ", file, run.experiment.body->name);
    if (!marking.bestFitness) {
        text += "with no generations yet.";
    } else {
        const Settings& settings = run.experiment.settings;
        const Generation& last = run.history.back();
        json["best_fitness"] = *marking.bestFitness;
        text += fmt::format("at {} of {}; its champion scores {}.", settings.describeGeneration(last.index),
                            settings.lastGeneration() * settings.unitsPerGeneration(),
                            settings.describeTypical(*marking.bestFitness));
    }
    text += fmt::format("\nMade by version {}, as: {}", run.version, run.command());
    return {json, marking.note.empty() ? text : text + "\n" + marking.note};
}

Summary checkPuzzle(const std::string& file)
{
    const Report summary = loadPuzzle(file).summary;
    Json json = {{"kind", "puzzle"}};
    addValues(json, summary);
    return {json, file + ": " + summary.text};
}

Summary checkStudy(const std::string& file)
{
    const Study study = loadStudy(file);
    std::string text = fmt::format("{}: a valid study of {} runs: {} seeds of each of these conditions.",
                                   file, study.runCount(), study.runs);
    for (const Condition& condition : study.conditions)
        text += fmt::format(
            "\n  {}: {}{}", condition.stage, condition.label,
            condition.mostRuns < study.runs ? fmt::format(" (only {} seeds)", condition.mostRuns) : "");
    return {{{"kind", "study"}, {"conditions", study.conditions.size()}, {"runs", study.runCount()}}, text};
}

Summary checkLesson(const std::string& file)
{
    const Lesson lesson = loadLesson(file);
    std::string text = fmt::format("{}: a valid lesson, \"{}\".", file, lesson.title);
    for (int number = 1; const LessonStep& step : lesson.steps)
        text += fmt::format("\n{:>3}. {}", number++, step.title.empty() ? step.text : step.title);
    return {{{"kind", "lesson"}, {"title", lesson.title}, {"steps", lesson.steps.size()}}, text};
}

void checkFiles(const CheckOptions& options)
{
    if (options.files.empty())
        throw InputError("check", "no file is named", "Name one or more files, or a folder of runs.");
    if (options.marking.applyTo(options.files))
        return options.marking.mark(options.files, options.json);
    // In the order of DocumentKind.
    constexpr std::array kChecks = {checkBody,   checkExperiment, checkRun,
                                    checkPuzzle, checkStudy,      checkLesson};
    Json list = Json::array();
    std::vector<std::string> texts;
    for (const std::string& file : options.files) {
        const Summary summary = kChecks[static_cast<int>(documentKind(file))](file);
        list.push_back(summary.json);
        texts.push_back(summary.text);
    }
    printResult(options.json, list.size() == 1 ? list[0] : list, fmt::to_string(fmt::join(texts, "\n")));
}

} // namespace

void addCheckCommand(Command& program)
{
    auto options = std::make_shared<CheckOptions>();
    Command command = program.subcommand("check", "Validate any of the program's files, or mark many runs",
                                         "handed-in/ --template lab.toml --out marks.csv");
    command.option(
        "FILE", options->files, "...",
        "Bodies, experiments, runs, puzzles, studies or lessons. Several runs, or a folder of them, "
        "are replayed and give a table");
    options->marking.declare(command);
    command.json(options->json);
    command.action([options] { checkFiles(*options); });
}

} // namespace zoo
