#include "core/dissect/crowd.h"
#include "core/store/run_reader.h"
#include "core/trial/evaluator.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class CrowdTest : public QObject {
    Q_OBJECT

private slots:
    void aLapShowsTheTrialsThatTheStepperScores_data()
    {
        QTest::addColumn<QString>("example");
        for (const char* example : {"example:agent-3", "example:block-pusher", "example:river-crosser"})
            QTest::newRow(example) << example;
    }

    void aLapShowsTheTrialsThatTheStepperScores()
    {
        QFETCH(const QString, example);
        const Run run = loadRun(example.toStdString());
        std::vector<Entrant> crowd = sampleCrowd(run);
        QCOMPARE(std::ssize(crowd), kCrowdSize);
        QVERIFY(crowd.front().genome == run.population.genomes.front() &&
                crowd.back().genome == run.population.genomes.back());
        const Experiment experiment = crowd.front().experiment;
        for (const Genome& genome :
             experiment.randomGenomes(5, 1)) // More than a batch, and some that end early.
            crowd.push_back({.experiment = experiment, .genome = genome});

        const Lap lap = recordLap(crowd, kLapSeconds);
        const int steps = lap.trials.front()->plannedSteps();
        VERIFY_NEAR(steps * experiment.settings.step / lap.pace, kLapSeconds, 0.5);
        std::vector<Trial> trials;
        trials.reserve(crowd.size());
        for (const Entrant& member : crowd)
            trials.push_back({member.genome, lap.trials[trials.size()]->scenario().start});
        const std::vector<Outcome> scored = Evaluator(experiment, "batch", 1).evaluate(trials, steps);
        for (size_t member = 0; member < crowd.size(); ++member) {
            const Recording& shown = *lap.trials[member];
            QCOMPARE(shown.frameCount(), scored[member].steps + 1);
            QCOMPARE(shown.score(shown.frameCount() - 1), scored[member].fitness);
        }
    }

    void aStoryRisesFromTheFirstGenerationToTheLastWithNoChampionTwice()
    {
        const Run run = loadRun("example:agent-3");
        const std::vector<int> generations = milestones(run, kStoryLaps);
        QCOMPARE(std::ssize(generations), kStoryLaps);
        QVERIFY(generations.front() == 0 && generations.back() == run.history.back().index);
        const std::vector<Lap> laps = recordStory(run, generations);
        QCOMPARE(std::ssize(laps.front().trials), kCrowdSize);
        for (size_t lap = 1; lap < laps.size(); ++lap) {
            QCOMPARE(laps[lap].trials.size(), lap + 1);
            QVERIFY(laps[lap].trials[0]->genome() == run.history[generations[lap]].champion->genome);
            QVERIFY(laps[lap].trials[0]->genome() != laps[lap].trials[1]->genome());
        }
        QVERIFY(laps.back().trials[0]->outcome()->fitness > 3 * laps.front().trials[0]->outcome()->fitness);
        VERIFY_CONTAINS(inputErrorOf([&] { parseGenerations("0, 201", run, "here"); }), "from 0 to 200");
    }
};

ZOO_TEST(CrowdTest)
#include "crowd_test.moc"
