// The stepper searches, and ODE judges its leaders beside it.

#include "core/evolve/evolution.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <tbb/parallel_for.h>

using namespace zoo;
using namespace zoo::testing;

class JudgingTest : public QObject {
    Q_OBJECT

    static constexpr int kGenerations = 12;

    static Run unstarted() { return {.experiment = smallExperiment("agent-6", kGenerations)}; }

    static Run evolved(int threads)
    {
        Run run = unstarted();
        evolve(run, threads);
        return run;
    }

private slots:
    void aRunIsWholeThoughTheLoopAroundItIsCalledOff()
    {
        Run run = unstarted();
        tbb::task_group_context loop;
        const auto evolveInside = [&](int /*index*/) {
            loop.cancel_group_execution(); // As an exception in another turn would.
            evolve(run, kCallersThreads);
        };
        tbb::parallel_for(0, 1, evolveInside, loop);
        QCOMPARE(digest(run), digest(evolved(1)));
    }

    void theChampionIsTheBestLeaderByOde()
    {
        Run run = unstarted();
        QCOMPARE(run.experiment.settings.engine, "batch");
        double best = kDivergedScore;
        int records = 0;
        for (int last = 0; last <= kGenerations; ++last) {
            run.experiment.settings.budget = last;
            evolve(run, 1);
            const double leader = scoreTrial(run.experiment, run.population.genomes.front()).fitness;
            records += leader > best ? 1 : 0;
            best = std::max(best, leader);
            const Champion& champion = *run.history.back().champion;
            QVERIFY(champion.fitness == best);
            QVERIFY(champion.fitness == scoreTrial(run.experiment, champion.genome).fitness);
            QVERIFY(champion.searchFitness == run.history[champion.generation].best);
            QVERIFY(champion.searchFitness != champion.fitness);
        }
        QVERIFY(records > 3);
        QCOMPARE(digest(run), digest(evolved(1))); // Which judged the same leaders a generation late.
    }

    void threadsChangeNothing() { QCOMPARE(digest(evolved(4)), digest(evolved(1))); }

    void aRunStopsAtTheGenerationThatItReportsAndResumesAlike()
    {
        const QString whole = digest(evolved(1));
        for (int last = 0; last < kGenerations; ++last) {
            Run run = unstarted();
            Run saved;
            std::stop_source stop;
            const auto report = [&](const Generation& generation, double /*secondsLeft*/) {
                if (generation.index == last)
                    stop.request_stop();
            };
            evolve(run, 2, {[&](const Run& latest) { saved = latest; }, report}, stop.get_token());
            QCOMPARE(std::ssize(saved.history), last + 1);
            evolve(saved, 2);
            QCOMPARE(digest(saved), whole);
        }
    }
};

ZOO_TEST(JudgingTest)
#include "judging_test.moc"
