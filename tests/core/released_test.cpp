// What users stored with released versions, which tests/released holds.

#include "core/evolve/evolution.h"
#include "core/lesson/lesson.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/store/tables.h"
#include "core/study/results.h"
#include "core/study/study_runner.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QRegularExpression>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class ReleasedTest : public QObject {
    Q_OBJECT

    const QString m_folder = SOURCE_DIR "/tests/released/";

private slots:
    void aRunReplaysAndContinuesAsItsOwnProgramWouldHave_data()
    {
        QTest::addColumn<QString>("name");
        for (const char* name : {"format-1-walk", "format-1-block", "format-2-walk", "format-2-noisy-walk",
                                 "format-2-block", "format-2-river"})
            QTest::newRow(name) << name;
    }

    void aRunReplaysAndContinuesAsItsOwnProgramWouldHave()
    {
        QFETCH(QString, name);
        const Scratch scratch;
        const std::string path =
            scratch.write("old.zoorun", readAll(m_folder + name + ".zoorun")).toStdString();
        RunWriter writer(path);
        Run run = loadRun(path);
        // Their fingerprints are of an older kind, which another system's arithmetic can match too.
        const bool exact = isReferenceSystem();
        QVERIFY(run.finished() && !(exact && run.foreign()));
        const Champion champion = run.champion({}, path);
        const Experiment experiment = run.experimentOf(champion);
        // These trials are too short for other rounding to grow far.
        VERIFY_NEAR(scoreTrial(experiment, champion.genome, {.start = experiment.standardStart()}).fitness,
                    champion.trialFitness, exact ? 0 : 0.05);

        run.experiment.settings.setLastGeneration(3);
        evolve(run, 2, {[&](const Run& latest) { writer.save(latest); }});
        const Run migrated = loadRun(path);
        QCOMPARE(digest(migrated), digest(run));
        QVERIFY(migrated.champion(1, path).trialFitness == champion.trialFitness);
        QCOMPARE(migrated.history.size(), 4);
        if (!exact)
            return;
        std::ostringstream table;
        writeGenerationsTable(table, migrated);
        // The first release simulated copies of scored genomes again, and so counted more steps.
        const QRegularExpression unlike(name == "format-1-walk" ? ",\\d+,0\n" : "^$");
        QCOMPARE(QString(table.str().c_str()).remove(unlike),
                 QString(readAll(m_folder + name + "-continued.csv")).remove(unlike));
    }

    void aWalkFromBeforeTheBlockOpensAndContinues()
    {
        const Scratch scratch;
        const std::string path =
            scratch.write("old.zoorun", readAll(m_folder + "format-1-example.zoorun")).toStdString();
        RunWriter writer(path);
        Run run = loadRun(path);
        QVERIFY(run.history.size() == 201 && run.experiment.settings.search == "evolution");
        if (isReferenceSystem())
            QVERIFY(!run.foreign() && scoreTrial(run.experiment, run.champion({}, path).genome).fitness ==
                                          run.champion({}, path).fitness);
        run.experiment.settings.budget += 1;
        evolve(run, 2, {[&](const Run& latest) { writer.save(latest); }});
        QCOMPARE(digest(loadRun(path)), digest(run));
    }

    void aStudyFolderIsWholeAndTakesMoreSeeds()
    {
        const Scratch scratch;
        const std::string folder = scratch.file("study");
        std::filesystem::copy(m_folder.toStdString() + "study", folder,
                              std::filesystem::copy_options::recursive);
        const StudyResults results = collectResults(folder);
        QCOMPARE(results.problems().size(), 0);
        QCOMPARE(results.finishedCount(), 4);
        QVERIFY(results.runs[0].measure("longer") && results.runs[0].measure("finer_fitness"));

        QCOMPARE(runStudy(loadStudy(folder, 3), folder, {}, 2).worked, 2);
        const StudyResults more = collectResults(folder);
        QCOMPARE(more.problems().size(), 0);
        QVERIFY(more.experimentOf(0).settings ==
                loadRun(folder + "/runs/level/level/seed-1.zoorun").experiment.settings);
    }

    void aLessonHasEveryScene()
    {
        const Lesson lesson = loadLesson(m_folder.toStdString() + "lesson.toml");
        QCOMPARE(lesson.steps.size(), 4);
        const auto scene = [&](int step) { return lesson.steps[step].scene.value(); };
        QCOMPARE(scene(0).scenario.interventions,
                 (Interventions{{Cut{0}}, {Cut{5}, 25}, {Shove{1, {0.1, 0, 0}, {0, 30, 0}}, 50}}));
        QCOMPARE(scene(0).scenario.start.y, 2);
        QCOMPARE(scene(1).race.size(), 2);
        QCOMPARE(scene(1).star.experiment.geneCount(), 92);
        QCOMPARE(scene(2).scenario.start.block, Eigen::Vector2d(21, 20));
        const LessonScene river = scene(3);
        const auto trial = recordTrial(river.star.experiment, river.star.genome, river.scenario);
        VERIFY_CONTAINS(river.star.experiment.task().report(*trial).text.c_str(), "narrow-river");
    }
};

ZOO_TEST(ReleasedTest)
#include "released_test.moc"
