// What users can change about walking: the formula, the world, noise and further sensors; and the
// controller's file.

#include "core/body/body_file.h"
#include "core/evolve/evolution.h"
#include "core/store/controller.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/trial/evaluator.h"
#include "core/trial/recording.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <sstream>

using namespace zoo;
using namespace zoo::testing;

class OwnTaskTest : public QObject {
    Q_OBJECT

    static constexpr int kSteps = 100;
    const Run m_walker = releasedSpider();

    double score(const std::vector<Assignment>& changes, const char* engine = "ode") const
    {
        const Experiment experiment{m_walker.experiment.body,
                                    resolveSettings(changes, "walk", Defaults::Coarse)};
        const Trial trial{m_walker.champion({}, "").genome, experiment.standardStart()};
        return Evaluator(experiment, engine, 1).evaluate({&trial, 1}, kSteps).front().fitness;
    }

    /// One step of an exported controller, by its own equations. Returns the motors' targets.
    static std::vector<double> think(const QJsonObject& file, QMap<QString, double>& values,
                                     QMap<QString, double>& states)
    {
        for (const QJsonValue layer : file["layers"].toArray()) {
            const QMap<QString, double> before = values;
            for (const QJsonValue neuron : layer["neurons"].toArray()) {
                const QString name = neuron["name"].toString();
                const QJsonObject weights = neuron["weights"].toObject();
                double sum = neuron["bias"].toDouble();
                for (const QString& source : weights.keys())
                    sum += weights[source].toDouble() * before[source];
                values[name] =
                    layer["rule"] == "leaky"
                        ? std::tanh(states[name] += layer["rate"].toDouble() * (sum - states[name]))
                        : std::tanh(layer["slope"].toDouble() * sum);
            }
        }
        std::vector<double> targets;
        for (const QJsonValue motor : file["motors"].toArray())
            targets.push_back(std::lerp(motor["low"].toDouble(), motor["high"].toDouble(),
                                        (values[motor["name"].toString()] + 1) / 2));
        return targets;
    }

private slots:
    void measuresAreWhatARecordingShowsInBothEngines()
    {
        const auto trial =
            recordTrial(m_walker.experiment, m_walker.champion({}, "").genome, {.steps = kSteps});
        const Eigen::Vector3d moved = trial->trackedPosition(kSteps) - trial->trackedPosition(0);
        double height = 0;
        double upright = 0;
        for (int frame = 0; frame <= kSteps; ++frame) {
            height += trial->trackedPosition(frame).z() / (kSteps + 1);
            upright += trial->linkPose(frame, 0)(2, 2) / (kSteps + 1);
        }
        const double energy = (trial->torques().bottomRows(kSteps) *
                               (trial->angles().bottomRows(kSteps) - trial->angles().topRows(kSteps)))
                                  .abs()
                                  .sum();
        const Eigen::Isometry3d last = trial->linkPose(kSteps, 0);
        const std::map<std::string, double> expected = {
            {"sideways", moved.y()},
            {"distance", moved.head<2>().norm()},
            {"height", height},
            {"uprightness", upright},
            {"energy", energy},
            {"turn", std::atan2(last(1, 0), last(0, 0)) * 180 / std::numbers::pi},
            {"Forward / TIME - 2 * abs(sideways)", moved.x() / 2 - 2 * std::abs(moved.y())}};
        QVERIFY(energy > 10);
        for (const auto& [formula, value] : expected)
            for (const char* engine : {"ode", "batch"})
                VERIFY_NEAR(score({{"fitness", formula}}, engine), value,
                            1e-3 * std::max(1.0, std::abs(value)));
        QCOMPARE(score({{"fitness", "air_time"}, {"gravity", "0"}, {"motor_gain", "0"}}, "batch"), 2.0);
        QCOMPARE(score({{"fitness", "forward / 0"}}), kDivergedScore);
    }

    void aScoreThatIsNoNumberRanksLast()
    {
        Experiment experiment = smallExperiment("agent-3", 0);
        experiment.settings.set("fitness", "-sqrt(forward) - 5");
        Run run = Run::begin(experiment);
        evolve(run, 1);
        QCOMPARE(run.population.fitness.back(), kDivergedScore);
        QVERIFY(run.champion({}, "").fitness > -8);
    }

    void goalsAreNamesForFormulas()
    {
        const Setting& fitness = findSetting("fitness", {});
        QCOMPARE(fitness.shorthands.size(), 5);
        for (const auto& [goal, formula] : fitness.shorthands) {
            QCOMPARE(fitness.shorthandOf(resolveSettings({{"fitness", goal}}).fitness), goal);
            QVERIFY(score({{"fitness", goal}}) == score({{"fitness", formula}}));
            QVERIFY(score({{"fitness", goal}}) != kDivergedScore);
        }
    }

