// A run's file under damage, and with other programs at it.
#include "core/body/body_file.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/store/sqlite.h"
#include "core/support/platform/system.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <fmt/ranges.h>

using namespace zoo;
using namespace zoo::testing;

class RunFileTest : public QObject {
    Q_OBJECT

private slots:
    void aRunHasOneWriterAndAnyNumberOfReaders()
    {
        const Scratch scratch;
        const std::string path = scratch.file("a.zoorun");
        const Run run = evolved(smallExperiment());
        {
            const RunWriter first(path, run, Overwrite::No);
            QCOMPARE(digest(loadRun(path)), digest(run));
            VERIFY_CONTAINS(inputErrorOf([&] { const RunWriter second(path); }), "being written by another");
            VERIFY_CONTAINS(inputErrorOf([&] { const RunWriter second(path, run, Overwrite::Yes); }),
                            "being written by another");
        }
        VERIFY_CONTAINS(inputErrorOf([&] { const RunWriter again(path, run, Overwrite::No); }),
                        "already exists");
        const RunWriter later(path);
        QCOMPARE(scratch.contents(), QStringList{"a.zoorun"});
    }

    void aTamperedRunIsRefused_data()
    {
        QTest::addColumn<QString>("sql");
        QTest::addColumn<QString>("complaint");
        QTest::newRow("newer") << "PRAGMA user_version = 99"
                               << "Install a newer version";
        QTest::newRow("another program's") << "PRAGMA application_id = 7"
                                           << "not a Zoopraxis run";
        QTest::newRow("gap") << "DELETE FROM generations WHERE generation = 1"
                             << "a generation is missing";
        QTest::newRow("no champion") << "DELETE FROM champions"
                                     << "a champion is missing";
        QTest::newRow("short genome") << "UPDATE champions SET weights = x'00000000'"
                                      << "does not fit";
        QTest::newRow("short population") << "DELETE FROM population WHERE rank = 3"
                                          << "incomplete";
        QTest::newRow("bad setting") << "UPDATE settings SET value = 'nan' WHERE key = 'step'"
                                     << "step is nan";
        QTest::newRow("bad body") << "UPDATE about SET value = 'x' WHERE key = 'body'"
                                  << "(its body):1";
        QTest::newRow("no table") << "DROP TABLE settings"
                                  << "damaged";
    }

