#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QDir>
#include <QJsonArray>
#include <QProcess>

using namespace zoo;
using namespace zoo::testing;

class StudyingTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    QString writeStudy(int generations) const
    {
        m_scratch.write("mine.toml", QByteArray::fromStdString(randomBodyText(1, 4)));
        return m_scratch.write("study.toml",
                               "\xef\xbb\xbf"
                               "Format = 1\r\ntitle = '<b>Mine</b>'\r\nRuns = 2\r\n[Settings]\r\npopulation "
                               "= 16\r\nsteps = 60\r\ngenerations = " +
                                   QByteArray::number(generations) +
                                   "\r\n[[condition]]\r\nname = '=1+1, <i>'\r\nBODY = "
                                   "'mine.toml'\r\n[[condition]]\r\nname = 'b'\r\nbody = 'Agent-3'\r\n");
    }

private slots:
    void aReportIsOnePageInWhichUsersTextStaysText()
    {
        const QString folder = m_scratch.path("report");
        QCOMPARE(runProgram({"study", writeStudy(2), "--out", folder, "--json"}).json()["computed"].toInt(),
                 4);
        QFile::remove(m_scratch.path("mine.toml")); // The folder needs nothing else.
        QCOMPARE(runProgram({"study", "--out", folder, "--runs", "3", "--json"}).json()["computed"].toInt(),
                 2);
        QFile::remove(folder + "/runs/main/b/seed-2.zoorun");

        const QJsonValue result = runProgram({"report", folder, "--json"}).json();
        QVERIFY(result["finished"].toInt() == 5 && result["problems"].toArray().size() == 1);
        const QString page = readAll(folder + "/report.html");
        for (const char* part : {"&lt;b&gt;Mine", "b/seed-2.zoorun: missing", "data:image/svg+xml",
                                 "Mann-Whitney tests", "<h2>Methods"})
            VERIFY_CONTAINS(page, part);
        QVERIFY(!page.contains("<i>") && !page.contains("http"));
        const QString runs = readAll(folder + "/runs.csv");
        QVERIFY(runs.startsWith("body,hidden,seed,best_fitness,") && runs.count('\n') == 7 &&
                runs.contains("\"'=1+1, <i>\""));
        QCOMPARE(QDir(folder + "/figures").entryList({"*.pdf", "*.svg"}).size(), 4);
    }

    void aStudyThatIsTerminatedOrKilledCarriesOnToTheSameResult()
    {
        const QString study = writeStudy(60);
        const auto finish = [&](const QString& folder) {
            runProgram({"study", study, "--out", folder});
            runProgram({"report", folder});
            return readAll(folder + "/runs.csv") + readAll(folder + "/champions.csv");
        };
        const QString broken = m_scratch.path("broken");
        const bool hasSignals = QSysInfo::productType() != "windows";
        for (const auto& [gently, awaited] :
             {std::pair{hasSignals, "/runs/main/b/seed-1.zoorun"}, {false, "/runs/main/b/seed-2.zoorun"}}) {
            QProcess process;
            process.start(PROGRAM, {"study", study, "--out", broken, "--threads", "1"});
            while (!QFile::exists(broken + awaited) && !process.waitForFinished(1)) {
            }
            gently ? process.terminate() : process.kill();
            QVERIFY(process.waitForFinished());
            QVERIFY(!gently || (process.exitCode() == 1 &&
                                process.readAllStandardError().contains("all work is saved")));
        }
        const QByteArray expected = finish(m_scratch.path("unbroken"));
        QVERIFY(expected.count("finished") == 4);
        QCOMPARE(finish(broken), expected);
    }

    void theSlurmScriptSubmitsStagesInOrderAndItsTasksRunShards()
    {
        SKIP_ON_WINDOWS("It has no Slurm, or shell");
        const QString script = m_scratch.path("submit.sh");
        const QString folder = m_scratch.path("it's $HOME");
        const QString study =
            m_scratch.write("staged.toml", "format = 1\nruns = 2\nsettings = { body = 'agent-3', population "
                                           "= 8, generations = 1, steps = 20 }\n"
                                           "stage = [{ name = 'a' }, { name = 'b; c', from = 'a' }]");
        QCOMPARE(runProgram({"study", study, "--out", folder, "--slurm", script}).status, 0);

        // A stand-in for sbatch that notes its arguments, and runs each task of the array at once.
        QFile::setPermissions(
            m_scratch.write(
                "sbatch",
                "#!/bin/sh\necho \"$*\" >> \"$0.log\"\nshift $(($# - 2))\n"
                "for task in 1 2; do SLURM_ARRAY_TASK_ID=$task sh \"$@\" >&2; done\necho '41;cluster'\n"),
            QFile::ReadOwner | QFile::ExeOwner);
        QCOMPARE(QProcess::execute(
                     "env", {"PATH=" + m_scratch.path("") + ":/usr/bin:/bin", "sh", script, "--time=5"}),
                 0);
        const QList<QByteArray> calls = readAll(m_scratch.path("sbatch.log")).split('\n');
        QVERIFY(calls[0].contains("--array=1-2") && calls[0].contains("--time=5") &&
                !calls[0].contains("--dependency"));
        VERIFY_CONTAINS(calls[1], "--dependency=afterok:41 ");
        QCOMPARE(runProgram({"report", folder, "--json"}).json()["finished"].toInt(), 4);
    }

    void badRequestsAreRefusedBeforeAnyFolderIsMade()
    {
        const QString folder = m_scratch.path("never");
        for (const QStringList& arguments : {QStringList{"morfology"},
                                             {"morphology", "--shard", "3/2"},
                                             {"morphology", "--runs", "0"},
                                             {"morphology", "--stage", "x"},
                                             {"agent-3"},
                                             {}})
            QCOMPARE(runProgram(QStringList{"study", "--out", folder} + arguments).status, 2);
        QVERIFY(!QFile::exists(folder));
        QCOMPARE(runProgram({"report", m_scratch.path("")}).status, 2);
    }
};

ZOO_TEST(StudyingTest)
#include "studying_test.moc"
