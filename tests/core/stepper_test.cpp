// The batch stepper against ODE. The figures that it prints are those in docs/stepper.md.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/physics/batch/batch_world.h"
#include "core/physics/ode/ode_runtime.h"
#include "core/physics/ode/ode_world.h"
#include "core/store/run_reader.h"
#include "core/trial/evaluator.h"
#include "tests/core/lockstep.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class StepperTest : public QObject {
    Q_OBJECT

    static constexpr double kAgreement = 1e-3; // m/s, rad/s and m.
    static constexpr int kRandomBodies = 12;

    static std::vector<double> stepErrors(const Experiment& experiment, const Trial& trial, int steps,
                                          const std::string& instructionSet = {})
    {
        std::vector<double> errors;
        for (const ComparedStep& step : runInLockstep(experiment, trial, steps, instructionSet))
            errors.push_back(step.error);
        return errors;
    }

    static void verifySteps(const std::vector<double>& errors)
    {
        qInfo("median %.1e, 99th percentile %.1e", quantile(errors, 0.5), quantile(errors, 0.99));
        QVERIFY(errors.size() >= 100);
        QVERIFY(quantile(errors, 0.99) < kAgreement);
    }

    /// The gaps between the two engines' scores for unrelated genomes.
    static void verifyScores(const Experiment& experiment, int count, const Start& start = {})
    {
        std::vector<Genome> genomes(count);
        std::vector<Trial> trials(count);
        for (int i = 0; i < count; ++i)
            trials[i] = {genomes[i] = seededGenome(experiment, i), start};
        const int steps = 500 / experiment.settings.substeps; // Rounding grows with each step of the physics.
        const auto inOde = Evaluator(experiment, "ode", 1).evaluate(trials, steps);
        QVERIFY(
            std::ranges::all_of(inOde, [](const Outcome& one) { return !one.diverged && one.fitness != 0; }));
        const auto medianGap = [&](const char* engine) {
            std::vector<double> gaps = Evaluator(experiment, engine, 1).score(trials, steps);
            for (int i = 0; i < count; ++i)
                gaps[i] = std::abs(gaps[i] - inOde[i].fitness);
            qInfo("%s: median gap %.1e m, largest %.1e m", engine, quantile(gaps, 0.5), quantile(gaps, 1));
            return quantile(gaps, 0.5);
        };
        const double gap = medianGap("batch");
        if (gap < kAgreement)
            return;
        // With substeps the triped's fall is so unstable that ODE differs as much from itself, started 0.1 µm
        // higher.
        QVERIFY(experiment.settings.substeps > 1);
        for (Trial& trial : trials)
            trial.start.height += 1e-7;
        QVERIFY(gap < 10 * medianGap("ode"));
    }

    /// The best of a short search.
    static Genome quickGait(Experiment experiment)
    {
        experiment.settings.population = 32;
        experiment.settings.budget = 5;
        experiment.settings.steps = 200;
        Run run{.experiment = experiment};
        evolve(run, 1);
        return run.population.genomes.front();
    }

    /// A random body, with its masses and its motors' torque scaled alike.
    static Experiment reweighed(int seed, double scale)
    {
        Body body = *parseBody(randomBodyText(seed), "random");
        for (Link& link : body.links) {
            link.mass *= scale;
            link.inertia *= scale;
        }
        Experiment experiment = plainWalk(std::make_shared<const Body>(body));
        experiment.settings.motorTorque *= scale;
        return experiment;
    }

    static void addBodies()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<QString>("example");
        for (int agent = 1; agent <= 10; ++agent) {
            const QString name = QString("agent-%1").arg(agent);
            QTest::newRow(qPrintable(name))
                << QString::fromStdString(loadBody(name.toStdString())->source) << "example:" + name;
        }
        for (int seed = 0; seed < kRandomBodies; ++seed)
            QTest::addRow("random %d", seed) << QString::fromStdString(randomBodyText(seed)) << "";
    }

