#include "core/body/body_file.h"
#include "core/lesson/lesson.h"
#include "core/store/run_reader.h"
#include "core/tasks/river/stages.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QJsonArray>

#include <QDir>

using namespace zoo;
using namespace zoo::testing;

class LessonFileTest : public QObject {
    Q_OBJECT

    static LessonScene sceneOf(const char* lesson, const std::string& title)
    {
        const std::vector<LessonStep> steps = loadLesson(lesson).steps;
        return std::ranges::find(steps, title, &LessonStep::title)->scene.value();
    }

    static double scoreOf(const LessonScene& scene)
    {
        return scoreTrial(scene.star.experiment, scene.star.genome, scene.scenario).fitness;
    }

    static bool sameCreature(const Entrant& a, const Entrant& b)
    {
        return a.genome == b.genome && a.interventions == b.interventions &&
               a.experiment.settings == b.experiment.settings &&
               a.experiment.body->source == b.experiment.body->source &&
               a.experiment.shownStart == b.experiment.shownStart;
    }

    static bool sameScene(const LessonScene& a, const LessonScene& b)
    {
        const auto rest = [](const LessonScene& scene) {
            return std::tie(scene.scenario, scene.seconds, scene.study, scene.figure, scene.viewpoint,
                            scene.zoom, scene.beads, scene.panels, scene.sensor, scene.time, scene.speed,
                            scene.cue);
        };
        return sameCreature(a.star, b.star) && std::ranges::equal(a.race, b.race, sameCreature) &&
               rest(a) == rest(b);
    }

    static void moveStep(const Lesson& lesson, const std::string& file, int step, std::optional<int> place)
    {
        Revision revision = Revision::of(lesson);
        revision.move(step, place);
        reviseLesson(lesson, file, revision);
    }

private slots:
    void newWordsReplaceOnlyTheOldOnes()
    {
        const Scratch scratch;
        const QString path = scratch.write(
            "week.toml", "format = 2 # Mine.\r\n[[step]]\r\nText = '''\r\nOld\r\ntitle = 1'''\r\n"
                         "# Why.\r\ncut = 'T1'\r\n[[step]]\r\ntitle = 'Last'\r\n");
        const Lesson before = loadLesson(path.toStdString());
        reviseLesson(before, path.toStdString(),
                     {"Week \"3\"", {{0, "A title", "New"}, {1, "Last", "''' \\ é"}}});
        const Lesson after = loadLesson(path.toStdString());
        QCOMPARE(after.title, "Week \"3\"");
        QVERIFY(after.steps[0].title == "A title" && after.steps[0].text == "New" &&
                after.steps[1].text == "''' \\ é");
        QVERIFY(sameScene(*after.steps[0].scene, *before.steps[0].scene));
        QVERIFY(readAll(path).contains("# Mine.") && readAll(path).contains("# Why."));
    }

    void aStepMovesWithItsCommentsAndNoOtherStepChanges()
    {
        const Scratch scratch;
        const QByteArray a =
            "# About A\n[[step]]\ntitle = 'A'\nbody = 'agent-1'\n[step.settings]\nhidden = 4\n";
        const QByteArray b = "[[step]]\ntext = '''\n[[step]]\n''' # Only words.\n";
        const QByteArray c = "[[step]]\ntitle = 'C'\nrun = 'example:agent-2'\n";
        const QByteArray d = "[[step]]\ntitle = 'D'\ncut = 'T1'\n";
        const auto lesson = [](const QByteArrayList& steps) { return "format = 1\n\n" + steps.join('\n'); };
        const QString path = scratch.write("week.toml", lesson({a, b, c, d}).chopped(1));
        const std::string file = path.toStdString();
        const Lesson original = loadLesson(file);
        moveStep(original, file, 1, 3);
        QCOMPARE(readAll(path), lesson({a, c, d, b}));
        moveStep(loadLesson(file), file, 0, 2);
        QCOMPARE(readAll(path), lesson({c, d, a, b}));
        moveStep(loadLesson(file), file, 3, std::nullopt);
        QCOMPARE(readAll(path), lesson({c, d, a}));

        VERIFY_CONTAINS(inputErrorOf([&] { moveStep(original, file, 0, std::nullopt); }), "has changed");
        VERIFY_CONTAINS(inputErrorOf([&] { moveStep(loadLesson(file), file, 1, 2); }),
                        "\"D\" takes its creature");
        QCOMPARE(readAll(path), lesson({c, d, a}));
        scratch.write("week.toml", "format = 1\nstep = [{ run = 'example:agent-1' }, { text = 'Why?' }]");
        VERIFY_CONTAINS(inputErrorOf([&] { moveStep(loadLesson(file), file, 1, std::nullopt); }), "[[step]]");
    }

