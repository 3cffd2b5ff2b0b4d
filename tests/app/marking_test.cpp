#include "core/body/body_file.h"
#include "core/store/run_format.h"
#include "core/store/run_reader.h"
#include "core/store/sqlite.h"
#include "core/study/marking.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonObject>

using namespace zoo;
using namespace zoo::testing;

class MarkingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;
    QString m_template = m_scratch.write(
        "lab.toml",
        "format = 1\nbody = 'agent-3'\npreset = 'coarse'\npopulation = 8\nsteps = 50\ngenerations = 2\n");

    void handIn(const QString& name, const QStringList& options, const std::string& tampering = {}) const
    {
        const QString file = m_scratch.path("pile/" + name + ".zoorun");
        QDir().mkpath(QFileInfo(file).path());
        QCOMPARE(runProgram(QStringList{"evolve", m_template, "--out", file} + options).status, 0);
        forge(file, tampering);
    }

    /// As someone would who knows about the checksum.
    static void forge(const QString& file, const std::string& sql)
    {
        Database database = Database::open(file.toStdString());
        database.execute(sql);
        database.prepare("UPDATE checksum SET crc = ?").run(database.checksum(kRunContents));
    }

private slots:
    void aPileOfRunsGivesATableInWhichAnotherBuildIsNoFault()
    {
        QByteArray spider = QByteArray::fromStdString(loadBody("agent-3")->source);
        const QString retyped =
            m_scratch.write("retyped.toml", "# Mine\r\n" + QByteArray(spider).replace("\n", "\r\n"));
        const QString heavier = m_scratch.write("heavier.toml", "total_mass = 30\n" + spider);
        handIn("a/plain", {"--seed", "1", "--body", retyped});
        handIn("b/changed", {"--seed", "2", "--hidden", "5", "--body", heavier});
        handIn("c/copied", {"--seed", "1", "--generations", "3"});
        handIn("d/laptop", {"--seed", "4"},
               "UPDATE about SET value = 'x' WHERE key = 'fingerprint'; UPDATE champions SET fitness = "
               "fitness + 0.3");
        const QStringList check = {"check", m_scratch.path("pile"), "--template", m_template, "--json"};
        QCOMPARE(runProgram(check).status, 0);

        handIn("e/forged", {"--seed", "5"}, "UPDATE champions SET fitness = 99");
        m_scratch.write("pile/f.zoorun", "not a run");
        m_scratch.write("pile/g.ZIP", "PK");
        QDir().mkpath(m_scratch.path("pile/h"));
        QFile::rename(m_scratch.path("pile/e/forged.zoorun"), m_scratch.path("pile/e/forged.zoorun (1)"));
        m_scratch.write("pile/._f.zoorun", "what macOS adds");
        const ProgramResult result = runProgram(check + QStringList{"--out", m_scratch.path("marks.csv")});
        QCOMPARE(result.status, 2);
        const QJsonValue rows = result.json();
        QStringList statuses;
        for (const auto& row : rows.toArray())
            statuses << row.toObject()["status"].toString();
        QCOMPARE(statuses.join(","),
                 "reproduced,reproduced,reproduced,another build,differs,unreadable,unreadable,unreadable");
        QCOMPARE(rows[0]["changes"].toArray(), QJsonArray());
        QCOMPARE(rows[1]["changes"].toArray(), (QJsonArray{"body=agent-3 (edited)", "hidden=5"}));
        QCOMPARE(rows[0]["same_run_as"].toArray(), QJsonArray{rows[2]["file"]});
        QCOMPARE(rows[1]["same_run_as"].toArray(), QJsonArray());
        QCOMPARE(rows[4]["seed"].toInt(), 5);
        QVERIFY(rows[4]["stored_fitness"].toDouble() == 99 && rows[4]["replayed_fitness"].toDouble() < 5);
        QCOMPARE(readAll(m_scratch.path("marks.csv")).count('\n'), 9);
    }

    void marksComeFromWhatIsRecomputed_data()
    {
        QTest::addColumn<QStringList>("options");
        QTest::newRow("tested walk") << QStringList{"--body", "agent-3",      "--generations",
                                                    "1",      "--population", "8"};
        QTest::newRow("untested block")
            << QStringList{"--task", "block", "--tournaments", "0",     "--population",
                           "48",     "--set", "test_trials=0", "--set", "validation_steps=40"};
    }

    void marksComeFromWhatIsRecomputed()
    {
        QFETCH(QStringList, options);
        const Scratch pile;
        const ProgramResult honest = runProgram(
            QStringList{"evolve", "--set", "steps=40", "--json", "--out", pile.path("0.zoorun")} + options);
        const std::string other = "UPDATE about SET value = 'x' WHERE key = 'fingerprint';";
        const std::string older = "UPDATE about SET value = substr(value, 1, 17) WHERE key = 'fingerprint';";
        const std::string raise = "INSERT OR IGNORE INTO champion_trials SELECT generation, fitness, 0 FROM "
                                  "champions; UPDATE champions SET fitness = ";
        const std::vector<std::pair<std::string, QString>> cases = {
            {raise + "fitness + 0.01", "differs"},
            {other + raise + "99", "differs"},
            {older + raise + "99", "differs"},
            {older + raise + "fitness + 0.01", "another build"},
            {older, "reproduced"},
            {"UPDATE settings SET value = '2' WHERE key = 'seed'", "differs"},
            {other + "UPDATE settings SET value = '3' WHERE key = 'seed'", "another build"}};
        for (int number = 0; const auto& [sql, status] : cases)
            forge(pile.write(QString("%1.zoorun").arg(++number), readAll(pile.path("0.zoorun"))), sql);
        QCOMPARE(runProgram(QStringList{"evolve", "--seed", "4", "--set", "steps=40", "--out",
                                        pile.path("9.zoorun")} +
                            options)
                     .status,
                 0);

        const QJsonValue rows = runProgram({"check", pile.path(""), "--json"}).json();
        QCOMPARE(rows[0]["status"].toString(), "reproduced");
        QCOMPARE(rows[0]["same_run_as"].toArray().size(),
                 std::ssize(cases)); // Not the one that another seed made.
        for (int number = 0; const auto& [sql, status] : cases) {
            const QJsonValue row = rows[++number];
            QCOMPARE(row["status"].toString(), status);
            QCOMPARE(row["best_fitness"], honest.json()["best_fitness"]);
            QCOMPARE(runProgram({"check", row["file"].toString()}).status, status == "differs" ? 2 : 0);
        }
    }

    void anotherMathsLibraryAccusesNoOne()
    {
        const Scratch pile;
        QCOMPARE(runProgram({"evolve", "--body", "agent-3", "--population", "8", "--generations", "1",
                             "--out", pile.path("a.zoorun")})
                     .status,
                 0);
        const ProgramResult result =
            runProgram({"check", pile.path("a.zoorun"), SOURCE_DIR "/tests/released/format-1-example.zoorun"},
                       {.environment = {{"GLIBC_TUNABLES", "glibc.cpu.hwcaps=-AVX2,-FMA,-FMA4,-AVX512F"}}});
        QVERIFY2(result.status == 0, qPrintable(result.out));
    }

    /// Each was made by a real build for that system.
    void aRunFromAnotherSystemIsTrustedWithinItsSpreadAndGoesOn()
    {
        for (const QString system : {"windows", "conda"}) {
            const Scratch scratch;
            const QByteArray bytes = readAll(SOURCE_DIR "/tests/foreign/" + system + ".zoorun");
            const QString run = scratch.write("a.zoorun", bytes);
            const auto statusOf = [](const QString& file) {
                return runProgram({"check", file, "--json"}).json()["status"].toString();
            };
            QVERIFY(statusOf(run) == "another build" ||
                    (!isReferenceSystem() && statusOf(run) == "reproduced"));
            const ProgramResult replay = runProgram({"replay", run});
            QCOMPARE(replay.status, 0);
            QVERIFY(!replay.err.contains("altered"));
            QVERIFY(!runProgram({"check", run}).out.contains("does not give"));
            QCOMPARE(runProgram({"resume", run, "--generations", "4"}).status, 0);
            QCOMPARE(runProgram({"check", run}).status, 0);

            const QString forged = scratch.write("forged.zoorun", bytes);
            forge(forged, "UPDATE champions SET fitness = 99");
            const QJsonValue rows = runProgram({"check", run, forged, "--json"}).json();
            QCOMPARE(rows[1]["status"].toString(), "differs");
        }
    }

    void anUndisturbedReplaySaysIfItMissesItsScore()
    {
        const Scratch scratch;
        const QString run = scratch.path("a.zoorun");
        QCOMPARE(runProgram({"evolve", m_template, "--out", run}).status, 0);
        QCOMPARE(runProgram({"gait", run}).err, "");
        QVERIFY(!runProgram({"gait", "example:agent-3"}).err.contains("altered")); // On any system.
        forge(run, "UPDATE champions SET fitness = 99");
        VERIFY_CONTAINS(runProgram({"gait", run}).err, "does not give its stored score");
        QCOMPARE(runProgram({"gait", run, "--cut", "T1"}).err, "");
    }

    void aWildcardNamesRunsWhereTheShellLeavesItAlone()
    {
#ifndef _WIN32
        QSKIP("The shell expands it here");
#endif
        const Scratch pile;
        for (const char* name : {"a.zoorun", "Zoë 走.zoorun", "notes.txt"})
            pile.write(name, "not a run");
        const QJsonValue rows = runProgram({"check", "*.zoorun", "--json"}, {.folder = pile.path("")}).json();
        QCOMPARE(rows.toArray().size(), 2);
        QVERIFY(rows[0]["file"] == "Zoë 走.zoorun" || rows[1]["file"] == "Zoë 走.zoorun");
    }

    void markingReportsEachRunAndCanBeCalledOff()
    {
        const std::vector<std::string> files(4, "unpack-me.zip");
        std::stop_source stop;
        std::vector<double> shares;
        const Progress progress{stop.get_token(), [&](double share) { shares.push_back(share); }};
        markRuns(files, {}, progress);
        QCOMPARE(shares, (std::vector{0.0, 0.25, 0.5, 0.75, 1.0}));
        stop.request_stop();
        VERIFY_THROWS(Cancelled, markRuns(files, {}, progress));
    }

    void aFolderThatCannotBeReadGetsARow()
    {
        const Scratch pile;
        pile.write("a.zoorun", "not a run");
        QDir().mkpath(pile.path("b/locked"));
        QFile::setPermissions(pile.path("b/locked"), {}); // To root, it is merely empty.
        const QJsonValue rows = runProgram({"check", pile.path(""), "--json"}).json();
        QFile::setPermissions(pile.path("b/locked"), QFile::ReadOwner | QFile::WriteOwner | QFile::ExeOwner);
        QCOMPARE(rows.toArray().size(), 2);
        QCOMPARE(rows[1]["status"].toString(), "unreadable");
    }

    void everyTasksExampleReproducesAndOtherFilesAreCheckedInTurn()
    {
        const ProgramResult runs =
            runProgram({"check", "example:agent-1", "example:block-pusher", "example:river-crosser"});
        QCOMPARE(runs.status, 0);
        QVERIFY(runs.out.count("reproduced") == 3 ||
                (!isReferenceSystem() && runs.out.contains("another build")));
        QCOMPARE(runProgram({"check", m_template, "lesson:block", "--json"}).json()[1]["kind"].toString(),
                 "lesson");
    }
};

ZOO_TEST(MarkingTest)
#include "marking_test.moc"
