// The batch stepper with the block. The figures that it prints are those in docs/block-stepper.md.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/physics/engines.h"
#include "core/physics/ode/ode_runtime.h"
#include "core/physics/ode/ode_world.h"
#include "core/store/run_reader.h"
#include "core/trial/evaluator.h"
#include "tests/core/lockstep.h"
#include "tests/core/sixteen_lanes.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class BlockStepperTest : public QObject {
    Q_OBJECT

    static constexpr double kAgreement = 1e-2; // m/s and rad/s.
    static constexpr int kCrowd = 21;          // No width of register divides it.

    const Run m_run = loadRun("example:block-pusher");
    const Experiment& m_experiment = m_run.experiment;
    const Genome& m_champion = m_run.champion({}, "").genome;

    static bool isAtWall(const LinkState& block)
    {
        const Eigen::Matrix3d rotation = block.attitude.toRotationMatrix();
        return std::ranges::any_of(std::array{0, 1}, [&](int axis) {
            const double place = block.position[axis];
            return std::min(place - Block::kLowWall, Block::kHighWall - place) <=
                   Block::solid().reach(rotation.row(axis));
        });
    }

    /// Each step's largest difference in the velocity or spin of any link or of the block.
    struct StepErrors {
        std::vector<double> apart;
        std::vector<double> pushing;
        std::vector<double> atWall; ///< Also among those above.
    };

    static void compareSteps(const Experiment& experiment, const Trial& trial, int steps, StepErrors& errors,
                             const std::string& instructionSet = {})
    {
        for (const ComparedStep& step : runInLockstep(experiment, trial, steps, instructionSet)) {
            (step.touchedBlock ? errors.pushing : errors.apart).push_back(step.error);
            if (isAtWall(step.lastLink))
                errors.atWall.push_back(step.error);
        }
    }

    static void verifySteps(const char* kind, const std::vector<double>& errors)
    {
        QVERIFY2(errors.size() >= 300, kind);
        const auto beyond = std::ranges::count_if(errors, [](double error) { return error >= kAgreement; });
        qInfo("%s: %zu steps, median %.1e, 99th percentile %.1e, %td beyond the limit", kind, errors.size(),
              quantile(errors, 0.5), quantile(errors, 0.99), beyond);
        QVERIFY(quantile(errors, 0.99) < kAgreement);
    }

    /// Robots that walk to the block, land on it, or push it into a corner of the walls.
    std::vector<Trial> crowd() const
    {
        std::vector<Trial> trials;
        for (int i = 0; i < kCrowd; ++i) {
            const double place = i % 2 == 0 ? Block::kHome : Block::kHighWall - 0.6;
            const double distance = 0.4 + i % 3;
            trials.push_back({m_run.population.genomes[i],
                              {.x = place - distance,
                               .y = place - 0.3,
                               .heading = 0.3 * i,
                               .height = i % 3 == 2 ? 0.001 : 1.1,
                               .block = {place, place}}});
        }
        return trials;
    }

    /// Where each trial leaves its robot and its block, or zeros if it diverged.
    std::vector<Eigen::Matrix<double, 6, 1>> endsOf(std::span<const Trial> trials, Physics& physics) const
    {
        std::vector<Eigen::Matrix<double, 6, 1>> ends;
        while (ends.size() < trials.size()) {
            const auto batch =
                trials.subspan(ends.size(), std::min<size_t>(physics.lanes(), trials.size() - ends.size()));
            const auto outcomes =
                TrialRunner(m_experiment, physics).run(batch, 250, [](int) { return true; });
            for (int lane = 0; lane < std::ssize(batch); ++lane) {
                const std::vector<LinkState> states = statesOf(physics, m_experiment, lane);
                ends.emplace_back() << states.front().position, states.back().position;
                if (outcomes[lane].diverged)
                    ends.back().setZero();
            }
        }
        return ends;
    }

    std::unique_ptr<BatchWorld> worldOn(const std::string& instructionSet) const
    {
        return makeBatchWorld(*m_experiment.body, m_experiment.world(), instructionSet);
    }

