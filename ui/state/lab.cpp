// Opening and saving, and choosing what the bench shows. Evolving is in lab_evolving.cpp.

#include "ui/state/lab.h"

#include "core/body/body_file.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/support/text.h"
#include "core/tasks/river/puzzle.h"
#include "core/trial/evaluator.h"
#include "ui/support/qt_text.h"

#include <QFileInfo>

namespace zoo {

/// Whichever of these a file turned out to hold.
struct Lab::Document {
    std::optional<Run> run;
    bool foreign = false;
    std::shared_ptr<const Body> body;
    std::optional<Settings> settings;
    std::optional<Start> puzzle; ///< With the run to try it on, if none on the river is open.
    DocumentKind kind = DocumentKind::Run;
    QString bodyFile;
    bool stored = false;
};

namespace {

std::shared_ptr<const Body> usualBodyFor(const std::string& task)
{
    return loadBody(task == "walk" ? shippedBodyNames().front() : "quadruped");
}

} // namespace

Lab::Lab(QObject* parent) : QObject(parent), m_threads(std::max(1, availableThreads() - 1))
{
    for (const std::string& name : namedBodies())
        m_bodies.push_back(loadBody(name));
    m_draft.settings.seed = proposeSeed();
    connect(&m_opening, &Job::failed, this, &Lab::failed);
    connect(&m_saving, &Job::failed, this, &Lab::failed);
    connect(&m_playback, &Playback::looped, this, &Lab::catchUp);
    connect(&m_evolver, &Evolver::began, this, &Lab::onBegan);
    connect(&m_evolver, &Evolver::progressed, this, &Lab::onProgressed);
    connect(&m_evolver, &Evolver::ended, this, &Lab::onEnded);
}

Lab::Document Lab::read(const std::string& name)
{
    const DocumentKind kind = documentKind(name);
    if (kind == DocumentKind::Study || kind == DocumentKind::Lesson)
        return {.kind = kind};
    if (kind == DocumentKind::Puzzle) {
        Document document = read(std::string(kExamplePrefix) + "river-crosser");
        document.puzzle = parsePuzzle(readTextFile(name), name);
        return document;
    }
    if (kind == DocumentKind::Run) {
        const Run run = loadRun(name);
        // An example leaves the form as the user has set it.
        return {run.withoutPopulation(), run.foreign(), run.experiment.body,
                isExample(name) ? std::nullopt : std::optional(run.experiment.settings)};
    }
    ExperimentRequest request =
        kind == DocumentKind::Body ? ExperimentRequest{loadBody(name)} : loadExperiment(name);
    // Unless the file names a seed. Or a whole class would make the same run from its template.
    request.assignments.insert(request.assignments.begin(), {"seed", std::to_string(proposeSeed())});
    const Experiment experiment = request.resolve();
    if (kind == DocumentKind::Body)
        requireMotors(*experiment.body, name);
    else if (experiment.body)
        experiment.validate(name);
    return {.body = experiment.body,
            .settings = kind == DocumentKind::Body ? std::nullopt : std::optional(experiment.settings),
            .bodyFile =
                kind == DocumentKind::Body && lowerCase(name).ends_with(".toml") ? toQt(name) : QString()};
}

void Lab::open(const QString& name)
{
    const QString full = QFileInfo::exists(name) ? QFileInfo(name).absoluteFilePath() : name;
    if (full == m_evolvingPath && m_evolver.isBusy())
        return;
    m_opening.start([file = full.toStdString()](const Progress&) { return read(file); },
                    [this, full](const Document& document) {
                        if (!m_bench.subject() && document.kind == DocumentKind::Study)
                            pickBody(m_bodies.front());
                        if (document.kind == DocumentKind::Study)
                            emit studyWanted(full);
                        else if (document.kind == DocumentKind::Lesson)
                            emit lessonWanted(full);
                        else if (document.puzzle)
                            setPuzzle(document);
                        else
                            adopt(document, full);
                        if (document.body && !document.body->notes.empty()) {
                            QStringList notes;
                            std::ranges::transform(document.body->notes, std::back_inserter(notes), toQt);
                            emit imported(notes);
                        }
                        if (QFileInfo(full).isAbsolute())
                            emit fileUsed(full);
                    });
}

void Lab::setPuzzle(const Document& document)
{
    if (!m_bench.subject() || !m_bench.subject()->experiment.settings.isRiver())
        adopt(document, toQt(kExamplePrefix) + "river-crosser");
    m_bench.setTrial(document.puzzle.value_or(Start()), std::nullopt);
}

void Lab::pickBody(const std::shared_ptr<const Body>& body)
{
    pick(body, suits(*body, m_draft.settings.task) ? m_draft.settings.task : taskFor(*body));
}

void Lab::pickTask(const std::string& task)
{
    pick(m_draft.body && suits(*m_draft.body, task) ? m_draft.body : usualBodyFor(task), task);
}

void Lab::pick(const std::shared_ptr<const Body>& body, const std::string& task)
{
    if (const std::optional<std::string> example = exampleOf(*body, task)) {
        open(toQt(*example));
    } else {
        m_opening.cancel();
        adopt({.body = body,
               .settings = task == m_draft.settings.task ? std::nullopt : std::optional(Settings(task))},
              {});
    }
}

void Lab::adoptBody(const std::shared_ptr<const Body>& body, const QString& path)
{
    m_opening.cancel();
    m_ownDraft.reset(); // What the form shows is what the body was tried with.
    adopt({.body = body, .bodyFile = path}, {});
}

Experiment Lab::experimentWith(const std::shared_ptr<const Body>& body) const
{
    Experiment experiment{body,
                          suits(*body, m_draft.settings.task) ? m_draft.settings : Settings(taskFor(*body))};
    exchangeBodySettings(experiment.settings, m_draft.body.get(), *body);
    return experiment;
}

void Lab::showCheck(Subject subject)
{
    m_following = false;
    m_shownGeneration.reset();
    m_bench.show(std::move(subject), false);
    emit shownGenerationChanged();
}

void Lab::showAlone(Subject subject)
{
    m_opening.cancel();
    adopt({.body = subject.experiment.body,
           .settings = subject.experiment.settings.task == m_draft.settings.task
                           ? std::nullopt
                           : std::optional(Settings(subject.experiment.settings.task))},
          {});
    m_bench.show(std::move(subject), false);
}

void Lab::stage(const LessonScene& scene)
{
    const Entrant& star = scene.star;
    m_opening.cancel();
    adopt({.run = scene.run ? std::optional(*scene.run) : std::nullopt,
           .foreign = scene.foreign,
           .body = star.experiment.body,
           .settings = star.experiment.settings,
           .stored = true},
          toQt(star.run));
    if (scene.run)
        showGeneration(star.generation.value_or(scene.run->history.back().index));
    else
        showCheck({star.experiment, star.genome, toQt(star.name)});
    m_randomBrains = 1; // So that the next random brain is the one that it was in rehearsal.
    m_bench.pose(scene.scenario, scene.seconds, scene.race, scene.time);
    m_bench.selectSensor(scene.sensor);
    m_playback.setSpeed(scene.speed);
    m_playback.setPlaying(scene.cue != Cue::Pause);
    m_evolveWhenIdle = scene.cue == Cue::Evolve;
    setActivity(m_activity);
}

void Lab::adopt(const Document& document, const QString& name)
{
    m_evolvingPath.clear();
    stop();
    m_bodyFile = document.bodyFile;
    // A run lends its settings to the form only while it is open, unless the user has changed them since.
    const Experiment own = std::exchange(m_ownDraft, std::nullopt).value_or(m_draft);
    m_draft.settings = own.settings;
    if (document.settings && document.run)
        m_ownDraft = own;
    if (document.settings)
        m_draft.settings = *document.settings;
    if (document.body)
        m_draft.body = document.body;
    else if (!m_draft.body || !suits(*m_draft.body, m_draft.settings.task))
        m_draft.body = usualBodyFor(m_draft.settings.task);
    const std::string task = document.run ? document.run->experiment.settings.task
                             : suits(*m_draft.body, m_draft.settings.task) ? m_draft.settings.task
                                                                           : taskFor(*m_draft.body);
    if (task != m_draft.settings.task) {
        m_draft.settings = Settings(task);
        m_draft.settings.seed = proposeSeed();
    }
    if (!document.settings)
        exchangeBodySettings(m_draft.settings, own.body.get(), *m_draft.body);
    if (std::ranges::count(m_bodies, m_draft.body->source, &Body::source) == 0)
        m_bodies.push_back(m_draft.body);
    emit draftChanged();

    m_stored = document.run && (document.stored || isExample(name.toStdString()));
    replaceRun(document.run, document.run ? name : QString(), document.foreign);
    if (m_run && !m_run->history.empty())
        followNewest();
    else
        tryRandomBrain();
    m_playback.setPlaying(true);
}

void Lab::replaceRun(std::optional<Run> run, const QString& name, bool foreign)
{
    m_run = std::move(run);
    m_runName = name;
    m_foreign = foreign;
    m_shownGeneration.reset();
    m_following = true;
    emit runReplaced();
    emit shownGenerationChanged();
}

bool Lab::write(const QString& path, const std::function<void()>& writeFile)
{
    try {
        writeFile();
    } catch (const std::exception& error) {
        emit failed(error.what());
        return false;
    }
    emit notice("Saved as " + path);
    return true;
}

void Lab::saveAs(const QString& path)
{
    if (!m_run || (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(m_runName)))
        return;
    const auto copy = [from = m_runName.toStdString(), to = path.toStdString()](const Progress&) {
        const RunWriter writer(to, loadRun(from), Overwrite::Yes);
        return true;
    };
    m_saving.start(copy, [this, path, source = m_runName](bool) {
        const bool growing = m_evolver.isBusy() && m_evolvingPath == source;
        if (!growing && m_runName == source) {
            m_runName = path;
            m_stored = false;
            emit runUpdated();
        }
        emit fileUsed(path);
        emit notice(QString(growing ? "Saved a copy of the run so far as %1" : "Saved as %1").arg(path));
    });
}

void Lab::showGeneration(int generation)
{
    if (!m_run || m_run->history.empty())
        return;
    m_following = false;
    showChampion(std::clamp(generation, 0, static_cast<int>(m_run->history.size()) - 1));
}

void Lab::followNewest()
{
    if (!m_run || m_run->history.empty())
        return;
    m_following = true;
    showChampion(m_run->history.back().index);
}

void Lab::showChampion(int generation)
{
    const Champion& champion = *m_run->history[generation].champion;
    const bool sameRun = m_shownGeneration.has_value();
    m_shownGeneration = generation;
    m_bench.show({m_run->experimentOf(champion), champion.genome,
                  toQt("champion at " + m_run->experiment.settings.describeGeneration(generation)),
                  champion.trialFitness},
                 sameRun);
    emit shownGenerationChanged();
}

/// Between replays, moves on to the newest champion, unless the user is busy with this one.
void Lab::catchUp()
{
    const bool tampered = m_bench.scenario() != m_bench.scenario().intact() || m_bench.isRacing();
    if (m_following && m_shownGeneration && *m_shownGeneration < m_run->history.back().index && !tampered)
        followNewest();
}

void Lab::tryRandomBrain()
{
    if (!m_draft.body)
        return;
    Experiment experiment = m_draft;
    for (int* steps : {&experiment.settings.steps, &experiment.settings.validationSteps})
        *steps = std::min(*steps, static_cast<int>(kLongestTrial / experiment.settings.step));
    ++m_randomBrains;
    m_following = false;
    m_shownGeneration.reset();
    m_bench.show(
        {experiment, experiment.randomGenome(m_randomBrains), QString("random brain %1").arg(m_randomBrains)},
        false);
    m_playback.setPlaying(true);
    emit shownGenerationChanged();
}

Entrant Lab::enterSubject() const
{
    if (m_shownGeneration)
        return enterChampion(*m_run, m_runName.toStdString(), m_shownGeneration);
    const Subject& subject = *m_bench.subject();
    return {subject.caption.toStdString(), subject.experiment, subject.genome};
}

void Lab::setDraftSettings(const Settings& settings)
{
    if (settings != m_draft.settings)
        m_ownDraft.reset();
    m_draft.settings = settings;
    emit draftChanged();
}

} // namespace zoo