    void aTamperedRunIsRefused()
    {
        QFETCH(QString, sql);
        QFETCH(QString, complaint);
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), evolved(smallExperiment()), Overwrite::No);
        Database::open(scratch.file("a.zoorun")).execute(sql.toStdString());
        const QString message = inputErrorOf([&] { loadRun(scratch.file("a.zoorun")); });
        VERIFY_CONTAINS(message, "a.zoorun");
        VERIFY_CONTAINS(message, complaint);
    }

    void aTruncatedRunIsRefusedAndADamagedOneNeverCrashes()
    {
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), evolved(smallExperiment()), Overwrite::No);
        const QByteArray whole = readAll(scratch.path("a.zoorun"));
        const auto complaint = [&](const QByteArray& bytes) {
            return inputErrorOf([&] { loadRun(scratch.write("b.zoorun", bytes).toStdString()); });
        };
        for (qsizetype size = whole.size() - 1; size >= 0; size -= 997)
            VERIFY_CONTAINS(complaint(whole.left(size)), "b.zoorun: is damaged");
        std::mt19937 random(1);
        for (int attempt = 0; attempt < 300; ++attempt) {
            QByteArray bytes = whole;
            for (int hit = 0; hit < 8; ++hit)
                bytes[random() % bytes.size()] = static_cast<char>(random());
            complaint(bytes); // Anything but a run or an InputError fails the test.
        }
    }

    void aFlippedBitIsRefusedOrChangesNothing()
    {
        const Scratch scratch;
        const auto everything = [](const Run& run) {
            const Champion& champion = run.champion({}, {});
            return digest(run) + fmt::format("{} {} {} {} {} {} {}", run.command(),
                                             run.experiment.body->source, run.version, run.fingerprint,
                                             champion.trialFitness, champion.shownStart,
                                             fmt::join(run.searchMemory, " "))
                                     .c_str();
        };
        const Run run = evolved(
            {loadBody("agent-3"),
             resolveSettings(
                 {{"population", "8"}, {"steps", "20"}, {"generations", "2"}, {"test_trials", "2"}})});
        const RunWriter writer(scratch.file("a.zoorun"), run, Overwrite::No);
        const QByteArray whole = readAll(scratch.path("a.zoorun"));
        std::mt19937 random(1);
        int refused = 0;
        for (int attempt = 0; attempt < 1000; ++attempt) {
            QByteArray bytes = whole;
            char& byte = bytes[random() % bytes.size()];
            byte = static_cast<char>(byte ^ (1 << random() % 8));
            try {
                QCOMPARE(everything(loadRun(scratch.write("b.zoorun", bytes).toStdString())),
                         everything(run));
            } catch (const InputError&) {
                ++refused;
            }
        }
        qInfo() << refused << "of 1000 were refused";
        QVERIFY(refused > 100); // The others are in empty space.
    }

    void aCopyTakenInTheMiddleOfASaveIsRefused()
    {
        constexpr int kPage = 4096;
        const Scratch scratch;
        RunWriter writer(scratch.file("a.zoorun"), evolved(smallExperiment("agent-3", 2)), Overwrite::No);
        const QByteArray before = readAll(scratch.path("a.zoorun"));
        const QString earlier = digest(loadRun(scratch.file("a.zoorun")));
        writer.save(evolved(smallExperiment("agent-3", 4)));
        const QByteArray after = readAll(scratch.path("a.zoorun"));
        const QString later = digest(loadRun(scratch.file("a.zoorun")));
        int refused = 0;
        for (int written = kPage; written < after.size(); written += kPage) {
            try {
                const QString found = digest(loadRun(
                    scratch.write("b.zoorun", after.left(written) + before.mid(written)).toStdString()));
                QVERIFY(found == earlier || found == later);
            } catch (const DamagedRun&) {
                ++refused;
            }
        }
        QVERIFY(refused > 3);
    }

    void aReaderHoldsUpNoEvolutionAndCostsNoWork()
    {
        const Scratch scratch;
        const std::string path = scratch.file("a.zoorun");
        Run run = Run::begin(smallExperiment());
        RunWriter writer(path, run, Overwrite::No);
        Database reader = Database::open(path);
        reader.execute("BEGIN; SELECT * FROM about");
        writer.evolve(run, 2, {}, {}, [&](const std::string&) { reader.execute("COMMIT"); });
        QCOMPARE(digest(loadRun(path)), digest(evolved(smallExperiment())));

        reader.execute("BEGIN; SELECT * FROM about"); // This one outstays the user's patience.
        std::stop_source stop;
        run.experiment.settings.budget += 1;
        VERIFY_THROWS(std::runtime_error, writer.evolve(run, 2, {}, stop.get_token(),
                                                        [&](const std::string&) { stop.request_stop(); }));
        QCOMPARE(digest(loadRun(scratch.file("a-2.zoorun"))), digest(run));
    }

    void aBusyRunIsNotCalledDamaged()
    {
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), Run::begin(smallExperiment()), Overwrite::No);
        Database other = Database::open(scratch.file("a.zoorun"));
        other.execute("BEGIN EXCLUSIVE");
        VERIFY_CONTAINS(inputErrorOf([&] { loadRun(scratch.file("a.zoorun"), Patience(1)); }),
                        "is locked by another");
    }

    void theWriteLockCoversNoDataAndHeedsOlderVersions()
    {
        const Scratch scratch;
        const std::string path = scratch.file("a.zoorun");
        std::optional<RunWriter> writer(std::in_place, path, Run::begin(smallExperiment()), Overwrite::No);
        platform::LockableFile older(path, platform::LockableFile::IfMissing::Fail);
        QVERIFY(!older.lock(0) && !older.lock((1 << 30) - 1));
        writer.reset();
        SKIP_ON_WINDOWS("No older version ran on it");
        VERIFY_CONTAINS(inputErrorOf([&] { const RunWriter second(path); }), "being written by another");
    }
};

ZOO_TEST(RunFileTest)
#include "run_file_test.moc"
