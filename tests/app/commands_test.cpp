#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/store/run_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QJsonObject>
#include <QRegularExpression>

using namespace zoo;
using namespace zoo::testing;

class CommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_run = m_scratch.path("small.zoorun");
    QJsonValue m_evolved;

    QList<QByteArrayList> exported(const QString& table, const QStringList& options = {})
    {
        runProgram(
            QStringList{"export", m_run, "--table", table, "--force", "--out", m_scratch.path("table.csv")} +
            options);
        QList<QByteArrayList> rows;
        for (const QByteArray& line : readAll(m_scratch.path("table.csv")).trimmed().split('\n'))
            rows << line.split(',');
        return rows;
    }

private slots:
    void initTestCase()
    {
        const ProgramResult result =
            runProgram({"evolve", "--body", "Agent-3", "--generations", "3", "--set", "population=20",
                        "--set", "STEPS=60", "--preset", "coarse", "--out", m_run, "--json"});
        QVERIFY2(result.status == 0, qPrintable(result.err));
        m_evolved = result.json();
    }

    void helpNamesEveryCommandAndEachHasAnExample()
    {
        const ProgramResult help = runProgram({"--help"});
        QCOMPARE(help.status, 0);
        for (const QString command :
             {"bodies", "check", "evolve", "resume", "replay", "export", "motif", "convert", "gait", "ablate",
              "audit", "race", "strip", "video", "plot"}) {
            VERIFY_CONTAINS(help.out, command);
            VERIFY_CONTAINS(runProgram({command, "--help"}).out, "Example: zoopraxis " + command);
        }
    }

    void bodiesDescribesTheTen()
    {
        const QJsonArray bodies = runProgram({"bodies", "--json"}).json().toArray();
        QCOMPARE(bodies.size(), std::ssize(shippedBodyNames()));
        const QJsonValue spider = bodies[2];
        QCOMPARE(spider["name"].toString(), "agent-3");
        QCOMPARE(spider["mass"].toDouble(), 17);
        QCOMPARE(spider["motors"].toInt(), 8);
        QCOMPARE(spider["touch_sensors"].toInt(), 4);
        QCOMPARE(spider["angle_sensors"].toInt(), 4);
    }

    void evolveGivesWhatTheLibraryGives()
    {
        Run run = Run::begin(smallExperiment());
        evolve(run, 1);
        QCOMPARE(digest(loadRun(m_run.toStdString())), digest(run));
        QVERIFY(m_evolved["best_fitness"].toDouble() == run.champion({}, "").fitness);
        QCOMPARE(m_evolved["champion"].toArray().size(), 68);
        QCOMPARE(m_evolved["evaluations"].toInt(), 50);
        QCOMPARE(m_evolved["steps"].toInt(), 48 * 60); // Two of the 50 are copies.
        QCOMPARE(m_evolved["diverged"].toInt(-1), 0);
        QVERIFY(m_evolved["seconds"].toDouble() > 0);
    }

    void anExperimentFileFindsItsBodyAndYieldsToOptions()
    {
        m_scratch.write("mine.toml",
                        QByteArray::fromStdString(loadBody("agent-3")->source).replace("\n", "\r\n"));
        const QString file =
            m_scratch.write("plan.toml", "\xEF\xBB\xBF"
                                         "format = 1\r\nBody = \"mine.toml\"\r\npopulation = 20\r\nsteps = "
                                         "60\r\nseed = 9\r\npreset = 'coarse'\r\n");
        QCOMPARE(runProgram({"check", file}).status, 0);
        const ProgramResult result = runProgram({"evolve", file, "--seed", "1", "--generations", "3", "--out",
                                                 m_scratch.path("plan.zoorun"), "--json"});
        QCOMPARE(result.json()["champion"], m_evolved["champion"]);
    }

    void checkNamesLimbsThatNothingKeepsApart()
    {
        VERIFY_CONTAINS(runProgram({"check", "agent-6"}).out,
                        "\"front left leg\" and \"front right leg\" touch or overlap");
        QVERIFY(!runProgram({"check", "agent-3"}).out.contains("overlap"));
    }

    void aBlocksScoreIsInMetresUnlessItCountsChangesOfCell()
    {
        const QStringList replay = {"replay", "example:block-pusher", "--seconds", "1"};
        VERIFY_CONTAINS(runProgram(replay).out, "0.00 m");
        VERIFY_CONTAINS(runProgram(replay + QStringList{"--set", "count=cells"}).out, "0 cells");
    }

    void resumeExtendsARunAsIfItHadBeenPlannedSo()
    {
        const QString copy = m_scratch.write("copy.zoorun", readAll(m_run));
        QCOMPARE(runProgram({"resume", copy, "--json"}).json()["evaluations"].toInt(-1), 0);
        QCOMPARE(runProgram({"resume", copy, "--generations", "5", "--json"}).json()["evaluations"].toInt(),
                 20);
        Run run = Run::begin(smallExperiment("agent-3", 5));
        evolve(run, 1);
        QCOMPARE(digest(loadRun(copy.toStdString())), digest(run));
    }

    void replayGivesExactlyTheStoredScore()
    {
        const QJsonValue replay = runProgram({"replay", m_run, "--json"}).json();
        QVERIFY(replay["fitness"].toDouble() == m_evolved["best_fitness"].toDouble());
        QVERIFY(replay["stored_fitness"].toDouble() == replay["fitness"].toDouble());
        QCOMPARE(replay["steps"].toInt(), 60);
        QCOMPARE(runProgram({"replay", m_run, "--seconds", "3", "--json"}).json()["steps"].toInt(), 150);
        // Level ground is the same everywhere, and friction the same after a quarter turn.
        VERIFY_NEAR(
            runProgram({"replay", m_run, "--start", "-5,7,90", "--json"}).json()["fitness"].toDouble(),
            replay["fitness"].toDouble(), 1e-4);
    }

    void ablateAndReplayAgreeAndNeitherAltersTheRun()
    {
        const QByteArray before = readAll(m_run);
        const QJsonArray rows =
            runProgram({"ablate", m_run, "--json", "--out", m_scratch.path("cuts.csv")}).json().toArray();
        QCOMPARE(rows.size(), 38);
        for (const int index : {0, 3, 20, 37}) {
            const QJsonValue replay =
                runProgram({"replay", m_run, "--cut", rows[index]["cut"].toString().toLower(), "--json"})
                    .json();
            QVERIFY(replay["fitness"].toDouble() == rows[index]["fitness"].toDouble(NAN));
            if (index > 0)
                for (const char* key : {"median", "low", "high", "matters"})
                    QVERIFY(!replay[key].isUndefined() && replay[key] == rows[index][key]);
        }
        QVERIFY(
            runProgram({"replay", m_run, "--shove", "0.2,0,30,0", "--json"}).json()["disturbed"].toBool());
        VERIFY_CONTAINS(readAll(m_scratch.path("cuts.csv")), "\n\"T1,T2\",2,");
        QCOMPARE(readAll(m_run), before);
    }

    void everyCommandGivesOneTypicalScoreAndShowsItsTrial()
    {
        const QString run = m_scratch.path("typical.zoorun");
        const QJsonValue evolved = runProgram({"evolve", "--body", "agent-3", "--search", "cma-es", "--goal",
                                               "Thriftiest", "--population", "32", "--generations", "2",
                                               "--set", "seconds=1", "--out", run, "--json"})
                                       .json();
        const QJsonValue typical = evolved["tested_fitness"];
        QVERIFY(typical.isDouble() && typical == evolved["best_fitness"]);
        const QJsonValue replay = runProgram({"replay", run, "--json"}).json();
        QVERIFY(replay["fitness"] == replay["stored_fitness"] && replay["typical_fitness"] == typical);
        QCOMPARE(runProgram({"ablate", run, "--threads", "1", "--json"}).json()[0]["median"], typical);
        QCOMPARE(runProgram({"audit", run, "--threads", "1", "--json"}).json()["fitness"], replay["fitness"]);
        for (const QJsonValue racer : runProgram({"race", run, "--json"}).json().toArray())
            if (racer["name"] == "generation 2")
                QVERIFY(racer["fitness"] == replay["fitness"] && racer["typical_fitness"] == typical);
        VERIFY_CONTAINS(runProgram({"resume", run}).out.trimmed().split('\n').last(), "typically ");

        QVERIFY(m_evolved["tested_fitness"] !=
                m_evolved["best_fitness"]); // That run has no tests of its own.
        QCOMPARE(runProgram({"ablate", m_run, "--json"}).json()[0]["median"], m_evolved["tested_fitness"]);
    }

    void aChampionThatFallsSaysSo()
    {
        const QString run = m_scratch.path("topple.zoorun");
        const QString body = SOURCE_DIR "/tests/cases/topple.toml";
        QCOMPARE(runProgram({"evolve", "--body", body, "--population", "32", "--generations", "0", "--out",
                             run, "--json"})
                     .json()["failure"],
                 "fell");
        for (const char* command : {"resume", "replay"})
            VERIFY_CONTAINS(runProgram({command, run}).out, "The champion fell. ");
    }

    void aChampionCanBeTriedInAnotherWorld()
    {
        const ProgramResult same = runProgram({"replay", m_run, "--set", "friction=1"});
        QVERIFY(same.out.contains("with friction=1") && !same.out.contains("exactly the same"));
        const QJsonValue finer = runProgram({"replay", m_run, "--set", "step=0.005", "--json"}).json();
        QVERIFY(finer["steps"] == 240 && finer["fitness"] != finer["stored_fitness"]);
        QCOMPARE(runProgram({"replay", "example:block-pusher", "--set", "steps=7", "--json"}).json()["steps"],
                 7);
        QCOMPARE(runProgram({"audit", m_run, "--set", "motor_torque=0", "--json"}).json()["verdict"] ==
                     "sound",
                 false);
    }

    void aRaceRanksItsEntrants()
    {
        const QJsonArray standings =
            runProgram({"race", "example:agent-3@0", "example:agent-3", "--json"}).json().toArray();
        QCOMPARE(standings[0]["name"].toString(), "Spider");
        const Champion champion = loadRun("example:agent-3").champion({}, "");
        QVERIFY(standings[0]["fitness"] ==
                runProgram({"replay", "example:agent-3", "--json"}).json()["fitness"]);
        QVERIFY(standings[0]["typical_fitness"].toDouble() == champion.fitness);
        QCOMPARE(standings[1]["name"].toString(), "Spider, generation 0");
    }

    void aRaceAcrossFormulasIsOnDistance()
    {
        const Scratch scratch;
        const QString run = scratch.path("bonus.zoorun");
        const double points = runProgram({"evolve", "--body", "agent-3", "--set", "fitness=forward + 100",
                                          "--set", "population=8", "--set", "generations=1", "--preset",
                                          "coarse", "--out", run, "--json"})
                                  .json()["best_fitness"]
                                  .toDouble();
        const QJsonArray standings = runProgram({"race", run, "example:agent-3", "--json"}).json().toArray();
        QCOMPARE(standings[1]["name"].toString(), "bonus");
        VERIFY_NEAR(standings[1]["fitness"].toDouble(), points - 100, 1e-9);
    }

    void aRaceAcrossTasksRanksEachApart()
    {
        const QString standings = runProgram({"race", "example:agent-5", "example:river-crosser",
                                              "example:agent-3", "--seconds", "5"})
                                      .out;
        QVERIFY2(standings.contains(QRegularExpression("walk:\n 1\\..*\n 2\\..*\nriver:\n 1\\.")),
                 qPrintable(standings));
    }

    void tablesHoldExactNumbers()
    {
        const double best = m_evolved["best_fitness"].toDouble();
        const QList<QByteArrayList> generations = exported("generations");
        QCOMPARE(generations.size(), 1 + 4);
        QVERIFY(generations.last()[generations[0].indexOf("best_fitness")].toDouble() == best);

        const QList<QByteArrayList> population = exported("population");
        QCOMPARE(population.size(), 1 + 20);
        QCOMPARE(population[0].mid(0, 3), QByteArrayList({"index", "fitness", "w0"}));
        QVERIFY(population[1].last().toDouble() == m_evolved["champion"][67].toDouble());

        const QList<QByteArrayList> trace = exported("trace");
        QCOMPARE(trace.size(), 1 + 61);
        QVERIFY(trace.last()[trace[0].indexOf("score")].toDouble() == best);
        QCOMPARE(exported("trace", {"--cut", "T2"}).last()[trace[0].indexOf("T2")], "0");
    }

    void badInputExitsWithTwoAndSaysWhy_data()
    {
        QTest::addColumn<QStringList>("arguments");
        QTest::addColumn<QString>("complaint");
        const QString out = m_scratch.path("never.zoorun");
        const auto evolveWith = [&](const QStringList& more) {
            return QStringList{"evolve", "--body", "agent-1", "--out", out} + more;
        };
        const QByteArray spider = QByteArray::fromStdString(loadBody("agent-3")->source);
        const auto row = [](const char* name, const QStringList& arguments, const QString& complaint) {
            QTest::newRow(name) << arguments << complaint;
        };

        row("command", {"evolv"}, "Did you mean \"evolve\"?");
        row("option", evolveWith({"--sed", "3"}), "--sed");
        row("body", {"evolve", "--body", "agent3", "--out", out}, "Did you mean \"agent-3\"?");
        row("setting", evolveWith({"--set", "populaton=5"}), "Did you mean \"population\"?");
        row("nan", evolveWith({"--set", "step=nan"}), "step is nan");
        row("comma", evolveWith({"--set", "step=0,01"}), "no comma");
        row("hidden", evolveWith({"--hidden", "257"}), "from 1 to 256");
        row("population", evolveWith({"--set", "population=100001"}), "to 100000");
        row("trial", evolveWith({"--set", "steps=200000"}), "one simulated hour");
        row("weights", evolveWith({"--hidden", "256", "--set", "population=100000"}), "100 million weights");
        row("task", evolveWith({"--task", "block"}), "no field sensors");
        row("other task's setting", evolveWith({"--tournaments", "5"}), "does not apply to the walk task");
        row("off the grid", {"replay", "example:block-pusher", "--block", "50,2"}, "from 0 to 39 m");
        row("a table over its own run", {"export", m_run, "--table", "trace", "--force", "--out", m_run},
            "cannot be its output");
        row("a table over another run",
            {"export", "example:agent-3", "--table", "trace", "--force", "--out", m_run}, ".csv");
        row("a run as a body", {"evolve", "--body", "Spider", "--out", m_scratch.path("a.toml")}, ".zoorun");
        row("a cut after the end", {"replay", m_run, "--cut", "T1@9"}, "after the trial's end at 1.2 s");
        row("a body as a run", {"replay", "agent-3"}, "Did you mean example:agent-3?");
        row("threads", evolveWith({"--threads", "0"}), "--threads");
        row("existing", {"evolve", "--body", "agent-1", "--out", m_run}, "--force");
        row("no folder", {"evolve", "--body", "agent-1", "--out", m_scratch.path("no/a.zoorun")},
            "folder cannot be written");
        row("zero mass",
            {"check", m_scratch.write("light.toml", QByteArray(spider).replace("radius = 0.2, mass = 1",
                                                                               "radius = 0.2, mass = 0"))},
            "light.toml:19: template \"ball\": mass is 0");
        row("experiment", {"check", m_scratch.write("typo.toml", "format = 1\n\nhiden = 5\n")},
            "typo.toml:3: hiden");
        row("huge", {"check", m_scratch.write("huge.toml", QByteArray(10'000'001, '#'))}, "10 MB");
        row("truncated", {"replay", m_scratch.write("cut.zoorun", readAll(m_run).left(9000))},
            "cut.zoorun: is damaged");
        row("missing", {"replay", m_scratch.path("absent.zoorun")}, "absent.zoorun: cannot be read");
        row("example", {"resume", "example:agent-3"}, "read-only");
        row("generation", {"replay", m_run, "--generation", "4"}, "from 0 to 3");
        row("shorter", {"resume", m_run, "--generations", "1"}, "has reached generation 3");
        row("idle setting", evolveWith({"--set", "mutations=5"}), "mutations would have no effect");
        row("idle in a replay", {"replay", "example:block-pusher", "--set", "motor_gain=1"}, "PD motors");
        row("two lengths",
            {"evolve", "--task", "block", "--generations", "1", "--tournaments", "9", "--out", out},
            "two ways");
        const QString pdf = m_scratch.path("never.pdf");
        row("cut of a curve", {"plot", m_run, "--kind", "fitness", "--cut", "T1", "--out", pdf}, "whole run");
        row("cut of cuts", {"plot", m_run, "--kind", "ablation", "--cut", "T1", "--out", pdf},
            "its own cuts");
        row("pixels of a page", {"plot", m_run, "--kind", "paths", "--width", "500", "--out", pdf}, "85mm");
        row("film of nothing", {"race", m_run, "--fps", "5"}, "no file for it");
        row("search setting", {"replay", m_run, "--set", "hidden=5"}, "hidden is a setting of the search");
        row("goal", evolveWith({"--goal", "fastst"}), "Did you mean \"fastest\"?");
        row("sensor", {"replay", m_run, "--cut", "T9"}, "no sensor \"T9\"");
        row("seconds", {"replay", m_run, "--seconds", "4000"}, "one simulated hour");
        row("extension", {"strip", m_run, "--out", m_scratch.path("a.jpg")}, ".png .pdf");
        row("range", {"video", m_run, "--to", "99", "--out", m_scratch.path("a.mp4")}, "from 0 to 1.2 s");
    }

    void badInputExitsWithTwoAndSaysWhy()
    {
        QFETCH(QStringList, arguments);
        QFETCH(QString, complaint);
        const QStringList files = m_scratch.contents();
        const ProgramResult result = runProgram(arguments);
        VERIFY_CONTAINS(result.err, complaint);
        QCOMPARE(result.status, 2);
        QCOMPARE(result.out, "");
        QCOMPARE(m_scratch.contents(), files);
    }

    void convertChoosesTheFormatByExtension()
    {
        const Scratch scratch;
        QCOMPARE(runProgram({"convert", "agent-2", "--out", scratch.path("copy.toml")}).status, 0);
        QCOMPARE(readAll(scratch.path("copy.toml")).toStdString(), loadBody("agent-2")->source);
        QCOMPARE(runProgram({"convert", scratch.path("copy.toml"), "--out", scratch.path("copy.XML")}).status,
                 0);
        QVERIFY(readAll(scratch.path("copy.XML")).startsWith("<mujoco"));

        QCOMPARE(runProgram({"convert", "agent-3", "--out", scratch.path("copy.toml")}).status, 2);
        const ProgramResult unknown = runProgram({"convert", "agent-3", "--out", scratch.path("copy.obj")});
        QCOMPARE(unknown.status, 2);
        VERIFY_CONTAINS(unknown.err, ".xml");
        QCOMPARE(scratch.contents().size(), 2);
    }

    void withNoDisplayTheWindowExplainsItself()
    {
        SKIP_ON_WINDOWS("It always has a desktop");
        const ProgramResult result = runProgram({});
        QCOMPARE(result.status, 1);
        VERIFY_CONTAINS(result.err, "no display");
    }
};

ZOO_TEST(CommandsTest)
#include "commands_test.moc"
