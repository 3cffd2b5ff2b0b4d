#include "core/body/body_file.h"
#include "core/dissect/recorded_gait.h"
#include "core/evolve/evolution.h"
#include "core/store/run_reader.h"
#include "core/store/sqlite.h"
#include "core/study/result_tables.h"
#include "core/study/study_runner.h"
#include "core/support/shipped.h"
#include "core/trial/recording.h"
#include "tests/core/staged_study.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class StudyTest : public QObject {
    Q_OBJECT

    /// Every table of a folder's report.
    static QByteArray tablesOf(const Scratch& scratch, const char* folder)
    {
        const StudyResults results = collectResults(scratch.file(folder));
        const std::vector<Finding> findings = {analyse(results, results.study.analyses[0]),
                                               analyse(results, results.study.analyses[1])};
        writeResultTables(results, findings, scratch.file(folder));
        QByteArray all;
        for (const char* table :
             {"/runs.csv", "/conditions.csv", "/curves.csv", "/tests.csv", "/champions.csv"})
            all += readAll(scratch.path(folder) + table);
        return all;
    }

    Scratch m_whole;
    QByteArray m_tables;

    /// To the byte, except that Clang's p-values differ from GCC's in their last digits.
    static bool isSameTable(const QByteArray& table, const QByteArray& stored)
    {
#ifdef __clang__
        return std::ranges::equal(
            table.split(','), stored.split(','), [](const QByteArray& one, const QByteArray& other) {
                return one == other || std::abs(one.toDouble() / other.toDouble() - 1) < 1e-12;
            });
#else
        return table == stored;
#endif
    }

