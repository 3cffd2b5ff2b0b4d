#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "tests/ui/driver.h"
#include "ui/support/user_files.h"

#include <QAbstractButton>
#include <QComboBox>
#include <QFileDialog>
#include <QInputDialog>
#include <QLabel>
#include <QMessageBox>

using namespace zoo;
using namespace zoo::testing;

class EvolvingTest : public QObject {
    Q_OBJECT

    static void fillIn(const Driver& user, int generations)
    {
        user.type("seed", "7");
        user.type("population", "20");
        user.type("steps", "60");
        user.type("generations", QString::number(generations));
    }

    static int reached(const Driver& user)
    {
        return isExample(user.lab().openRun.name().toStdString())
                   ? -1
                   : static_cast<int>(user.lab().openRun.run()->history.size()) - 1;
    }

    static QString onTheCommandLine(const Driver& user, int generations)
    {
        const QString out = user.scratch().path("command.zoorun");
        runProgram({"evolve", "--body", "agent-3", "--seed", "7", "--set", "population=20", "--set",
                    "steps=60", "--generations", QString::number(generations), "--threads", "2", "--out",
                    out});
        return digest(loadRun(out.toStdString()));
    }

private slots:
    void theFormBeginsWithTheDefaults()
    {
        const Driver user;
        Settings expected;
        expected.seed = user.lab().draft.settings().seed;
        QVERIFY(user.lab().draft.settings() == expected);
        QCOMPARE(user.find<QWidget>("population").property("text").toInt(), expected.population);
        QCOMPARE(user.find<QWidget>("generations").property("text").toInt(), expected.budget);
        user.type("step", "0,01");
        QCOMPARE(user.lab().draft.settings().step, 0.01);
        user.type("step", "0.15");
        user.type("step", "0.005");
        QCOMPARE(user.lab().draft.settings().steps, 2000);
        user.type("step", "0.03");
        user.type("seconds", "12");
        QCOMPARE(user.lab().draft.settings().steps, 400);
    }

    void theGoalAndTheSearchAreInSightAndTheRestFitsTheScreen()
    {
        const Driver user;
        for (auto* goal : user.window().findChildren<QComboBox*>("goal"))
            if (goal->isVisible())
                goal->setCurrentText("Thriftiest");
        QVERIFY(user.find<QComboBox>("search").isVisible() && !user.find<QWidget>("population").isVisible());
        user.find<QComboBox>("search").setCurrentText("Breeding");
        const Settings& settings = user.lab().draft.settings();
        QVERIFY(settings.search == "evolution");
        QCOMPARE(settings.fitness, resolveSettings({{"fitness", "thriftiest"}}).fitness);

        auto& more = user.find<QDialog>("settings");
        more.open();
        for (const std::string& task : findSetting("task", {}).choices) {
            user.lab().draft.setSettings(Settings(task));
            QTest::qWait(50);
            QVERIFY(more.height() < 660);
            for (const QLabel* label : more.findChildren<QLabel*>())
                QVERIFY(!label->isVisible() || label->width() >= label->sizeHint().width());
        }
    }