    void everyShippedLessonEndsInAQuestionAndSavesUnchanged()
    {
        QVERIFY(shippedLessons().size() >= 6);
        const Scratch scratch;
        for (const auto& [name, title] : shippedLessons()) {
            const Lesson lesson = loadLesson(name);
            VERIFY_CONTAINS(lesson.steps.back().text.c_str(), "?");
            saveLesson(lesson, scratch.file("copy.toml"), Overwrite::Yes);
            const auto same = [](const LessonStep& a, const LessonStep& b) {
                return a.title == b.title && a.text == b.text && sameScene(a.scene.value(), b.scene.value());
            };
            QVERIFY2(std::ranges::equal(lesson.steps, loadLesson(scratch.file("copy.toml")).steps, same),
                     name.c_str());
        }
        QCOMPARE(scratch.contents(), QStringList{"copy.toml"}); // Examples need no copies.
    }

    void whatTheLessonsSayHappensHappens()
    {
        SKIP_UNLESS_REFERENCE_SYSTEM();
        const double intact = scoreOf(sceneOf("lesson:sensors", "What does the walk depend on?"));
        QVERIFY(scoreOf(sceneOf("lesson:sensors", "Cut every sensor")) < 0.4 * intact);
        QVERIFY(scoreOf(sceneOf("lesson:sensors", "Cut one angle sensor")) > 0.9 * intact);
        VERIFY_NEAR(scoreOf(sceneOf("lesson:sensors", "Try it")) / intact, 0.8, 0.05);
        QMap<QString, double> kept; // The medians that the lesson quotes, as shares of the intact one.
        const QJsonArray rows = runProgram({"ablate", "example:agent-3", "--json"}).json().toArray();
        for (const QJsonValue row : rows)
            kept[row["cut"].toString()] = row["median"].toDouble() / rows[0]["median"].toDouble();
        VERIFY_NEAR(kept["all"], 1 / 6.0, 0.05);
        QVERIFY(kept["T4,A1"] < 1 / 3.0 && kept["A1"] > 0.85);
        QVERIFY(scoreOf(sceneOf("lesson:block", "A shove")) > 20);
        QCOMPARE(scoreOf(sceneOf("lesson:block", "With no sensors")), 0);
        for (const auto& [title, ending] : {std::pair{"Food, across a river", "solved"},
                                            {"An earlier stage", "solved"},
                                            {"A harder world", ""}}) {
            const LessonScene scene = sceneOf("lesson:river", title);
            QCOMPARE(scoreTrial(scene.star.experiment, scene.star.genome, scene.scenario).ending, ending);
        }
        QVERIFY(sceneOf("lesson:evolution", "Evolution, live").star.experiment.settings ==
                sceneOf("lesson:evolution", "The same run, stored").star.experiment.settings);
        for (const auto& [run, verdict] :
             {std::pair{"example:cheat", "exploit"}, {"example:agent-6", "sound"}})
            QCOMPARE(runProgram({"audit", run, "--json"}).json()["verdict"].toString(), verdict);
    }

    void aHandedOutLessonNeedsNothingThatItsAuthorKept()
    {
        auto author = std::make_unique<Scratch>();
        const QString body = author->write("bête.toml", QByteArray::fromStdString(randomBodyText(3, 4)));
        QDir(author->path("")).mkdir("other");
        for (const auto& [file, seed] :
             {std::pair{"a.zoorun", "1"}, {"other/a.zoorun", "2"}}) // Two of one name.
            QCOMPARE(runProgram({"evolve", "--body", body, "--seed", seed, "--population", "8",
                                 "--generations", "2", "--out", author->path(file)})
                         .status,
                     0);
        const QString file = author->write(
            "talk.toml", "\xef\xbb\xbf"
                         "Format = 1\r\n[[Step]]\r\nText = '''<b>One</b>\r\nline'''\r\nRun = "
                         "'a.zoorun'\r\nCut = ['t1', 'A1@2']\r\n"
                         "[[Step]]\r\ntext = 'Only words'\r\n[[Step]]\r\nbody = "
                         "'bête.toml'\r\nsettings.hidden = 5\r\nDo = 'Evolve'\r\n"
                         "race = [{ run = 'a.zoorun', generation = 1 }, { run = 'other\\a.zoorun' }]\r\n");
        const Lesson original = loadLesson(file.toStdString());
        QCOMPARE(original.steps[0].text, "<b>One</b> line");

        const Scratch student;
        QCOMPARE(runProgram({"lesson", file, "--out", student.path("week 1.toml")}).status, 0);
        author = nullptr;
        const Lesson copy = loadLesson(student.file("week 1.toml"));
        QVERIFY(sameScene(*copy.steps[0].scene, *original.steps[0].scene) && !copy.steps[1].scene &&
                sameScene(*copy.steps[2].scene, *original.steps[2].scene));
        QCOMPARE(student.contents(), QStringList{"week 1.toml"});

        const QByteArray saved = readAll(student.path("week 1.toml"));
        QCOMPARE(saved.count("[[file]]"), 3);
        const QString mailed = student.write("mailed.toml", QByteArray(saved).replace("\n", "\r\n"));
        QVERIFY(sameScene(*loadLesson(mailed.toStdString()).steps[2].scene, *original.steps[2].scene));
        QByteArray damaged = saved;
        damaged[damaged.size() - 50] = damaged[damaged.size() - 50] == 'B' ? 'C' : 'B';
        VERIFY_CONTAINS(inputErrorOf([&] { parseLesson(damaged.toStdString(), "l.toml"); }), "is damaged");
        VERIFY_CONTAINS(inputErrorOf([&] {
                            parseLesson(
                                QByteArray(saved).replace("name = \"a.z", "name = \"../a.z").toStdString(),
                                "l.toml");
                        }),
                        "inside the lesson");

        // A step that is added keeps the files, and one that is removed takes its own with it.
        appendStep({"More", "", copy.steps[0].scene}, student.file("week 1.toml"));
        QCOMPARE(readAll(student.path("week 1.toml")).count("[[file]]"), 3);
        moveStep(loadLesson(student.file("week 1.toml")), student.file("week 1.toml"), 2, std::nullopt);
        QCOMPARE(readAll(student.path("week 1.toml")).count("[[file]]"), 1);
    }

