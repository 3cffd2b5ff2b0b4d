#include "core/body/body_file.h"
#include "core/dissect/recorded_gait.h"
#include "core/evolve/evolution.h"
#include "core/physics/ode/ode_world.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/tasks/block/block_environment.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class BlockWorldTest : public QObject {
    Q_OBJECT

    const Run m_example = loadRun("example:block-pusher");
    const Experiment& m_experiment = m_example.experiment;
    const Genome& m_pusher = m_example.history.back().champion->genome;

    static Experiment tinySearch()
    {
        Experiment experiment{loadBody("quadruped"), Settings("block")};
        experiment.settings.population = 48;
        experiment.settings.budget = 300;
        experiment.settings.steps = 20;
        experiment.settings.validationSteps = 40;
        return experiment;
    }

private slots:
    void aPdMotorExertsItsLaw()
    {
        const auto trial =
            recordTrial(m_experiment, m_pusher, {.start = m_experiment.standardStart(), .steps = 300});
        const Eigen::ArrayXf angle = trial->angles().col(2); // A knee.
        const Eigen::ArrayXf speed = (angle.segment(1, 299) - angle.head(299)) / 0.01F;
        const Eigen::ArrayXf law =
            trial->targets().col(2).segment(1, 299) - angle.segment(1, 299) - 0.05F * speed;
        QVERIFY(law.abs().maxCoeff() > 0.05);
        // The speed is estimated from the angles, which also move as joints are pulled back into line.
        QVERIFY((trial->torques().col(2).tail(299) - law).abs().mean() < 0.03 * law.abs().mean());
    }

    void theBlockRestsAloneAndCannotLeaveTheGrid()
    {
        const Genome still(m_experiment.geneCount());
        const auto alone = recordTrial(m_experiment, still,
                                       {.start = m_experiment.task().traits.trials[0].start, .steps = 200});
        const double range = std::get<double>(m_experiment.task().report(*alone).values.back().second);
        QVERIFY(!alone->blockReached() && range < 1e-4 && alone->outcome()->fitness == 0);

        const auto cornered =
            recordTrial(m_experiment, m_pusher, {.start = {.x = 4, .y = 4, .block = {1, 1}}, .steps = 3000});
        double nearest = 1;
        for (int frame = 0; frame < cornered->frameCount(); ++frame)
            nearest = std::min(
                nearest, cornered->linkPose(frame, cornered->blockLink()).translation().head<2>().minCoeff());
        QVERIFY(nearest < 0.3 && nearest > -0.03); // Its centre is half a side from the wall at -0.5.
    }

    /// The same sensor is moved elsewhere. Through the normalisation, it could have reached the other three.
    void aCutSensorsTrueReadingInfluencesNothing()
    {
        const QString source = QString::fromStdString(m_experiment.body->source)
                                   .replace("offset = [0.5, 0.5, 0]", "offset = [3, 2, 0]");
        const Experiment moved{parseBody(source.toStdString(), "moved"), m_experiment.settings};
        const auto inputs = [&](const Experiment& experiment, const Interventions& cuts) {
            return Recording::Table(
                recordTrial(experiment, m_pusher,
                            {.interventions = cuts, .start = m_experiment.standardStart(), .steps = 200})
                    ->inputs());
        };
        QVERIFY((inputs(moved, {}) != inputs(m_experiment, {})).any());
        QVERIFY((inputs(moved, {{Cut{0}}}) == inputs(m_experiment, {{Cut{0}}})).all());
    }

    void aTournamentRunIsTheSameOnAnyThreadsAndHoweverItIsStopped()
    {
        Run unbroken = Run::begin(tinySearch());
        evolve(unbroken, 1);
        QCOMPARE(unbroken.history.size(), 3); // 300 tournaments are rounded up to 512.

        const Scratch scratch;
        RunWriter writer(scratch.file("a.zoorun"), Run::begin(tinySearch()), Overwrite::No);
        for (Run run = loadRun(scratch.file("a.zoorun")); !run.finished();
             run = loadRun(scratch.file("a.zoorun"))) {
            std::stop_source stop;
            evolve(run, 2,
                   {[&](const Run& latest) { writer.save(latest); },
                    [&](const Generation&, double) { stop.request_stop(); }},
                   stop.get_token());
        }
        QCOMPARE(digest(loadRun(scratch.file("a.zoorun"))), digest(unbroken));
    }

    void theExampleReachesTheBlockFromAfarOnlyWithItsSensors()
    {
        QCOMPARE(m_experiment.settings.own.at("genome").c_str(), "free");
        const Scenario approach{.start = m_experiment.task().traits.trials[0].start, .steps = 12'000};
        QVERIFY(recordTrial(m_experiment, m_pusher, approach)->blockReached());
        Scenario numb = approach;
        numb.interventions = parseCuts("all", m_experiment, "");
        QVERIFY(!recordTrial(m_experiment, m_pusher, numb)->blockReached());
    }

    void theExampleWalks()
    {
        const auto trial = recordTrial(m_experiment, m_pusher,
                                       {.start = m_experiment.task().traits.trials[0].start, .steps = 6000});
        for (int frame = 0; frame < trial->frameCount(); ++frame)
            QVERIFY(trial->linkPose(frame, 0)(2, 2) > 0.5); // Within 60° of upright.
        const Gait gait = measureGait(*trial);
        QVERIFY(gait.airShare < 0.1);
        // It pushes in circles, and its speed is along them.
        QVERIFY(
            measureGait(*recordTrial(m_experiment, m_pusher, {.start = m_experiment.standardStart()})).speed >
            0.6);
        QVERIFY(gait.stridePeriod.value_or(1) > 0.3);
    }
};

ZOO_TEST(BlockWorldTest)
#include "block_world_test.moc"