private slots:
    void initTestCase_data() { addBothPhysics(); }
    void cleanup() { QCOMPARE(odeWarningCount(), 0); }

    void singleStepsOfAGaitAgree_data() { addBodies(); }
    void singleStepsOfAGaitAgree()
    {
        QFETCH(QString, source);
        QFETCH(QString, example);
        const Experiment experiment = plainWalk(parseBody(source.toStdString(), "body"));
        const Genome gait = example.isEmpty() ? quickGait(experiment)
                                              : loadRun(example.toStdString()).champion({}, "").genome;
        verifySteps(stepErrors(experiment, {gait}, 500));
    }

    void wholeTrialsAgree_data() { addBodies(); }
    void wholeTrialsAgree()
    {
        QFETCH(QString, source);
        verifyScores(plainWalk(parseBody(source.toStdString(), "body")), 15);
    }

    void singleStepsAgreeInOtherWorlds_data()
    {
        QTest::addColumn<double>("step");
        QTest::addColumn<double>("friction");
        QTest::addColumn<double>("torque");
        QTest::addColumn<double>("gain");
        QTest::newRow("ice") << 0.02 << 0.0 << 20.0 << 4.0;
        QTest::newRow("friction 10") << 0.01 << 10.0 << 20.0 << 4.0;
        QTest::newRow("limp, on its stops") << 0.02 << 1.0 << 0.0 << 4.0;
        QTest::newRow("leaping") << 0.02 << 1.0 << 200.0 << 20.0;
        QTest::newRow("long steps") << 0.05 << 1.0 << 20.0 << 4.0;
    }

    void singleStepsAgreeInOtherWorlds()
    {
        QFETCH(double, step);
        QFETCH(double, friction);
        QFETCH(double, torque);
        QFETCH(double, gain);
        std::vector<double> errors;
        for (int seed = 0; seed < 6; ++seed) {
            Experiment experiment = plainWalk(parseBody(randomBodyText(seed), "random"));
            experiment.settings.step = step;
            experiment.settings.friction = friction;
            experiment.settings.motorTorque = torque;
            experiment.settings.motorGain = gain;
            const Genome genome = seededGenome(experiment, seed);
            std::ranges::copy(stepErrors(experiment, {genome, {.height = 0.5}}, 150),
                              std::back_inserter(errors));
        }
        verifySteps(errors);
    }

    void singleStepsAgreeAtOtherWeights_data()
    {
        QTest::addColumn<double>("scale");
        QTest::newRow("parts of 1 g") << 0.001;
        QTest::newRow("parts of a tonne") << 1000.0;
    }

    void singleStepsAgreeAtOtherWeights()
    {
        QFETCH(double, scale);
        std::vector<double> errors;
        for (int seed = 0; seed < 6; ++seed) {
            const Experiment experiment = reweighed(seed, scale);
            const Genome genome = seededGenome(experiment, seed);
            std::ranges::copy(stepErrors(experiment, {genome}, 150), std::back_inserter(errors));
        }
        verifySteps(errors);
    }

    void aShoveMovesItsOwnLaneAsInOde()
    {
        const Experiment experiment = plainWalk(parseBody(randomBodyText(2), "random"));
        OdeWorld ode(experiment.body, experiment.world());
        const auto batch = makeBatchWorld(*experiment.body, experiment.world());
        const auto calm = makeBatchWorld(*experiment.body, experiment.world());
        for (Physics* world : std::array<Physics*, 3>{&ode, batch.get(), calm.get()}) {
            world->reset(std::vector(world->lanes(), Start{.heading = 1, .height = 1}));
            if (world != calm.get()) {
                world->shove(world->lanes() - 1, 2, {0.1, 0, -0.2}, {1, 3, -2});
                world->shove(world->lanes() - 1, 0, {0, 0.1, 0}, {0, 0, 2});
            }
            for (int step = 0; step < 3; ++step)
                world->step(LaneArray::Zero(std::ssize(experiment.body->motors), world->lanes()));
        }
        QVERIFY((ode.linkState(2).velocity - calm->linkState(2, 0).velocity).norm() > 0.1);
        QVERIFY(speedGap(statesOf(ode, experiment), statesOf(*batch, experiment, batch->lanes() - 1)) <
                kAgreement);
        QCOMPARE(speedGap(statesOf(*calm, experiment), statesOf(*batch, experiment)), 0);
    }

    void aBodyTooLightForSinglePrecisionIsLeftToOde() { verifyScores(reweighed(1, 1e-4), 3); }

    void aCylinderOnEndStandsAsInOde()
    {
        const Experiment experiment = plainWalk(parseBody(R"(format = 1
            name = "bollard"
            part = [{ name = "post", shape = "cylinder", radius = 0.3, length = 0.4, mass = 20, direction = "up" },
                    { name = "cap", parent = "post", shape = "box", size = [0.2, 0.2, 0.2], mass = 1, direction = "up", joint = { axis = "up" } }])",
                                                          "bollard"));
        const Genome genome = seededGenome(experiment, 1);
        verifySteps(stepErrors(experiment, {genome, {.heading = 0.4, .velocity = {0.3, 0.1, 0}}}, 100));
    }

    void aBodyWithTheMostLinksAgrees()
    {
        const Experiment experiment = plainWalk(parseBody(R"(format = 1
            name = "snake"
            part = [{ name = "head", shape = "sphere", radius = 0.12, mass = 1 },
                    { name = "rib", parent = "head", shape = "capsule", radius = 0.1, length = 0.2, mass = 1, repeat = 47, joint = { axis = [0, 1, 1] } }])",
                                                          "snake"));
        QCOMPARE(std::ssize(experiment.body->links), kMostLinks);
        const Genome genome = seededGenome(experiment, 1);
        verifySteps(stepErrors(experiment, {genome}, 100));
    }

    void everyInstructionSetAgrees()
    {
        const Experiment experiment = plainWalk(parseBody(randomBodyText(3, 12), "random"));
        const Genome genome = seededGenome(experiment, 1);
        for (const std::string& set : instructionSets())
            verifySteps(stepErrors(experiment, {genome}, 200, set));
    }

    void distanceFromTheOriginCostsNoPrecision()
    {
        verifyScores(plainWalk(loadBody("agent-3")), 7, {.x = 50000.3, .y = -20000.7, .heading = 2});
    }

    void theSolverAlwaysSettlesOnTheShippedBodies()
    {
        for (const std::string& name : shippedBodyNames()) {
            const Experiment experiment = plainWalk(loadBody(name));
            const auto world = makeBatchWorld(*experiment.body, experiment.world());
            std::vector<Genome> genomes(world->lanes());
            std::vector<Trial> trials(world->lanes());
            for (int lane = 0; lane < world->lanes(); ++lane)
                trials[lane] = {genomes[lane] = seededGenome(experiment, lane)};
            TrialRunner(experiment, *world).run(trials, 500, [](int) { return true; });
            QCOMPARE(world->work().solves, 1000 * experiment.settings.substeps);
            QCOMPARE(world->work().unconverged, 0);
        }
    }
};

ZOO_TEST(StepperTest)
#include "stepper_test.moc"
