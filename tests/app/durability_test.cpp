#include "core/evolve/evolution.h"
#include "core/store/run_reader.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QProcess>

using namespace zoo;
using namespace zoo::testing;

class DurabilityTest : public QObject {
    Q_OBJECT

    static QStringList evolveArguments(const QString& out, int generations)
    {
        return {"evolve", "--body",        "agent-3", "--generations", QString::number(generations),
                "--set",  "population=20", "--set",   "steps=60",      "--preset",
                "coarse", "--out",         out};
    }

    static QString unbroken(int generations)
    {
        Run run = Run::begin(smallExperiment("agent-3", generations));
        evolve(run, 2);
        return digest(run);
    }

    static int generationsIn(const QString& path)
    {
        return QFile::exists(path) ? static_cast<int>(loadRun(path.toStdString()).history.size()) : -1;
    }

    /// Spins, since a journal exists for only a millisecond or so.
    static void waitForFile(QProcess& process, const QString& path)
    {
        while (!QFile::exists(path) && !process.waitForFinished(0) &&
               process.state() != QProcess::NotRunning) {
        }
    }

private slots:
    void aRunKilledAtAnyMomentResumesToTheSameResult()
    {
        constexpr int kGenerations = 30;
        const QString expected = unbroken(kGenerations);
        std::mt19937 random(1);
        int unfinished = 0;
        for (int attempt = 0; attempt < 4; ++attempt) {
            const Scratch scratch;
            const QString path = scratch.path("a.zoorun");
            for (int life = 0; life < 4; ++life) {
                QProcess process;
                process.start(PROGRAM,
                              life == 0 ? evolveArguments(path, kGenerations) : QStringList{"resume", path});
                waitForFile(process, path);
                if (life % 2 == 1)
                    waitForFile(process, path + "-journal"); // In the middle of a checkpoint.
                QThread::usleep(random() % (life % 2 == 1 ? 1500 : 60'000));
                process.kill();
                process.waitForFinished();
                unfinished += generationsIn(path) <= kGenerations ? 1 : 0;
            }
            QCOMPARE(runProgram({"resume", path}).status, 0);
            QCOMPARE(digest(loadRun(path.toStdString())), expected);
        }
        QVERIFY(unfinished >= 4);
    }

    void anInterruptedRunSavesItselfAndKeepsOthersOut()
    {
        const Scratch scratch;
        const QString path = scratch.path("a.zoorun");
        QProcess first;
        first.start(PROGRAM, evolveArguments(path, 1'000'000));
        QTRY_VERIFY_WITH_TIMEOUT(generationsIn(path) > 0, 30'000);

        for (const QStringList& rival :
             {QStringList{"resume", path}, evolveArguments(path, 1) << "--force"}) {
            const ProgramResult result = runProgram(rival);
            QCOMPARE(result.status, 2);
            VERIFY_CONTAINS(result.err, "being written by another program");
        }
        QCOMPARE(runProgram({"replay", path}).status, 0);

        SKIP_ON_WINDOWS("Only a console can send it Ctrl+C");
        first.terminate();
        QVERIFY(first.waitForFinished());
        VERIFY_CONTAINS(first.readAllStandardError(), "zoopraxis resume");
        QCOMPARE(scratch.contents(), QStringList{"a.zoorun"});
        QVERIFY(generationsIn(path) > 1);
    }

    /// A limit on the size of files fails writes just as a full disk does, and needs no root.
    void aFullDiskLeavesTheLastCheckpointWhole()
    {
        SKIP_ON_WINDOWS("It cannot limit the size of files");
        const Scratch scratch;
        const QString path = scratch.path("a.zoorun");
        QCOMPARE(runProgram(evolveArguments(path, 2)).status, 0);
        const Surroundings noMoreRoom{.largestFile = QFileInfo(path).size()};

        const ProgramResult full = runProgram({"resume", path, "--generations", "150"}, noMoreRoom);
        QCOMPARE(full.status, 1);
        VERIFY_CONTAINS(full.err, "a.zoorun: could not be saved");
        VERIFY_CONTAINS(full.err, "free some disk space");
        QVERIFY(generationsIn(path) >= 3 && generationsIn(path) < 150);
        QCOMPARE(runProgram({"resume", path, "--generations", "150"}).status, 0);
        QCOMPARE(digest(loadRun(path.toStdString())), unbroken(150));
    }

    void notEvenForceDestroysAnInputOrTurnsARunIntoSomethingElse()
    {
        const Scratch scratch;
        const QString run = scratch.path("a.zoorun");
        QCOMPARE(runProgram(evolveArguments(run, 1)).status, 0);
        const QByteArray before = readAll(run);
        std::filesystem::create_hard_link(run.toStdString(), scratch.file("link.zoorun"));
        VERIFY_CONTAINS(runProgram(evolveArguments(run, 2) << "--force"
                                                           << "--from" << scratch.path("link.zoorun"))
                            .err,
                        "cannot be its output");
        VERIFY_CONTAINS(
            runProgram({"study", "morphology", "--out", scratch.path("s"), "--slurm", run, "--force"}).err,
            "is a run");
        QCOMPARE(readAll(run), before);
    }

    void aRunFromAnotherSaysWhatChangedAndItsCommandMakesItAgain()
    {
        const Scratch scratch;
        QCOMPARE(runProgram(evolveArguments(scratch.path("ORIGIN.zoorun"), 1) << "--set"
                                                                              << "slope=5")
                     .status,
                 0);
        const ProgramResult child =
            runProgram({"evolve", "--from", scratch.path("ORIGIN.zoorun"), "--generations", "1", "--set",
                        "slope=0", "--out", scratch.path("b.zoorun")});
        VERIFY_CONTAINS(child.err, "but for slope=0 (was 5).");
        const Run run = loadRun(scratch.file("b.zoorun"));
        QCOMPARE(run.experiment.settings.population, 20);
        const QStringList again = QString(run.command().c_str()).split(' ').mid(1) << "--out"
                                                                                   << "c.zoorun";
        QCOMPARE(runProgram(again, {.folder = scratch.path("")}).status, 0);
        QCOMPARE(digest(loadRun(scratch.file("c.zoorun"))), digest(run));
    }

    void numberedFramesLeaveNoneOfALongerExport()
    {
        const Scratch scratch;
        for (const char* name : {"a-0001.png", "a-0002.png", "a-0003.png", "a-0004.png", "a-2019.png"})
            scratch.write(name, "old");
        QCOMPARE(runProgram({"video", "example:agent-3", "--to", "0.4", "--fps", "5", "--size", "32x32",
                             "--out", scratch.path("a.png"), "--force"})
                     .status,
                 0);
        QCOMPARE(scratch.contents(), QStringList({"a-0001.png", "a-0002.png", "a-2019.png"}));
    }

    void aFullDiskReplacesNothingAndLeavesNoScraps()
    {
        SKIP_ON_WINDOWS("It cannot limit the size of files");
        const Scratch scratch;
        const QString run = scratch.write("a.zoorun", "precious");
        const QString table = scratch.write("a.csv", "precious");
        QCOMPARE(runProgram(evolveArguments(run, 2) << "--force", {.largestFile = 2048}).status, 1);
        QCOMPARE(runProgram({"export", "example:agent-3", "--table", "trace", "--out", table, "--force"},
                            {.largestFile = 2048})
                     .status,
                 1);
        for (const char* name : {"a.pdf", "a.png"})
            QCOMPARE(runProgram({"plot", "example:agent-3", "--kind", "fitness", "--out", scratch.path(name)},
                                {.largestFile = 2048})
                         .status,
                     1);
        QCOMPARE(readAll(run) + readAll(table), "preciousprecious");
        QCOMPARE(scratch.contents(), QStringList({"a.csv", "a.zoorun"}));
    }
};

ZOO_TEST(DurabilityTest)
#include "durability_test.moc"
