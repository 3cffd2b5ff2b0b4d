#include "core/body/body_file.h"
#include "tests/ui/driver.h"
#include "ui/lesson/step_dialog.h"
#include "ui/plots/finding_plot.h"
#include "ui/plots/fitness_plot.h"

#include <set>

using namespace zoo;
using namespace zoo::testing;

class TeachingTest : public QObject {
    Q_OBJECT

    static QString stepTitle(const Driver& user) { return user.find<QLabel>("stepTitle").text(); }

    static void addScene(const Driver& user, std::optional<Cue> cue = {})
    {
        user.press(Qt::Key_L, Qt::ControlModifier);
        if (cue)
            user.find<QComboBox>("Begins").setCurrentIndex(static_cast<int>(*cue));
        QTest::keyClick(&user.find<StepDialog>(), Qt::Key_Return);
        WAIT_UNTIL(!user.window().findChild<StepDialog*>() && !user.find<LessonPlayer>().isSaving());
        user.window().activateWindow();
        QVERIFY(QTest::qWaitForWindowActive(&user.window()));
    }

private slots:
    void aClickerTakesEveryLessonThroughOnAProjector()
    {
        const Driver user;
        const QSize screen = user.window().size();
        user.press(Qt::Key_F11);
        auto& player = user.find<LessonPlayer>();
        user.lab().opener.open("lesson:evolution");
        for (const auto& [name, title] : shippedLessons()) {
            WAIT_UNTIL_EQUAL(player.name(), name.c_str());
            for (const LessonStep& step : player.lesson()->steps) {
                QCOMPARE(stepTitle(user), step.title.c_str());
                QVERIFY(user.settle());
                QCOMPARE(user.window().size(), screen);
                QVERIFY(user.view().width() >= 560 && user.view().height() >= 360);
                QVERIFY(user.view().fontMetrics().height() >= 22 && !user.find<QToolBar>().isVisible());
                QCOMPARE(user.find<QWidget>("gallery").isVisible(),
                         std::ranges::count(step.scene->panels, "bodies") > 0);
                WAIT_UNTIL_EQUAL(user.find<FindingPlot>().isVisible(), !step.scene->study.empty());
                QCOMPARE(user.bench().isRacing(), !step.scene->race.empty());
                user.press(Qt::Key_PageDown);
            }
        }
        QVERIFY(!user.window().findChild<QMessageBox*>());
        user.press(Qt::Key_Escape);
        WAIT_UNTIL(user.find<QToolBar>().isVisible() && user.find<QWidget>("gallery").isVisible());
        QCOMPARE(user.view().font(), QApplication::font());
    }

    void pageUpGoesBackToTheEndOfTheLessonBefore()
    {
        const Driver user("lesson:footprints");
        auto& player = user.find<LessonPlayer>();
        WAIT_UNTIL(player.lesson());
        user.press(Qt::Key_PageUp);
        WAIT_UNTIL_EQUAL(player.name(), "lesson:evolution");
        QCOMPARE(player.step() + 1, std::ssize(player.lesson()->steps));
    }

    void aStepStaysLiveAndComesBackAsItWas()
    {
        const Driver user("lesson:footprints");
        user.press(Qt::Key_PageDown);
        QVERIFY(user.settle());
        QVERIFY(user.lab().playback.time() == 5 && !user.lab().playback.isPlaying());
        const double score = user.score();
        const QImage picture = user.seen(user.view());

        for (const Qt::Key key : {Qt::Key_1, Qt::Key_K, Qt::Key_F8, Qt::Key_S, Qt::Key_F, Qt::Key_Space})
            user.press(key);
        QVERIFY(user.settle() && user.score() != score &&
                std::ranges::count_if(user.bench().scenario().interventions, &Intervention::shove) == 1);
        user.press(Qt::Key_Backspace);
        QVERIFY(user.settle());
        QCOMPARE(user.score(), score);
        QCOMPARE(user.seen(user.view()), picture);

        user.press(Qt::Key_PageUp, Qt::ControlModifier);
        QVERIFY(user.lab().openRun.shownGeneration() < 200 && stepTitle(user) == "One moment");
        user.clickButton("Close");
        const std::optional<int> shown = user.lab().openRun.shownGeneration();
        user.press(Qt::Key_PageUp);
        QVERIFY(user.lab().openRun.shownGeneration() < shown);
    }

    void aLessonLeavesTheFormAsItFoundIt()
    {
        const Driver user;
        user.type("population", "12");
        const int seed = user.lab().draft.settings().seed;
        user.lab().opener.open("lesson:bodies");
        WAIT_UNTIL(user.lab().draft.settings().population != 12);
        const int rehearsed = user.lab().draft.settings().seed;
        user.clickButton("Close");
        QVERIFY(user.lab().draft.settings().seed != rehearsed && user.view().showsBeads());
        user.lab().opener.pickBody(loadBody("agent-2"));
        WAIT_UNTIL_EQUAL(user.lab().draft.settings().population, 12);
        QCOMPARE(user.lab().draft.settings().seed, seed);
    }

