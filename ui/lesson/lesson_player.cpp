#include "ui/lesson/lesson_player.h"

#include "core/support/folder.h"
#include "ui/study/study_panel.h"
#include "ui/support/qt_text.h"
#include "ui/support/user_files.h"
#include "ui/view/scene_view.h"

#include <QAction>
#include <QFileInfo>

namespace zoo {
namespace {

QString unusedLessonPath()
{
    const auto numbered = [](int number) {
        return dataFolder("lessons") + QString("/lesson-%1.toml").arg(number);
    };
    int number = 1;
    while (QFileInfo::exists(numbered(number)))
        ++number;
    return numbered(number);
}

void stageCreature(Lab& lab, const LessonScene& scene)
{
    const Entrant& star = scene.star;
    lab.opener.adopt({.body = star.experiment.body,
                      .settings = star.experiment.settings,
                      .run = scene.run ? std::optional(*scene.run) : std::nullopt,
                      .runName = scene.run ? toQt(star.run) : QString(),
                      .foreign = scene.foreign,
                      .stored = scene.run != nullptr,
                      .lendsSettings = true});
    if (scene.run)
        lab.openRun.showGeneration(star.generation.value_or(scene.run->history.back().index));
    else
        lab.openRun.showOther({star.experiment, star.genome, toQt(star.name)});
    lab.draft.setRandomBrainsTried(1); // So that the next is the one that it was in rehearsal.
    lab.bench.pose(scene.scenario, scene.seconds, scene.race, scene.time);
    lab.bench.selectSensor(scene.sensor);
    lab.playback.setSpeed(scene.speed);
    lab.playback.setPlaying(scene.cue != Cue::Pause);
    if (scene.cue == Cue::Evolve)
        lab.evolver.whenIdle([&lab] { lab.evolver.evolve(); });
    if (scene.cue == Cue::Story)
        lab.parade.tellStory();
}

} // namespace

void Theatre::stage(const LessonScene& scene) const
{
    QStringList titles = toQtList(scene.panels);
    if (scene.cue == Cue::Evolve || scene.cue == Cue::Audit)
        titles << (scene.cue == Cue::Evolve ? "Evolution" : "Audit");
    if (!scene.study.empty()) {
        studies.open(toQt(scene.study), toQt(scene.figure));
        titles << "Studies";
    }
    presenter.showPanels(titles); // First, since the editor changes the bench as it closes.
    stageCreature(lab, scene);
    view.setViewpoint(scene.viewpoint, scene.zoom);
    view.setFollowing(true);
    view.setBeadsShown(scene.beads);
    view.setFocus();
    if (scene.cue == Cue::Audit)
        audit.trigger();
}

LessonScene Theatre::capture() const
{
    const Bench& bench = lab.bench;
    const Playback& playback = lab.playback;
    LessonScene scene{.star = lab.openRun.enterSubject(),
                      .scenario = bench.scenario(),
                      .seconds = bench.trialSeconds(),
                      .race = bench.entrants(),
                      .viewpoint = view.viewpoint(),
                      .zoom = view.zoomLevel(),
                      .beads = view.showsBeads(),
                      .sensor = bench.selectedSensor(),
                      .time = playback.isPlaying() || bench.programme() ? 0 : playback.time(),
                      .speed = playback.speed(),
                      .cue = lab.parade.tellsStory() ? Cue::Story
                             : playback.isPlaying()  ? Cue::Play
                                                     : Cue::Pause};
    // What would come after a trial that has since been shortened does nothing, and a lesson refuses it.
    const int steps = scene.scenario.stepsUnder(scene.star.experiment.settings);
    std::erase_if(scene.scenario.interventions,
                  [steps](const Intervention& done) { return done.fromStep >= steps; });
    std::ranges::copy_if(panelNames(), std::back_inserter(scene.panels),
                         [this](const std::string& name) { return docks.isInSight(toQt(name)); });
    if (const auto& results = studies.session().results(); results && docks.isInSight("Studies")) {
        scene.study =
            results->folder.empty() ? studies.session().name().toStdString() : results->folder.string();
        scene.figure = studies.figure().toStdString();
    }
    return scene;
}

LessonPlayer::LessonPlayer(const Theatre& theatre, QObject* parent) : QObject(parent), m_theatre(theatre)
{
    connect(&m_reading, &Job::failed, &theatre.lab.messages, &Messages::failed);
    connect(&m_writing, &Job::failed, &theatre.lab.messages, &Messages::failed);
    connect(&m_writing, &Job::busyChanged, this, &LessonPlayer::changed);
}

void LessonPlayer::open(const QString& name, int step)
{
    m_reading.start([file = name.toStdString()](const Progress&) { return loadLesson(file); },
                    [this, name, step](const Lesson& lesson) {
                        adopt(lesson, name, step);
                        restartStep();
                    });
}

void LessonPlayer::adopt(const Lesson& lesson, const QString& name, int step)
{
    m_lesson = lesson;
    m_name = name;
    m_step = std::min(step, static_cast<int>(lesson.steps.size()) - 1);
    emit changed();
}

void LessonPlayer::close()
{
    m_reading.cancel();
    if (m_lesson) {
        m_theatre.lab.draft.reseed(); // Or a whole class would go on to evolve the lesson's run.
        m_theatre.view.setBeadsShown(true);
    }
    m_lesson.reset();
    m_name.clear();
    emit changed();
}

int LessonPlayer::sceneStep(int step) const
{
    while (!m_lesson->steps[step].scene)
        --step;
    return step;
}

void LessonPlayer::goTo(int step)
{
    if (!m_lesson || step < 0 || step >= std::ssize(m_lesson->steps))
        return;
    if (sceneStep(std::exchange(m_step, step)) != sceneStep(step))
        restartStep();
    emit changed();
}

QString LessonPlayer::neighbour(int offset) const
{
    const auto lessons = shippedLessons();
    for (int place = std::max(0, -offset); place + std::max(0, offset) < std::ssize(lessons); ++place)
        if (toQt(lessons[place].first) == m_name.toLower())
            return toQt(lessons[place + offset].first);
    return {};
}

bool LessonPlayer::hasPrevious() const
{
    return m_lesson && (m_step > 0 || !neighbour(-1).isEmpty());
}

void LessonPlayer::previous()
{
    if (hasPrevious())
        m_step > 0 ? goTo(m_step - 1) : open(neighbour(-1), std::numeric_limits<int>::max());
}

bool LessonPlayer::hasNext() const
{
    return m_lesson && (m_step + 1 < std::ssize(m_lesson->steps) || !neighbour(1).isEmpty());
}

void LessonPlayer::next()
{
    if (hasNext())
        m_step + 1 < std::ssize(m_lesson->steps) ? goTo(m_step + 1) : open(neighbour(1));
}

void LessonPlayer::restartStep()
{
    if (m_lesson)
        m_theatre.stage(*m_lesson->steps[sceneStep(m_step)].scene);
}

void LessonPlayer::addStep(const LessonStep& step, Destination destination)
{
    const bool continues = m_lesson && destination == Destination::OpenLesson;
    const bool inPlace = continues && !isShippedLesson(m_name.toStdString());
    const QString path = inPlace ? m_name : unusedLessonPath();
    Lesson whole = continues ? *m_lesson : Lesson();
    whole.steps.push_back(step);
    const auto write = [whole, inPlace, file = std::filesystem::path(path.toStdString())](const Progress&) {
        if (inPlace) {
            appendStep(whole.steps.back(), file);
        } else {
            makeFolder(file.parent_path());
            saveLesson(whole, file, Overwrite::No);
        }
        return loadLesson(file.string());
    };
    m_writing.start(write, [this, path](const Lesson& lesson) {
        adopt(lesson, path, std::numeric_limits<int>::max());
        rememberFile(path);
        emit m_theatre.lab.messages.notice(QString("Saved as step %1 of %2").arg(m_step + 1).arg(path));
    });
}

void LessonPlayer::revise(const Revision& revision, int step)
{
    const bool inPlace = !isShippedLesson(m_name.toStdString());
    const QString path = inPlace ? m_name : unusedLessonPath();
    const auto write = [lesson = *m_lesson, revision, inPlace,
                        file = std::filesystem::path(path.toStdString())](const Progress&) {
        if (!inPlace) {
            makeFolder(file.parent_path());
            saveLesson(lesson, file, Overwrite::No);
        }
        reviseLesson(lesson, file, revision);
        return loadLesson(file.string());
    };
    m_writing.start(write, [this, path, step](const Lesson& lesson) {
        adopt(lesson, path, step);
        restartStep();
        rememberFile(path);
        emit m_theatre.lab.messages.notice("Saved as " + path);
        emit revised();
    });
}

void LessonPlayer::moveStep(std::optional<int> place)
{
    Revision revision = Revision::of(*m_lesson);
    revision.move(m_step, place);
    revise(revision, place.value_or(m_step));
}

void LessonPlayer::saveAs(const QString& path)
{
    if (!m_lesson || (QFileInfo::exists(path) && QFileInfo(path) == QFileInfo(m_name)))
        return;
    Lesson copy = *m_lesson;
    if (toQt(copy.title) == QFileInfo(m_name).completeBaseName())
        copy.title.clear(); // It goes by its file's name.
    const auto write = [lesson = copy, file = path.toStdString()](const Progress&) {
        saveLesson(lesson, file, Overwrite::Yes);
        return loadLesson(file);
    };
    m_writing.start(write, [this, path](const Lesson& lesson) {
        adopt(lesson, path, m_step);
        rememberFile(path);
        emit m_theatre.lab.messages.notice("Saved as " + path + ", with its runs inside");
    });
}

} // namespace zoo
