#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "core/store/sqlite.h"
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
        Database::open(file.toStdString()).execute(tampering);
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
               "UPDATE about SET value = 'x' WHERE key = 'fingerprint'; UPDATE champions SET fitness = 3");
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

    void everyTasksExampleReproducesAndOtherFilesAreCheckedInTurn()
    {
        const ProgramResult runs =
            runProgram({"check", "example:agent-1", "example:block-pusher", "example:river-crosser"});
        QCOMPARE(runs.out.count("reproduced"), 3);
        QCOMPARE(runProgram({"check", m_template, "lesson:block", "--json"}).json()[1]["kind"].toString(),
                 "lesson");
    }
};

ZOO_TEST(MarkingTest)
#include "marking_test.moc"