private slots:
    void initTestCase()
    {
        QCOMPARE(runStudy(stagedStudy(), m_whole.file("s"), {}, 2).finished, 8);
        m_tables = tablesOf(m_whole, "s");
        QVERIFY(collectResults(m_whole.file("s")).problems().empty());
        QVERIFY(m_tables.contains("Wilcoxon") && m_tables.contains("Spearman"));
    }

    void aStudysRunIsTheRunThatEvolveMakes()
    {
        const Study study = stagedStudy();
        Run first = Run::begin(study.experimentOf(5));
        evolve(first, 1);
        Run second = Run::begin(study.experimentOf(7));
        second.inherit(first, "first");
        evolve(second, 1);
        QVERIFY(second.experiment.body->name == "agent-6" && second.experiment.settings.seed == 2);
        QCOMPARE(digest(loadRun((m_whole.file("s") / study.fileOf(7)).string())), digest(second));
    }

    void shardsStagesStopsAndAddedSeedsAllGiveTheSameTables()
    {
        const Scratch scratch;
        int runs = 0;
        for (const int shard : {2, 0, 1})
            runs += runStudy(stagedStudy(), scratch.file("shards"), {shard, 3}, 1).worked;
        QCOMPARE(runs, 8);
        QCOMPARE(tablesOf(scratch, "shards"), m_tables);

        QCOMPARE(runStudy(stagedStudy(), scratch.file("stages"), {.stage = "second"}, 1).failures.size(), 4U);
        for (const char* stage : {"first", "second"})
            QCOMPARE(runStudy(stagedStudy(), scratch.file("stages"), {.stage = stage}, 2).worked, 4);
        QCOMPARE(tablesOf(scratch, "stages"), m_tables);

        runStudy(stagedStudy("runs = 2", "runs = 1"), scratch.file("grown"), {}, 1);
        std::stop_source stop;
        const auto stopHalfWay = [&](const StudyTally& tally) {
            return tally.share > 0.4 && stop.request_stop();
        };
        const int before =
            runStudy(stagedStudy(), scratch.file("grown"), {}, 1, stop.get_token(), stopHalfWay).finished;
        QVERIFY(before >= 4 && before < 8);
        QCOMPARE(runStudy(stagedStudy(), scratch.file("grown"), {}, 2).worked, 8 - before);
        QCOMPARE(runStudy(stagedStudy("runs = 2", "runs = 1"), scratch.file("grown"), {}, 2).worked, 0);
        QCOMPARE(tablesOf(scratch, "grown"), m_tables); // Asking for fewer seeds drops none.
    }

    void aFolderRefusesAStudyWithOtherSettings()
    {
        const auto refusal = [&](const char* old, const char* replacement) {
            return inputErrorOf([&] { runStudy(stagedStudy(old, replacement), m_whole.file("s"), {}, 1); });
        };
        VERIFY_CONTAINS(refusal("friction = 0.5", "friction = 0.6"), "its friction is 0.5, not 0.6");
        VERIFY_CONTAINS(refusal("generations = 2", "generations = 1"), "has gone on to generation 2");
        VERIFY_CONTAINS(refusal("generations = 2", "generations = 3"), "began from another population");
        VERIFY_CONTAINS(refusal(", \"agent-6\"]", "]"),
                        "has no place for, such as runs/first/agent-6/seed-1.zoorun");
        QCOMPARE(tablesOf(m_whole, "s"), m_tables);
    }

    void runsThatAreDamagedMissingOrMisplacedAreNamedAndThenMadeAgain()
    {
        namespace fs = std::filesystem;
        const Scratch scratch;
        const Study study = stagedStudy();
        const fs::path folder = scratch.file("s");
        fs::copy(m_whole.file("s"), folder, fs::copy_options::recursive);
        fs::resize_file(folder / study.fileOf(0), 5000);
        fs::remove(folder / study.fileOf(1));
        fs::remove(folder / study.fileOf(6));
        fs::copy_file(folder / study.fileOf(2), folder / study.fileOf(6));
        fs::copy_file(folder / study.fileOf(4), folder / "runs/copy.zoorun");
        fs::resize_file((folder / study.fileOf(3)).replace_extension("again.toml"), 120);

        const StudyResults results = collectResults(folder);
        QCOMPARE(results.finishedCount(), 5);
        const std::vector<std::string> problems = results.problems();
        const std::array expected = {"agent-3/seed-1.zoorun: damaged", "agent-6/seed-1.zoorun: missing",
                                     "its again is missing or damaged", "its seed is 1, not 2",
                                     "copy.zoorun: not part of this study"};
        QCOMPARE(problems.size(), expected.size());
        for (size_t index = 0; index < expected.size(); ++index)
            VERIFY_CONTAINS(problems[index].c_str(), expected[index]);

        const StudyTally tally = runStudy(study, folder, {}, 2);
        QVERIFY(tally.worked == 3 && tally.notes.size() == 1 && tally.failures.size() == 1);
        fs::remove(folder / study.fileOf(6));
        runStudy(study, folder, {}, 2);
        QCOMPARE(tablesOf(scratch, "s"), m_tables);
    }

    void aRunOfANewerFormatIsLeftAsItIs()
    {
        const Scratch scratch;
        const std::filesystem::path folder = scratch.file("s");
        std::filesystem::copy(m_whole.file("s"), folder, std::filesystem::copy_options::recursive);
        const std::filesystem::path file = folder / stagedStudy().fileOf(0);
        Database::open(file).execute("PRAGMA user_version = 99");
        const StudyTally tally = runStudy(stagedStudy(), folder, {}, 2);
        QVERIFY(tally.worked == 0 && tally.notes.empty() && tally.failures.size() == 1);
        VERIFY_CONTAINS(tally.failures[0].c_str(), "Install a newer version");
        QCOMPARE(Database::open(file).firstRow("PRAGMA user_version").integer(0), 99);
    }

    void aTableOfTestsCallsTheEarlierConditionA()
    {
        const StudyResults results = loadStoredResults("ground");
        const auto analysis =
            std::ranges::find(results.study.analyses, Analysis::Kind::Compare, &Analysis::kind);
        const Finding finding = analyse(results, *analysis);
        const std::vector<std::string> row = describeComparisons(finding).at(1);
        QVERIFY(row[0] == finding.series[0].label && row[1] == finding.series[1].label);
        VERIFY_NEAR(std::stod(row[2]), finding.series[1].estimate.mean - finding.series[0].estimate.mean,
                    0.005);
    }

    void controlsAreTwinsWithEqualBudgetsOrMasses()
    {
        const Study study =
            parseStudy({"format = 1\nruns = 1\nrandom_search = true\nequal_mass = "
                        "true\nvary.body = ['agent-1', 'agent-7']\n"
                        "settings = { preset = 'paper', population = 20, generations = 8, steps = 60 }"},
                       "s.toml");
        QCOMPARE(study.conditionCount(), 6);
        const Body& heavy = *study.conditions[1].experiment.body;
        const Body& scaled = *study.conditions[5].experiment.body;
        QVERIFY(heavy.mass() > 26 && std::abs(scaled.mass() - 21) < 1e-9);
        QCOMPARE(study.conditions[4].experiment.body->mass(), scaled.mass());
        QVERIFY(scaled.links[1].inertia.isApprox(heavy.links[1].inertia * scaled.mass() / heavy.mass()));

        std::array runs = {Run::begin(study.experimentOf(0)), Run::begin(study.experimentOf(2))};
        QCOMPARE(evolve(runs[0], 1).evaluations, evolve(runs[1], 1).evaluations);
        const auto firstGenes = [](const Run& run) {
            QSet<float> genes;
            for (const Genome& genome : run.population.genomes)
                genes << genome[0];
            return genes.size();
        };
        QVERIFY(firstGenes(runs[0]) < 12 && firstGenes(runs[1]) == 20); // Only evolution makes relatives.
    }

    void gaitsAuditsAndChampionsUnderCutsAreMeasures()
    {
        const Scratch scratch;
        const QByteArray body = QByteArray::fromStdString(loadBody("agent-3")->source);
        scratch.write("dog.toml", body + "# Mine.\n");
        const QString file = scratch.write("s.toml", R"(format = 1
runs = 1
audit = 2
settings = { body = "dog.toml", population = 16, generations = 3, steps = 100, test_trials = 3 }
evaluation = [{ name = "same", of = "champion", trials = 3 }, { name = "numb", of = "champion", trials = 3, cut = "all" }]
analysis = [{ kind = "compare", measure = ["speed", "energy", "sound", "numb"], where = { body = "dog.toml" } }])");
        const std::string folder = scratch.file("runs");
        QCOMPARE(runStudy(loadStudy(file.toStdString()), folder, {}, 1).worked, 1);
        const StudyResults results = collectResults(folder);
        const Measures& found = results.runs[0].measures;
        const Experiment experiment = results.experimentOf(0);
        const auto trial =
            recordTrial(experiment, results.runs[0].champion.genome, {.start = experiment.standardStart()});
        QCOMPARE(found.at("speed"), measureGait(*trial).speed);
        QCOMPARE(found.at("forward"), trial->outcome()->fitness);
        QCOMPARE(found.at("same"), found.at("best_fitness"));
        QVERIFY(found.at("energy") > 0 && found.at("numb") != found.at("same"));
        VERIFY_CONTAINS(describeSoundness(results).c_str(),
                        found.at("sound") > 0 ? "All 1 audited" : "1 of 1 audited");

        scratch.write("dog.toml", "# Another comment.\n" + body);
        QCOMPARE(runStudy(loadStudy(file.toStdString(), {}, {}, folder), folder, {}, 1).worked, 0);
    }

    void aStageMayHaveFewerSeeds()
    {
        const Study study = stagedStudy("from = \"first\"", "from = \"first\"\nruns = 1");
        const Scratch scratch;
        QCOMPARE(runStudy(study, scratch.file("s"), {}, 2).finished, 4 + 2);
        QVERIFY(collectResults(scratch.file("s")).problems().empty());
        QCOMPARE(study.runsOf(1), (std::vector{1, 5}));
        QCOMPARE(digest(loadRun((scratch.file("s") / study.fileOf(5)).string())),
                 digest(loadRun((m_whole.file("s") / study.fileOf(5)).string())));
        VERIFY_CONTAINS(tablesOf(scratch, "s"), "replay_fitness,shown_start,w0");
    }

    void anOlderFolderKeepsItsDefaultsWhenItsFileIsRunAgain()
    {
        const Scratch scratch;
        const std::string folder = scratch.file("old");
        std::filesystem::copy(SOURCE_DIR "/tests/released/study", folder,
                              std::filesystem::copy_options::recursive);
        const char* file = SOURCE_DIR "/tests/released/study.toml";
        QCOMPARE(loadStudy(file).conditions[0].experiment.settings.substeps, Settings().substeps);
        QCOMPARE(runStudy(loadStudy(file, 3, {}, folder), folder, {}, 2).worked, 2);
        QCOMPARE(loadStudy(folder).conditions[0].experiment.settings.substeps, 1);
        VERIFY_CONTAINS(readAll(m_whole.path("s/plan.toml")), "\nformat = 2\n");
    }

    void storedResultsAreWholeAndTheirChampionsReplayExactly()
    {
        QCOMPARE(storedStudyNames(),
                 (std::vector<std::string>{"morphology", "morphology-default", "ground", "block-desk"}));
        for (const std::string& name : storedStudyNames()) {
            const StudyResults results = loadStoredResults(name);
            QVERIFY(results.problems().empty());
            if (!isReferenceSystem())
                continue;
            for (int run = 0; run < results.study.runCount(); run += results.study.runCount() / 5 + 1) {
                const Champion& champion = results.runs[run].champion;
                const Experiment experiment = results.experimentOf(run);
                QVERIFY(
                    scoreTrial(experiment, champion.genome, {.start = experiment.standardStart()}).fitness ==
                    champion.trialFitness);
            }

            const Scratch scratch; // The tables, tests and all, are those that this program would write.
            std::vector<Finding> findings;
            findings.reserve(results.study.analyses.size());
            for (const Analysis& analysis : results.study.analyses)
                findings.push_back(analyse(results, analysis));
            writeResultTables(results, findings, scratch.file(""));
            for (const char* table : {"runs", "curves", "champions", "conditions", "tests"})
                QVERIFY2(isSameTable(readAll(scratch.path(table) + ".csv"),
                                     QByteArray::fromStdString(std::string(
                                         findShipped("resources/studies/" + name, table).value_or("")))),
                         table);
        }
    }
};

ZOO_TEST(StudyTest)
#include "study_test.moc"