    /// Its nose goes round the vertical in a narrow cone, and it never twists.
    void aBodyThatPointsUpEarnsNoTurnsByWobbling()
    {
        struct Wobbling : Physics {
            Readings felt;
            double phase = 0;

            explicit Wobbling(const Body& body) : felt(body, 1) {}
            int lanes() const override { return 1; }
            void reset(std::span<const Start>) override { phase = 0; }
            void step(const LaneArray&) override { phase += 0.5; }
            void shove(int, int, const Eigen::Vector3d&, const Eigen::Vector3d&) override {}
            void injure(int, const BodyInjury&) override {}
            const Readings& readings() const override { return felt; }
            LinkState linkState(int, int) const override
            {
                const Eigen::Quaterniond attitude =
                    Eigen::AngleAxisd(0.1, Eigen::Vector3d(std::cos(phase), std::sin(phase), 0)) *
                    Eigen::AngleAxisd(-std::numbers::pi / 2, Eigen::Vector3d::UnitY());
                return {Eigen::Vector3d::Zero(), attitude, Eigen::Vector3d::Zero(), Eigen::Vector3d::Zero()};
            }
        };
        const auto turn = [this](const char* by) {
            const Experiment experiment{m_walker.experiment.body,
                                        resolveSettings({{"fitness", "abs(turn)"}, {"turn_by", by}})};
            Wobbling physics(*experiment.body);
            const Trial trial{m_walker.champion({}, "").genome};
            return TrialRunner(experiment, physics)
                .run({&trial, 1}, kSteps, [](int) { return true; })
                .front()
                .fitness;
        };
        QVERIFY(turn("nose") > 7 * 360);
        QVERIFY(turn("twist") < 10);
    }

    void aNewStepKeepsTheTrialsLength()
    {
        QCOMPARE(resolveSettings({{"step", "0.005"}}).steps, 2000);
        QCOMPARE(resolveSettings({{"seconds", "4"}, {"step", "0.005"}}).steps, 800);
        QCOMPARE(resolveSettings({{"steps", "70"}, {"step", "0.005"}}).steps, 70);
        QCOMPARE(resolveSettings({{"step", "0.005"}}, {}, Defaults::Coarse).steps, 500);

        const auto body =
            parseBody(m_walker.experiment.body->source + "\n[settings]\nsteps = 600\nstep = 0.01\n", "b");
        QCOMPARE((ExperimentRequest{body, {{"step", "0.02"}}}.resolve().settings.steps), 300);
        Settings settings;
        exchangeBodySettings(settings, nullptr, *body);
        QCOMPARE(settings.steps, 600);
        exchangeBodySettings(settings, body.get(), *m_walker.experiment.body);
        QVERIFY(settings == Settings());
    }

    void aWrongFormulaIsExplained()
    {
        const auto refusal = [this](const char* formula) {
            return inputErrorOf([&] { score({{"fitness", formula, "--set"}}); });
        };
        VERIFY_CONTAINS(refusal("foward"), "Did you mean \"forward\"");
        VERIFY_CONTAINS(refusal("forward - 0,5 * energy"), "with a point");
        VERIFY_CONTAINS(refusal("(forward"), "parenthesis");
        VERIFY_CONTAINS(refusal(""), "--set");
        VERIFY_CONTAINS(refusal("2"), "names no measure");
        VERIFY_CONTAINS(refusal("forward = 3"), "single =");
        VERIFY_CONTAINS(refusal("forward >= 1 and height != 0"), "&&");
    }

    void withNoFrictionABodySlidesDownASlopeAsGravitySays()
    {
        const double seconds = kSteps * Settings().step;
        const double expected =
            -0.5 * 9.81 * 0.5 * seconds * (seconds + Settings().step); // As Euler's steps sum.
        for (const char* engine : {"ode", "batch"})
            VERIFY_NEAR(score({{"slope", "30"}, {"friction", "0"}, {"motor_gain", "0"}}, engine), expected,
                        0.01);
    }

    void noiseChangesATrialAlikeInBothEngines()
    {
        for (const char* noise : {"start_noise", "sensor_noise"}) {
            QVERIFY(std::abs(score({{noise, "0.5"}}) - score({})) > 1e-3);
            VERIFY_NEAR(score({{noise, "0.5"}}, "batch"), score({{noise, "0.5"}}), 1e-3);
        }
    }

