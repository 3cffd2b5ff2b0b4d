#include "ui/state/opener.h"

#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "core/support/text.h"
#include "core/trial/catalogue.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"

#include <QDir>

namespace zoo {
namespace {

struct FileContents {
    DocumentKind kind;
    Opened opened;
    std::optional<Start> puzzle; ///< Then `opened` is the run to try it on, if none of its task is open.
};

Opened openedRun(const std::string& name)
{
    const Run run = loadRun(name);
    // An example leaves the form as the user has set it.
    return {.body = run.experiment.body,
            .settings = isExample(name) ? std::nullopt : std::optional(run.experiment.settings),
            .run = run.withoutPopulation(),
            .runName = toQt(name),
            .foreign = run.foreign(),
            .stored = isExample(name)};
}

FileContents readContents(const std::string& name)
{
    const DocumentKind kind = documentKind(name);
    if (kind == DocumentKind::Study || kind == DocumentKind::Lesson)
        return {kind};
    if (kind == DocumentKind::Run)
        return {kind, openedRun(name)};
    if (kind == DocumentKind::Puzzle) {
        const Puzzle puzzle = loadPuzzle(name);
        return {kind, openedRun(std::string(kExamplePrefix) + catalogue().task(puzzle.task).traits.example),
                puzzle.start};
    }
    ExperimentRequest request =
        kind == DocumentKind::Body ? ExperimentRequest{loadBody(name)} : loadExperiment(name);
    // Unless the file names a seed. Or a whole class would make the same run from its template.
    request.assignments.insert(request.assignments.begin(), {"seed", std::to_string(proposeSeed())});
    const Experiment experiment = request.resolve();
    if (kind == DocumentKind::Body) {
        requireMotors(*experiment.body, name);
        return {kind, {experiment.body, lowerCase(name).ends_with(".toml") ? toQt(name) : QString()}};
    }
    if (experiment.body)
        experiment.validate(name);
    refuseRivals(request.assignments);
    experiment.requireEffect(request.assignments);
    return {kind, {.body = experiment.body, .settings = experiment.settings}};
}

} // namespace

std::optional<Opened> newestRunOf(const Experiment& experiment, const QStringList& recent,
                                  const Progress& progress)
{
    const QString stem = toQt(experiment.fileStem()).section('-', 0, -2); // Less the seed.
    QFileInfoList files = QDir(dataFolder("runs")).entryInfoList({"*-" + stem + "-*.zoorun"}, QDir::Files);
    for (const QString& path : recent)
        if (path.endsWith(".zoorun"))
            files << QFileInfo(path);
    std::ranges::sort(files, std::greater(), [](const QFileInfo& file) { return file.lastModified(); });
    for (const QFileInfo& file : files) {
        progress.reached(0);
        try {
            Opened opened = openedRun(file.absoluteFilePath().toStdString());
            if (opened.run && !opened.run->history.empty() &&
                opened.body->source == experiment.body->source &&
                opened.run->experiment.settings.task == experiment.settings.task)
                return opened;
        } catch (const InputError&) { // The user did not ask for this file, so its faults are no news.
        }
    }
    return std::nullopt;
}

Opener::Opener(Draft& draft, OpenRun& open, Evolver& evolver, Bench& bench, Messages& messages)
    : m_draft(draft), m_open(open), m_evolver(evolver), m_bench(bench)
{
    connect(&m_reading, &Job::failed, &messages, &Messages::failed);
    connect(&evolver, &Evolver::activityChanged, this, [this] {
        if (m_evolver.activity() == Evolver::Activity::Evolving)
            m_reading.cancel();
    });
}

void Opener::open(const QString& name)
{
    const QString full = QFileInfo::exists(name) ? QFileInfo(name).absoluteFilePath() : name;
    if (m_evolver.isWriting(full))
        return;
    const auto dealOut = [this, full](const FileContents& file) {
        const Subject* subject = m_bench.subject();
        if (!subject && file.kind == DocumentKind::Study)
            pickBody(m_draft.bodies().front());
        if (m_delegates.contains(file.kind))
            m_delegates[file.kind](full);
        else if (!file.puzzle || !subject ||
                 subject->experiment.settings.task != file.opened.run->experiment.settings.task)
            adopt(file.opened);
        if (file.puzzle)
            m_bench.setTrial(*file.puzzle, std::nullopt);
        if (file.opened.body && !file.opened.body->notes.empty())
            emit imported(toQtList(file.opened.body->notes));
        if (QFileInfo(full).isAbsolute())
            rememberFile(full);
        if (file.kind == DocumentKind::Body)
            findOwnRun();
    };
    m_reading.start([file = full.toStdString()](const Progress&) { return readContents(file); }, dealOut);
}

void Opener::pick(const std::shared_ptr<const Body>& body, const std::string& task)
{
    const std::optional<std::string> example = exampleOf(*body, task);
    if (example)
        return open(toQt(*example));
    adoptBody(body, task);
    findOwnRun();
}

void Opener::findOwnRun()
{
    const auto find = [experiment = m_draft.experiment(), recent = recentFiles()](const Progress& progress) {
        return newestRunOf(experiment, recent, progress);
    };
    m_reading.start(find, [this](std::optional<Opened> found) {
        if (!found || m_bench.inspected())
            return;
        found->bodyFile = m_draft.bodyFile();
        found->settings.reset(); // Like an example, it leaves the form as the user has set it.
        adopt(*found);
    });
}

void Opener::adoptBody(const std::shared_ptr<const Body>& body, const std::string& task)
{
    adopt({.body = body,
           .settings = task == m_draft.settings().task ? std::nullopt : std::optional(Settings(task))});
}

void Opener::showAlone(Subject subject)
{
    adoptBody(subject.experiment.body, subject.experiment.settings.task);
    m_open.showOther(std::move(subject));
}

void Opener::adopt(const Opened& opened)
{
    m_reading.cancel();
    m_evolver.abandon();
    m_draft.adopt(opened.body, opened.bodyFile, opened.settings, opened.run, opened.lendsSettings);
    m_open.replace(opened.run, opened.runName, opened.foreign, opened.stored);
    if (!m_open.hasChampions())
        tryRandomBrain();
    m_bench.playback().setPlaying(true);
}

void Opener::tryRandomBrain()
{
    if (!m_draft.body())
        return;
    m_open.showOther(m_draft.nextRandomBrain());
    m_bench.playback().setPlaying(true);
}

} // namespace zoo