    void aLessonMadeWithoutTypingRepeatsTheRehearsalElsewhere()
    {
        const Scratch handedOut;
        double score = 0;
        Genome champion;
        {
            const Driver author;
            author.type("population", "12");
            author.type("generations", "4");
            author.type("seed", "102"); // Some seeds' early champions fall before the moment that is kept.
            author.clickButton("Evolve");
            QTRY_VERIFY_WITH_TIMEOUT(
                author.lab().evolver.isIdle() && author.lab().openRun.run()->history.size() == 5, kPatience);
            champion = author.lab().openRun.run()->history.back().champion->genome;
            author.view().setFocus();
            author.lab().openRun.showGeneration(2);
            QVERIFY(author.settle());
            author.pauseAt(0.5);
            for (const Qt::Key key : {Qt::Key_5, Qt::Key_K, Qt::Key_F6})
                author.press(key);
            QVERIFY(author.settle());
            score = author.score();
            addScene(author);
            addScene(author, Cue::Evolve);
            author.find<LessonPlayer>().saveAs(handedOut.path("lab.toml"));
            WAIT_UNTIL(!author.find<LessonPlayer>().isSaving());
        }

        const Driver student(handedOut.path("lab.toml"));
        QCOMPARE(student.score(), score);
        QVERIFY(student.view().viewpoint() == kSideView && student.lab().playback.time() == 0.5);
        VERIFY_CONTAINS(student.view().caption()[1], "stored champion at generation 2");
        const QString stored = student.lab().openRun.name();
        const QByteArray before = readAll(stored);
        student.lab().evolver.continueRun(
            100'000); // The next step must stop this, and the lesson's own run must not change.
        QTRY_VERIFY_WITH_TIMEOUT(student.lab().openRun.run()->history.size() > 5, kPatience);
        student.press(Qt::Key_PageDown);
        QTRY_VERIFY_WITH_TIMEOUT(student.lab().evolver.isIdle() && student.lab().openRun.run(), kPatience);
        QVERIFY(student.lab().openRun.run()->history.back().champion->genome == champion &&
                readAll(stored) == before);
    }

    void theMenuMovesAStepAndRemovesItOnlyAfterAsking()
    {
        const Driver user("lesson:block");
        auto& player = user.find<LessonPlayer>();
        player.saveAs(user.scratch().path("mine.toml"));
        WAIT_UNTIL(player.canRevise() && player.name().endsWith("mine.toml"));
        const QString first = stepTitle(user);
        user.find<QAction>("Move the step later").trigger();
        WAIT_UNTIL_EQUAL(player.step(), 1);
        QCOMPARE(stepTitle(user), first);

        for (const auto& [answer, left] : {std::pair{QMessageBox::Cancel, 5}, {QMessageBox::Yes, 4}}) {
            WAIT_UNTIL(player.canRevise() && !user.window().findChild<QMessageBox*>());
            user.find<QAction>("Remove the step").trigger();
            user.find<QMessageBox>().button(answer)->click();
            WAIT_UNTIL(player.canRevise());
            QCOMPARE(loadLesson(player.name().toStdString()).steps.size(), left);
        }
        QCOMPARE(stepTitle(user), "A shove");
    }

    void aTemplateGivesEachStudentASeedUnlessItNamesOne()
    {
        const Driver user;
        std::set<int> seeds;
        for (const int hidden : {4, 5, 6, 7}) {
            user.lab().opener.open(user.scratch().write("lab.toml", QString("format = 1\nhidden = %1\n%2")
                                                                        .arg(hidden)
                                                                        .arg(hidden == 7 ? "seed = 9" : "")
                                                                        .toUtf8()));
            WAIT_UNTIL_EQUAL(user.lab().draft.settings().whole("hidden"), hidden);
            seeds.insert(user.lab().draft.settings().seed);
        }
        QVERIFY(seeds.size() > 2 && user.lab().draft.settings().seed == 9);
    }

    void aBrokenLessonIsExplainedAndLeavesTheOpenOne()
    {
        const Driver user("lesson:block");
        user.lab().opener.open(user.scratch().write("bad.toml", "format = 1\n[[step]]\nrun = 'gone.zoorun'"));
        WAIT_UNTIL(user.window().findChild<QMessageBox*>());
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "bad.toml:3: step 1: run");
        QCOMPARE(user.find<LessonPlayer>().name(), "lesson:block");
    }
};

ZOO_TEST_IN(Application, TeachingTest)
#include "teaching_test.moc"
