#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/physics/engines.h"
#include "core/store/csv.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/support/platform/system.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QThread>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class RunTest : public QObject {
    Q_OBJECT

private slots:
    void aPreparedThreadRoundsAsTheMainOneDoes()
    {
        const auto maths = [] {
            std::vector<double> results;
            for (int step = 1; step < 1000; ++step)
                results.push_back(std::pow(0.001 * step, 1.7) * std::tanh(0.003 * step));
            return results;
        };
        std::vector<double> elsewhere;
        QThread thread;
        connect(&thread, &QThread::started, [&] {
            platform::prepareThread();
            elsewhere = maths();
            thread.quit();
        });
        thread.start();
        QVERIFY(thread.wait() && elsewhere == maths());
    }

    void aSeedIsAResultOnAnyNumberOfThreads()
    {
        for (const std::string& engine : engineNames()) {
            Experiment experiment = smallExperiment();
            experiment.settings.engine = engine;
            const Run run = evolved(experiment, 1);
            QCOMPARE(digest(evolved(experiment, 8)), digest(run));
            ++experiment.settings.seed;
            QVERIFY(digest(evolved(experiment)) != digest(run));
        }
    }

    void everyChampionReplaysToExactlyItsScore()
    {
        const Run run = evolved(smallExperiment("agent-6", 6));
        QVERIFY(run.history.back().champion->fitness > run.history.front().champion->fitness);
        for (const Generation& generation : run.history) {
            QVERIFY(scoreTrial(run.experiment, generation.champion->genome).fitness ==
                    generation.champion->fitness);
            QVERIFY(recordTrial(run.experiment, generation.champion->genome)->outcome()->fitness ==
                    generation.champion->fitness);
        }
    }

    void keptGenomesAreNotScoredAgain()
    {
        Run run = Run::begin(smallExperiment());
        const Effort effort = evolve(run, 2);
        QCOMPARE(effort.evaluations, 20 + 3 * 10);
        QCOMPARE(effort.steps, (effort.evaluations - 2) * 60); // Two of the newcomers are copies.
    }

    void aRunStoppedAndReloadedAtEveryGenerationEndsTheSame()
    {
        const Scratch scratch;
        const Experiment experiment = smallExperiment("agent-2", 5);
        RunWriter writer(scratch.file("a.zoorun"), Run::begin(experiment), Overwrite::No);
        int sittings = 0;
        for (Run run = loadRun(scratch.file("a.zoorun")); !run.finished();
             run = loadRun(scratch.file("a.zoorun")), ++sittings) {
            std::stop_source stop;
            evolve(run, 2,
                   {[&](const Run& latest) { writer.save(latest); },
                    [&](const Generation&, double) { stop.request_stop(); }},
                   stop.get_token());
        }
        QVERIFY(sittings >= 3);
        QCOMPARE(digest(loadRun(scratch.file("a.zoorun"))), digest(evolved(experiment)));
        QCOMPARE(scratch.contents(), QStringList{"a.zoorun"});
    }

    void aTrialThatBlowsUpGetsTheWorstScoreAndIsCounted()
    {
        for (const std::string& engine : engineNames()) {
            Experiment experiment = smallExperiment();
            experiment.settings.engine = engine;
            experiment.settings.motorGain = 1e5;
            experiment.settings.motorTorque = 1e6;
            Run run = Run::begin(experiment);
            const Effort effort = evolve(run, 2);
            QVERIFY(effort.diverged > 10);
            QVERIFY(effort.steps < effort.evaluations * 60);
            QCOMPARE(run.population.fitness.back(), kDivergedScore);
            const Scratch scratch;
            const RunWriter writer(scratch.file("a.zoorun"), run, Overwrite::No);
            QCOMPARE(digest(loadRun(scratch.file("a.zoorun"))), digest(run));
        }
    }

    void everyShippedExampleReplaysToExactlyItsScore()
    {
        for (const std::string& name : namedBodies())
            QVERIFY2(exampleOf(*loadBody(name), taskFor(*loadBody(name))), name.c_str());
        SKIP_UNLESS_REFERENCE_SYSTEM();
        for (const std::string& name : exampleNames()) {
            const Run run = loadRun(name);
            QVERIFY2(isShipped(*run.experiment.body) && run.finished(), name.c_str());
            const Champion& champion = run.champion({}, name);
            QVERIFY2(scoreTrial(run.experimentOf(champion), champion.genome,
                                {.start = run.experimentOf(champion).standardStart()})
                             .fitness == champion.trialFitness,
                     name.c_str());
        }
    }

    void aCopyOfAScoredGenomeTakesItsScoreAndNoSteps()
    {
        const Experiment experiment = smallExperiment("agent-3", 30);
        const Run run = evolved(experiment);
        QVERIFY(run.history.back().effort.steps <
                run.history.back().effort.evaluations * experiment.settings.steps);
        Run again = Run::begin(smallExperiment("agent-3", 0));
        again.inherit(run, "run");
        evolve(again, 1);
        QCOMPARE(again.population.fitness, run.population.fitness);
    }

    void aRunFromOtherArithmeticIsLabelledAndStillContinues()
    {
        Run run = evolved(smallExperiment());
        QVERIFY(!run.foreign());
        run.fingerprint = "another";
        run.experiment.settings.budget += 1;
        evolve(run, 2);
        QVERIFY(run.foreign() && run.finished());
    }

    void aRunCanBeginWithAnothersPopulation()
    {
        const Run parent = evolved(smallExperiment());
        Run child = Run::begin(smallExperiment("agent-3", 0));
        child.inherit(parent, "parent.zoorun");
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), child, Overwrite::No);
        child = loadRun(scratch.file("a.zoorun"));
        evolve(child, 2);
        QCOMPARE(child.population.fitness, parent.population.fitness);

        child.experiment.settings.set("hidden", "5");
        VERIFY_CONTAINS(inputErrorOf([&] { child.inherit(parent, "parent.zoorun"); }), "do not fit");
    }

    void anOlderFingerprintNeitherVouchesNorEstranges()
    {
        Run run = evolved(smallExperiment());
        const std::string whole = run.fingerprint;
        QVERIFY(run.native());
        run.fingerprint = whole.substr(0, 17);
        QVERIFY(!run.native() && !run.foreign());
        run.fingerprint = whole.substr(0, 18) + "00000000";
        run.adoptArithmetic();
        QVERIFY(run.foreign() && run.fingerprint.ends_with("and others"));
        QVERIFY(Run::begin({loadBody("quadruped"), Settings("block")}).fingerprint.size() > whole.size());
    }

    void aRunInheritsWhatItIsNotTold()
    {
        const auto from = [](const std::vector<Assignment>& origin, const std::vector<Assignment>& told) {
            return ExperimentRequest{nullptr, told}
                .resolveFrom(
                    ExperimentRequest{loadBody(origin[0].key == "task" ? "quadruped" : "agent-3"), origin}
                        .resolve())
                .settings;
        };
        const std::vector<Assignment> walk = {
            {"slope", "5"}, {"fitness", "forward - energy"}, {"seconds", "4"}, {"population", "12"}};
        std::vector<Assignment> seeded = walk;
        seeded.insert(seeded.end(), {{"seed", "9"}, {"generations", "7"}});
        const ExperimentRequest unseeded{loadBody("agent-3"), walk};
        QVERIFY(from(seeded, {}) == unseeded.resolve().settings);
        const Settings told = from(walk, {{"slope", "0"}, {"step", "0.01"}, {"preset", "quick"}});
        QVERIFY(told.slope == 0 && told.steps == 400 && told.population == 100 &&
                told.fitness == "forward - energy");

        const std::vector<Assignment> river = {
            {"task", "river"}, {"genome", "free"}, {"steps", "9000"}, {"promotion", "0.3"}};
        QVERIFY(from(river, {}).task == "river" && from(river, {}).steps == 9000);
        const Settings block = from(river, {{"task", "block"}});
        QVERIFY(block.own.at("genome") == "free" && block.steps == Settings("block").steps);
    }

    void signsPastedFromAPageReadAsTypedOnes()
    {
        const Settings pasted =
            resolveSettings({{"slope", "−5\u00a0"}, {"fitness", "forward\u00a0– energy"}});
        const Settings typed = resolveSettings({{"slope", "-5"}, {"fitness", "forward - energy"}});
        const Experiment experiment{loadBody("agent-3"), typed};
        const Genome genome = seededGenome(experiment, 1);
        QCOMPARE(scoreTrial({experiment.body, pasted}, genome, {.steps = 20}).fitness,
                 scoreTrial(experiment, genome, {.steps = 20}).fitness);
    }

    void usersTextNeverBecomesAFormula()
    {
        std::ostringstream text;
        CsvWriter csv(text);
        csv << "=SUM(A1)"
            << "a,\"b\"" << -1.5 << "-leg" << 0.1 + 0.2;
        csv.endRow();
        QCOMPARE(text.str().c_str(), "'=SUM(A1),\"a,\"\"b\"\"\",-1.5,'-leg,0.30000000000000004\n");
    }
};

ZOO_TEST(RunTest)
#include "run_test.moc"
