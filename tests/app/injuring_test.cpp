// Injuries and ground, through the commands.

#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QRegularExpression>

using namespace zoo;
using namespace zoo::testing;

class InjuringTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

private slots:
    void aReplaySaysWhatAnInjuryCosts()
    {
        const QJsonValue result =
            runProgram({"replay", "example:agent-3", "--damage", "Jam:m1,lose:back-left-foot@1", "--json"})
                .json();
        QCOMPARE(result["damage"].toString(), "jam:M1,lose:back left shin@1");
        QVERIFY(result["matters"].toBool());
        QVERIFY(result["high"].toDouble() < result["intact_median"].toDouble());

        const ProgramResult refused = runProgram({"replay", "example:agent-3", "--damage", "lesion:H9"});
        QCOMPARE(refused.status, 2);
        VERIFY_CONTAINS(refused.err, "H1, H2, H3");
    }

    void aScoreFromItsOwnWorldKeepsItsOwnUnit()
    {
        const QString said =
            runProgram({"replay", "example:agent-3", "--set", "fitness=thriftiest", "--seconds", "1"}).out;
        QVERIFY2(said.contains(QRegularExpression("own world is typically [0-9.]+ m\\.")), qPrintable(said));
    }

    void theTableHasEverySingleInjury()
    {
        const QJsonArray rows =
            runProgram({"ablate", "example:agent-3", "--injuries", "--seconds", "1", "--json"})
                .json()
                .toArray();
        QCOMPARE(rows.size(), 1 + 8 + 8 + 3 + 8);
        const QJsonValue last = rows.last();
        const QJsonValue replayed = runProgram({"replay", "example:agent-3", "--damage",
                                                last["damage"].toString(), "--seconds", "1", "--json"})
                                        .json();
        QCOMPARE(replayed["fitness"].toDouble(), last["fitness"].toDouble());
        QVERIFY(last["fitness"] != rows.first()["fitness"]);
    }

    void aRunKeepsItsGroundAndItsInjuries()
    {
        const QString run = m_scratch.path("hardy.zoorun");
        QCOMPARE(runProgram({"evolve", "--body", "agent-3", "--set", "terrain=steps", "--set",
                             "damage=jam:random@1", "--set", "seconds=4", "--generations", "5", "--out", run})
                     .status,
                 0);
        const QJsonValue same = runProgram({"replay", run, "--json"}).json();
        QVERIFY(same["fitness"] == same["stored_fitness"]);
        VERIFY_CONTAINS(same["damage"].toString(), "jam:M");
        for (const char* change : {"terrain=flat", "damage=none"})
            QVERIFY(runProgram({"replay", run, "--set", change, "--json"}).json()["fitness"] !=
                    same["fitness"]);
    }

    void aStudyEvaluatesChampionsUnderInjury()
    {
        const QString study = m_scratch.write("study.toml", R"(format = 1
            runs = 1
            settings = { body = "agent-3", generations = 5, seconds = 2 }
            evaluation = [{ name = "whole", of = "champion" },
                          { name = "numb", of = "champion", damage = "lesion:H1,lesion:H2,lesion:H3" }])");
        const QString folder = m_scratch.path("study");
        QCOMPARE(runProgram({"study", study, "--out", folder}).status, 0);
        QCOMPARE(runProgram({"report", folder}).status, 0);
        const QStringList lines = QString(readAll(folder + "/runs.csv")).remove('\r').split('\n');
        QVERIFY(lines.size() > 1);
        const auto column = [&](const char* name) {
            return lines[1].split(',').value(lines[0].split(',').indexOf(name)).toDouble();
        };
        QVERIFY(column("whole") > 0.5);
        QVERIFY(column("numb") != 0 && column("numb") < column("whole") / 2);
    }
};

ZOO_TEST(InjuringTest)
#include "injuring_test.moc"
