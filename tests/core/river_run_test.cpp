#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/tasks/river/river_task.h"
#include "core/tasks/river/stages.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <set>

using namespace zoo;
using namespace zoo::testing;

class RiverRunTest : public QObject {
    Q_OBJECT

    const Run m_crosser = loadRun("example:river-crosser");

    static Experiment brief(const std::string& task, std::vector<Assignment> changes)
    {
        changes.insert(changes.begin(), {{"steps", "20"}, {"validation_trials", "1"}, {"population", "96"}});
        return {loadBody("quadruped"), resolveSettings(changes, task)};
    }

    std::vector<Outcome> tried(Stage stage, int worlds, const char* engine) const
    {
        Experiment experiment = m_crosser.experiment;
        experiment.stage = static_cast<int>(stage);
        std::vector<Trial> trials(worlds);
        for (int world = 0; world < worlds; ++world)
            trials[world] = {m_crosser.champion({}, "").genome, experiment.freshStart(world + 1)};
        return Evaluator(experiment, engine, 2).evaluate(trials, experiment.settings.steps);
    }

private slots:
    void theExampleAvoidsHazardsAndBuildsBridgesInOde()
    {
        QVERIFY(std::ranges::count(tried(Stage::Hazards, 10, "ode"), kSolved, &Outcome::ending) >= 8);
        QVERIFY(std::ranges::count(tried(Stage::NarrowRiver, 24, "ode"), kSolved, &Outcome::ending) >= 12);
    }

    void aTrialInARefilledLaneIsAsItWouldBeAlone()
    {
        const Experiment& experiment = m_crosser.experiment;
        std::vector<Trial> trials(40);
        for (int trial = 0; trial < std::ssize(trials);
             ++trial) { // A trap close by ends each at its own moment.
            Start start = experiment.freshStart(trial);
            RiverMap map = mapOf(start);
            for (int row = 0; row < RiverMap::kSide; ++row)
                for (const int side : {-1, 1})
                    map.at({static_cast<int>(start.x) + side, row}) = Cell::Trap;
            start.layout = AnyValue(map);
            trials[trial] = {m_crosser.population.genomes[trial], start};
        }
        Evaluator evaluator(experiment, "batch", 1);
        const std::vector<Outcome> together = evaluator.evaluate(trials, 400);
        std::set<int> lengths;
        for (size_t trial = 0; trial < trials.size(); ++trial) {
            const Outcome alone = evaluator.evaluate({&trials[trial], 1}, 400).front();
            QVERIFY(alone.trainingFitness == together[trial].trainingFitness &&
                    alone.steps == together[trial].steps);
            lengths.insert(alone.steps);
        }
        QVERIFY(lengths.size() > 5);
    }

    void aRecordingEndsWithItsFateAndShowsEachChangeOfTheWorld()
    {
        const Champion& champion = m_crosser.champion({}, "");
        const Experiment experiment = m_crosser.experimentOf(champion);
        const auto trial = recordTrial(experiment, champion.genome, {.start = experiment.standardStart()});
        const int last = trial->frameCount() - 1;
        QVERIFY(last < trial->plannedSteps() &&
                trial->outcome()->ending == fateName(crossingOf(*trial, last)->fate()));
        int lifted = 0;
        while (lifted < last && !crossingOf(*trial, lifted)->carrying())
            ++lifted;
        QVERIFY(lifted < last &&
                (crossingOf(*trial, lifted)->landscape() != crossingOf(*trial, 0)->landscape()).any());
    }

    void aPopulationIsPromotedWhenItSolvesEnoughAndNoFurtherThanTheLastStage()
    {
        const auto stagesOf = [](const char* promotion) {
            Run run = Run::begin(
                brief("river", {{"generations", "4"}, {"promotion", promotion}, {"last_stage", "hazards"}}));
            evolve(run, 2);
            QString stages;
            for (const Generation& generation : run.history)
                stages += QString::number(generation.champion->stage);
            return stages + QString(" %1").arg(
                                static_cast<int>(run.history.back().champion->fitness / kPointsPerStage));
        };
        QCOMPARE(stagesOf("0"), "01222 2");
        QCOMPARE(stagesOf("0.1"), "00000 0"); // No world can be solved in 20 steps.
    }

    void aRunIsTheSameOnAnyThreadsAndThroughItsFile()
    {
        Run whole = Run::begin(brief("river", {{"generations", "3"}, {"promotion", "0"}}));
        Run half = whole;
        evolve(whole, 2);
        half.experiment.settings.setLastGeneration(1);
        evolve(half, 1);
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), half, Overwrite::No);
        Run resumed = loadRun(scratch.file("a.zoorun"));
        resumed.experiment.settings.setLastGeneration(3);
        evolve(resumed, 1);
        QCOMPARE(digest(resumed), digest(whole));
        QCOMPARE(resumed.history.back().stage, static_cast<int>(Stage::Bridge));
    }

    void populationsPassBetweenTheRiverAndTheBlock()
    {
        Run pushing = Run::begin(brief("block", {}));
        pushing.inherit(m_crosser, "river");
        const Genome& origin = m_crosser.population.genomes[0];
        QCOMPARE(pushing.population.genomes[0],
                 Genome(origin.begin(), origin.end() - DecisionNetwork::kGenes));

        Run crossing = Run::begin(brief("river", {}));
        crossing.inherit(loadRun("example:block-pusher"), "block");
        QCOMPARE(crossing.population.genomes[0].size(), origin.size());
        QVERIFY(crossing.population.genomes[0].back() != crossing.population.genomes[1].back());
    }
};

ZOO_TEST(RiverRunTest)
#include "river_run_test.moc"