    void aChampionThatFallsSaysSoAndLingers()
    {
        const Driver user(SOURCE_DIR "/tests/cases/topple.toml");
        user.type("population", "32");
        user.type("generations", "0");
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("advice").isVisible(), kPatience);
        VERIFY_CONTAINS(user.find<QLabel>("advice").text(), "The champion fell. ");
        user.pauseAt(user.lab().playback.duration());
        QVERIFY(user.view().caption()[1].contains(QRegularExpression("typically .* \\(it fell\\)")));
        QCOMPARE(user.lab().playback.duration(), user.bench().trial()->duration() + 1);
    }

    void anOpenedRunOnlyLendsItsSettingsToTheForm()
    {
        const Scratch files;
        {
            const RunWriter small(files.file("small.zoorun"), Run::begin(smallExperiment()), Overwrite::No);
        }
        const Driver user(files.path("small.zoorun"));
        QCOMPARE(user.lab().draft.settings().population, 20);
        user.lab().opener.open("example:agent-1");
        WAIT_UNTIL_EQUAL(user.lab().draft.settings().population, Settings().population);
    }

    void theEvolveKeyWorksWhileAFieldHasTheKeyboard()
    {
        const Driver user;
        fillIn(user, 1);
        user.find<QWidget>("search").setFocus();
        user.press(Qt::Key_E, Qt::ControlModifier);
        QTRY_COMPARE_WITH_TIMEOUT(reached(user), 1, kPatience);
    }

    void aRunWithPausesEqualsTheCommandLines()
    {
        const Driver user;
        fillIn(user, 5000);
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) > 2, kPatience);
        VERIFY_CONTAINS(user.find<QLabel>("progress").text(), " left");

        user.clickButton("Pause");
        WAIT_UNTIL(user.lab().evolver.activity() == Evolver::Activity::Paused);
        const int paused = reached(user);
        QCOMPARE(std::ssize(loadRun(user.lab().openRun.name().toStdString()).history), paused + 1);
        user.clickButton("Continue");
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) > paused, kPatience);
        user.clickButton("Stop");
        WAIT_UNTIL(user.lab().evolver.isIdle());

        QVERIFY(user.lab().openRun.name().startsWith(user.scratch().path("data")));
        QCOMPARE(digest(loadRun(user.lab().openRun.name().toStdString())),
                 onTheCommandLine(user, reached(user)));
        QVERIFY(user.lab().draft.settings().seed != 7);
    }

    void aChampionAloneGivesWayToTheNextOnlyBetweenReplays()
    {
        const Driver user;
        fillIn(user, 5000);
        user.lab().playback.setSpeed(0.05);
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) >= 0 && user.lab().openRun.shownGeneration(), kPatience);
        user.lab().parade.setCrowdShown(false);
        const int first = *user.lab().openRun.shownGeneration();
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) > first + 10, kPatience);
        QCOMPARE(*user.lab().openRun.shownGeneration(), first);
        user.lab().playback.setSpeed(8);
        WAIT_UNTIL(*user.lab().openRun.shownGeneration() > first + 10);
    }

    void closingTheWindowLosesNothing()
    {
        const Driver user;
        fillIn(user, 5000);
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) > 5, kPatience);
        user.window().close();
        WAIT_UNTIL(!user.window().isVisible());
        const int total = reached(user) + 3;
        QCOMPARE(std::ssize(loadRun(user.lab().openRun.name().toStdString()).history), reached(user) + 1);
        QCOMPARE(
            runProgram({"resume", user.lab().openRun.name(), "--generations", QString::number(total)}).status,
            0);
        QCOMPARE(digest(loadRun(user.lab().openRun.name().toStdString())), onTheCommandLine(user, total));
    }

    void openingSomethingElseSavesTheRunFirst()
    {
        const Driver user;
        fillIn(user, 5000);
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) > 5, kPatience);
        const QString path = user.lab().openRun.name();
        const int seen = reached(user);
        user.lab().opener.open("example:agent-1");
        WAIT_UNTIL(user.lab().evolver.isIdle());
        QVERIFY(std::ssize(loadRun(path.toStdString()).history) > seen);
        QCOMPARE(user.lab().openRun.run()->history.size(), loadRun("example:agent-1").history.size());
    }

    void continuingAnExampleWorksOnACopy()
    {
        const Driver user;
        const int last = user.lab().openRun.run()->history.back().index;
        user.clickButton("Continue");
        user.find<QInputDialog>().setIntValue(last + 1);
        user.find<QInputDialog>().accept();
        QTRY_VERIFY_WITH_TIMEOUT(reached(user) == last + 1 && user.lab().evolver.isIdle(), kPatience);
        QVERIFY(loadRun(user.lab().openRun.name().toStdString()).finished());
    }

    void aRunThatAnotherProgramHoldsIsNotTouched()
    {
        const Scratch files;
        const RunWriter other(files.file("held.zoorun"), Run::begin(smallExperiment()), Overwrite::No);
        const Driver user(files.path("held.zoorun"));
        user.clickButton("Continue");
        WAIT_UNTIL(user.window().findChild<QMessageBox*>());
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "being written by another program");
        QVERIFY(loadRun(files.file("held.zoorun")).history.empty());
    }

    void editingTheBodyAsksBeforeItStopsARun()
    {
        const Driver user;
        fillIn(user, 100'000);
        user.clickButton("Evolve");
        for (const auto answer : {QMessageBox::Cancel, QMessageBox::Yes}) {
            WAIT_UNTIL(!user.window().findChild<QMessageBox*>());
            user.find<QAction>("Edit body").trigger();
            QVERIFY(user.lab().evolver.activity() == Evolver::Activity::Evolving &&
                    !user.bench().inspected());
            user.find<QMessageBox>().button(answer)->click();
        }
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().evolver.isIdle(), kPatience);
        QVERIFY(user.find<QAction>("Edit body").isChecked());
    }

    void aUsersOwnBodyOpensWithItsNewestRun()
    {
        const Scratch files;
        const QString body = files.write(
            "mine.toml",
            QByteArray::fromStdString(loadBody("agent-3")->source).replace("\"agent-3\"", "\"mine\""));
        Driver user(body);
        fillIn(user, 1);
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().evolver.isIdle(), kPatience);
        const QString run = user.lab().openRun.name();
        user.relaunch(body);
        WAIT_UNTIL_EQUAL(user.lab().openRun.name(), run);
        QCOMPARE(user.lab().draft.bodyFile(), body);
    }

    void aNameThatGainsItsExtensionStillAsksBeforeReplacing()
    {
        const Driver user;
        const QString existing = user.scratch().write("spider.zoorun", "precious");
        QString chosen;
        askWhereToSave(&user.window(), "Save", "a", {"Run (*.zoorun)"},
                       [&](const QString& path) { chosen = path; });
        emit user.find<QFileDialog>().filesSelected(
            {user.scratch().path("spider")}); // As GNOME's dialog answers.
        QVERIFY(chosen.isEmpty());
        user.find<QMessageBox>().button(QMessageBox::Yes)->click();
        QCOMPARE(chosen, existing);
    }

    void anUnwritableDataFolderIsReported()
    {
        const Driver user;
        user.scratch().write("data", "a file where the folder should be");
        user.clickButton("Evolve");
        WAIT_UNTIL(user.window().findChild<QMessageBox*>());
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "zoopraxis/runs: cannot be made a folder");
        QVERIFY(user.lab().evolver.isIdle());
    }
};

ZOO_TEST_IN(Application, EvolvingTest)
#include "evolving_test.moc"