private slots:
    void cleanup() { QCOMPARE(odeWarningCount(), 0); }

    void singleStepsOfRealPushingAgree()
    {
        StepErrors errors;
        for (int seed = 1; seed <= 8; ++seed)
            compareSteps(m_experiment, {m_champion, m_experiment.freshStart(seed)}, 3000, errors);
        verifySteps("apart", errors.apart);
        verifySteps("pushing", errors.pushing);
    }

    void singleStepsAgreeAtEveryWall()
    {
        for (const double inwards : {1.0, -1.0}) {
            const double place = (inwards > 0 ? Block::kLowWall : Block::kHighWall) + 0.6 * inwards;
            StepErrors errors;
            for (int turn = 0; turn < 4; ++turn) {
                const Start start{.x = place + (2 + 0.2 * turn) * inwards,
                                  .y = place + 2.3 * inwards,
                                  .heading = 1.5 * turn,
                                  .block = {place, place}};
                compareSteps(m_experiment, {m_champion, start}, 1500, errors);
            }
            verifySteps("at a wall", errors.atWall);
        }
    }

    void singleStepsAgreeWhenRobotsLandOnTheBlock()
    {
        for (const std::string& set : instructionSets()) {
            StepErrors errors;
            for (const Trial& trial : crowd())
                compareSteps(m_experiment, trial, 150, errors, set);
            verifySteps(set.c_str(), errors.pushing);
        }
    }

    void readingsAgree()
    {
        const Start start{.x = 3.3, .y = 31, .heading = 2, .block = {7.25, 12}};
        OdeWorld ode(m_experiment.body, m_experiment.world());
        ode.reset({&start, 1});
        const auto batch = worldOn({});
        batch->reset(std::vector<Start>(batch->lanes(), start));
        for (const auto reading : {&Readings::sensorX, &Readings::sensorY, &Readings::blockPlace})
            QVERIFY((batch->readings().*reading).col(1).isApprox(ode.readings().*reading, 1e-6F));
    }

    void meanScoresAgreeWithinSamplingError()
    {
        constexpr int kTrials = 200;
        constexpr int kSteps = 2000;
        std::vector<Trial> trials(kTrials);
        for (int i = 0; i < kTrials; ++i)
            trials[i] = {m_champion, m_experiment.freshStart(i + 1)};
        const auto scoresIn = [&](std::string_view engine) {
            const std::vector<Outcome> outcomes =
                Evaluator(m_experiment, engine, availableThreads()).evaluate(trials, kSteps);
            std::vector<double> scores(kTrials);
            std::ranges::transform(outcomes, scores.begin(), &Outcome::fitness);
            return scores;
        };
        const std::vector<double> inOde = scoresIn("ode");
        const std::vector<double> inBatch = scoresIn("batch");
        const double error =
            std::hypot(standardDeviation(inOde), standardDeviation(inBatch)) / std::sqrt(kTrials);
        qInfo("ODE %.2f, batch %.2f, standard error of the difference %.2f", mean(inOde), mean(inBatch),
              error);
        QVERIFY(mean(inOde) > 10 * error); // It does push.
        VERIFY_NEAR(mean(inBatch), mean(inOde), 2.5 * error);
    }

    void lanesAndNeighboursChangeNothing()
    {
        const std::vector<Trial> trials = crowd();
        const std::vector<Trial> reversed(trials.rbegin(), trials.rend());
        for (const std::string& set : instructionSets()) {
            const auto world = worldOn(set);
            const auto ends = endsOf(trials, *world);
            QVERIFY(std::ranges::none_of(ends, [](const auto& end) { return end.isZero(); }));
            QCOMPARE(world->work().unconverged, 0);
            QVERIFY(endsOf(reversed, *world) == std::vector(ends.rbegin(), ends.rend()));
            for (int alone = 0; alone < 6; ++alone)
                QVERIFY(endsOf({&trials[alone], 1}, *world).front() == ends[alone]);
        }
    }

    void explodingNeighboursChangeNothing()
    {
        std::vector<Trial> trials = crowd();
        trials[0].start.velocity.z() = -1e30;
        trials[2].start.velocity.x() = NAN;
        trials[3].start.block.x() = 1e4;
        trials[9].start.block.y() = -1e30;
        for (const std::string& set : instructionSets()) {
            auto expected = endsOf(crowd(), *worldOn(set));
            for (const int exploding : {0, 2, 3, 9})
                expected[exploding].setZero();
            QVERIFY(endsOf(trials, *worldOn(set)) == expected);
        }
    }

    void theWidthOfARegisterChangesNothing()
    {
        const std::string widest = instructionSets().front();
        if (widest == "SSE4" || widest == "baseline")
            QSKIP("This processor has no fused multiply-add.");
        std::vector<Trial> trials = crowd();
        trials.resize(16);
        QVERIFY(endsOf(trials, *makeSixteenLaneWorld(*m_experiment.body, m_experiment.world())) ==
                endsOf(trials, *worldOn(widest)));
    }

    void aBodyWithARoundPartIsLeftToOde()
    {
        Body body = *m_experiment.body;
        QVERIFY(makePhysics("batch", std::make_shared<const Body>(body), m_experiment.world())->lanes() > 1);
        body.parts.back().solid = {.shape = Shape::Sphere, .radius = 0.1};
        QCOMPARE(makePhysics("batch", std::make_shared<const Body>(body), m_experiment.world())->lanes(), 1);
    }
};

ZOO_TEST(BlockStepperTest)
#include "block_stepper_test.moc"