    void anAddedStepKeepsTheFilesCommentsAndAnyWorldAndShove()
    {
        const Scratch scratch;
        const QByteArray before = "format = 1 # Mine.\n[[step]]\ntext = 'No line end'";
        const std::string file = scratch.write("mine.toml", before).toStdString();
        LessonScene scene{.star = enterChampion(loadRun("example:river-crosser"), "example:river-crosser")};
        Experiment staged = scene.star.experiment;
        staged.stage = staged.curriculum().stageNamed("hazards", {});
        scene.scenario = {.interventions = {{Shove{2, {0.01, 0, 1e-7}, {1.0 / 3, 0, 0}}, 30}},
                          .start = staged.freshStart(4)};
        scene.scenario.start.heading = toRadians(40);
        scene.race = {scene.star, scene.star};
        scene.race[1].interventions = {{Cut{1}, 10}, {Jam{2}, 20}};
        appendStep({"=1+1", "\"'''\\", scene}, file);
        const LessonStep added = loadLesson(file).steps.at(1);
        QVERIFY(readAll(file.c_str()).startsWith(before) && added.text == "\"'''\\");
        QVERIFY(sameScene(*added.scene, scene));
    }

    void anOlderLessonKeepsItsDefaultsAndAnAddedStepMeansTheSameUnderEither()
    {
        const Scratch scratch;
        const QByteArray step = "\n[[step]]\nbody = 'agent-3'\n";
        const std::string file = scratch.write("old.toml", "format = 1" + step).toStdString();
        QVERIFY(loadLesson(file).steps[0].scene->star.experiment.settings == Settings::coarse("walk"));

        const Experiment experiment{loadBody("agent-3"), resolveSettings({{"step", "0.01"}}), 0, 5};
        const LessonScene scene{.star = {"mine", experiment, spiderGait()},
                                .scenario = {.start = experiment.standardStart()}};
        appendStep({"Added", "", scene}, file);
        QVERIFY(sameScene(*loadLesson(file).steps[1].scene, scene));
        const Lesson newer =
            parseLesson(readAll(file.c_str()).replace("format = 1", "format = 2").toStdString(), file);
        QVERIFY(newer.steps[0].scene->star.experiment.settings == Settings());
        QVERIFY(sameScene(*newer.steps[1].scene, scene));
    }

    void aMistakeIsNamedWithItsLine()
    {
        for (const auto& [line, complaint] : std::vector<std::pair<std::string, const char*>>{
                 {"cammera = 'side'", "Did you mean \"camera\""},
                 {"run = 'gone.zoorun'", "-files folder"},
                 {"run = 'agent-3'", "example:agent-3"},
                 {"seed = 7", "settings = { seed"},
                 {"time = 50", "from 0 to 11 s"},
                 {"generation = 9999", "from 0 to "},
                 {"cut = 'S1'", "no sensor \"S1\""},
                 {"panels = ['brian']", "\"brain\""},
                 {"speed = 3", "0.25, 0.5"},
                 {"settings.hidden = 5", "needs a body"},
                 {"block = [3, 4]", "block does not apply to the walk task"},
                 {"text = '" + std::string(501, 'x') + "'", "limit of 500"}}) {
            const QString error =
                inputErrorOf([&, text = line] { parseLesson("format = 1\n[[step]]\n" + text, "l.toml"); });
            VERIFY_CONTAINS(error, "l.toml:3");
            VERIFY_CONTAINS(error, complaint);
        }
    }

    void aDamagedLessonGivesALessonOrAnError()
    {
        const QDir shipped(SOURCE_DIR "/resources/lessons");
        int opened = 0;
        constexpr int kTries = 240;
        for (int seed = 0; seed < kTries; ++seed) {
            const QString file = shipped.entryInfoList(QDir::Files)[seed % 6].filePath();
            const std::string text = damagedText(readAll(file).toStdString(), seed);
            opened += inputErrorOf([&] { parseLesson(text, "l.toml"); }).startsWith("(no");
        }
        QVERIFY(opened > 0 && opened < kTries);
    }
};

ZOO_TEST(LessonFileTest)
#include "lesson_file_test.moc"