    void aNoisyRunScoresEveryGenomeAfreshAndStillRepeatsAndReplays()
    {
        Experiment experiment = smallExperiment("agent-3", 4);
        experiment.settings.trials = 2;
        VERIFY_CONTAINS(inputErrorOf([&] { experiment.validate("e"); }), "with no noise");
        experiment.settings.set("start_noise", "2");
        experiment.settings.sensorNoise = 0.1;
        Run whole = Run::begin(experiment);
        QCOMPARE(evolve(whole, 2).evaluations, 5 * 20 * 2);

        Run half = Run::begin(experiment);
        half.experiment.settings.budget = 2;
        evolve(half, 1);
        const Scratch scratch;
        const RunWriter writer(scratch.file("a.zoorun"), half, Overwrite::No);
        Run resumed = loadRun(scratch.file("a.zoorun"));
        resumed.experiment.settings.budget = 4;
        evolve(resumed, 1);
        QCOMPARE(digest(resumed), digest(whole));
        const Champion& champion = resumed.champion({}, "");
        QVERIFY(scoreTrial(experiment, champion.genome, {.start = experiment.standardStart()}).fitness ==
                champion.trialFitness);
    }

    void tiltAndClockSensorsReadWhatTheyNameAndTheBrainFits()
    {
        const Experiment experiment{parseBody(QString(loadBody("tilt-triped")->source.c_str())
                                                  .replace("[sensors]", "[sensors]\nclock = 0.8")
                                                  .toStdString(),
                                              "b"),
                                    Settings::coarse("walk")};
        QCOMPARE(experiment.geneCount(), 68 + 4 * 3);
        const auto trial = recordTrial(experiment, experiment.randomGenome(3), {.steps = kSteps});
        for (int frame = 0; frame <= kSteps; ++frame) {
            const double phase = 2 * std::numbers::pi * frame * trial->step() / 0.8;
            const Eigen::Array4d expected(trial->linkPose(frame, 0)(2, 0), trial->linkPose(frame, 0)(2, 1),
                                          std::sin(phase), std::cos(phase));
            VERIFY_NEAR(
                (trial->inputs().row(frame).tail<4>().cast<double>().transpose() - expected).abs().maxCoeff(),
                0, 1e-5);
        }
        QVERIFY(trial->inputs().col(8).abs().maxCoeff() > 0.2);
    }

    void aJointsOwnTorqueAndABodysOwnSettingsApply()
    {
        QString text = m_walker.experiment.body->source.c_str();
        text.replace("plane = \"limb\"", "plane = \"limb\", torque = 7")
            .replace("[sensors]", "[settings]\nstep = 0.01\n[sensors]");
        const std::shared_ptr<const Body> body = parseBody(text.toStdString(), "b");
        const Experiment experiment = ExperimentRequest{body, {{"preset", "coarse"}}}.resolve();
        QCOMPARE(experiment.settings.step, 0.01);
        VERIFY_CONTAINS(Run::begin(ExperimentRequest{body, {{"step", "0.02"}}}.resolve()).command().c_str(),
                        "--set step=0.02");

        const Genome& genome = m_walker.champion({}, "").genome;
        const auto trial = recordTrial(experiment, genome, {.steps = kSteps});
        VERIFY_NEAR(trial->torques().col(0).abs().maxCoeff(), 7, 1e-3);
        const Trial same{genome};
        VERIFY_NEAR(Evaluator(experiment, "batch", 1).evaluate({&same, 1}, kSteps).front().fitness,
                    trial->outcome()->fitness, 1e-3);
    }

    void aControllersFileAloneReproducesItsMotorCommands()
    {
        for (const char* example : {"example:agent-3", "example:block-pusher", "example:river-crosser"}) {
            const Run run = loadRun(example);
            const Genome& genome = run.champion({}, "").genome;
            std::ostringstream json;
            writeController(json, run.experiment, genome);
            const QJsonObject file = QJsonDocument::fromJson(json.str().c_str()).object();
            QMap<QString, double> values;
            QMap<QString, double> states;
            for (const QJsonValue layer : file["layers"].toArray())
                for (const QJsonValue neuron : layer["neurons"].toArray())
                    values[neuron["name"].toString()] =
                        std::tanh(states[neuron["name"].toString()] = neuron["state"].toDouble());

            const auto trial = recordTrial(run.experiment, genome,
                                           {.start = run.experiment.standardStart(), .steps = kSteps});
            for (int frame = 0; frame <= kSteps; ++frame) {
                int column = 0;
                for (const QJsonValue sensor : file["sensors"].toArray())
                    values[sensor["name"].toString()] = trial->inputs()(frame, column++);
                const std::vector<double> targets = think(file, values, states);
                QCOMPARE(std::ssize(targets), trial->targets().cols());
                for (int motor = 0; motor < std::ssize(targets); ++motor)
                    VERIFY_NEAR(targets[motor], trial->targets()(frame, motor),
                                1e-4); // The brain computes in floats.
            }
        }
    }
};

ZOO_TEST(OwnTaskTest)
#include "own_task_test.moc"
