// Jammed joints, limp motors, silenced neurons and lost limbs, in both engines and in words.

#include "core/analysis/statistics.h"
#include "core/body/body_file.h"
#include "core/body/limbs.h"
#include "core/dissect/ablation.h"
#include "core/evolve/evolution.h"
#include "core/physics/engines.h"
#include "tests/core/lockstep.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <set>
#include <utility>

using namespace zoo;
using namespace zoo::testing;

class InjuriesTest : public QObject {
    Q_OBJECT

    static Experiment walker(const std::string& body = "agent-3") { return {loadBody(body), Settings()}; }

    /// With no noise, and no end to a trial but its length.
    static Experiment steadyWalker(std::shared_ptr<const Body> body)
    {
        Experiment experiment{std::move(body), Settings()};
        experiment.settings.set("sensor_noise", "0");
        experiment.settings.set("falls", "allow");
        return experiment;
    }

    static void addEngines()
    {
        QTest::addColumn<QString>("engine");
        QTest::newRow("ode") << "ode";
        QTest::newRow("batch") << "batch";
    }

    /// Runs the spider's gait in the present test's engine, and shows each step to `watch`.
    template <class Watch>
    static void watchSpider(const char* damage, int steps, Watch watch)
    {
        QFETCH(QString, engine);
        const Experiment experiment = steadyWalker(loadBody("agent-3"));
        WorldSettings world = experiment.world();
        world.readsTorques = true;
        const std::unique_ptr<Physics> physics = makePhysics(engine.toStdString(), experiment.body, world);
        const Genome genome = spiderGait();
        const Interventions injuries = parseDamage(damage, experiment, "test");
        const Trial trial{genome, {}, injuries};
        TrialRunner runner(experiment, *physics);
        runner.run({&trial, 1}, steps, [&](int step) {
            watch(step, physics->readings(), runner);
            return true;
        });
    }

    static double rangeOf(std::span<const double> values)
    {
        return std::ranges::max(values) - std::ranges::min(values);
    }

private slots:
    void aJammedJointStaysPut_data() { addEngines(); }
    void aJammedJointStaysPut()
    {
        std::vector<double> angles;
        watchSpider("jam:M1@2", 250, [&](int /*step*/, const Readings& readings, const TrialRunner&) {
            angles.push_back(readings.angles(0, 0));
        });
        QVERIFY(rangeOf(std::span(angles).first(100)) > 0.1);
        QVERIFY(rangeOf(std::span(angles).subspan(100)) < 1e-3); // rad. Its row is a little soft.
    }

    void aLimpMotorGivesNoTorque_data() { addEngines(); }
    void aLimpMotorGivesNoTorque()
    {
        std::vector<double> torques, angles;
        watchSpider("limp:M2@2", 250, [&](int /*step*/, const Readings& readings, const TrialRunner&) {
            torques.push_back(readings.torques(1, 0));
            angles.push_back(readings.angles(1, 0));
        });
        QVERIFY(rangeOf(std::span(torques).first(101)) > 10);
        QVERIFY(std::all_of(torques.begin() + 101, torques.end(), [](double torque) { return torque == 0; }));
        QVERIFY(rangeOf(std::span(angles).subspan(101)) > 0.05);
    }

    void aBodyWithEveryMotorLimpMovesAsOneWithNoTorque_data() { addEngines(); }
    void aBodyWithEveryMotorLimpMovesAsOneWithNoTorque()
    {
        QFETCH(QString, engine);
        Experiment experiment = steadyWalker(loadBody("agent-3"));
        const Genome genome = spiderGait();
        Interventions limp;
        for (const int axis : experiment.body->motors)
            limp.push_back({Slacken{axis}});
        const auto score = [&](std::span<const Intervention> injuries) {
            const Trial trial{genome, {.velocity = {1, 0, 0}}, injuries};
            return Evaluator(experiment, engine.toStdString(), 1).score({&trial, 1}, 50).front();
        };
        const double injured = score(limp);
        QVERIFY(std::abs(injured - score({})) > 0.01);
        experiment.settings.motorTorque = 0;
        QCOMPARE(injured, score({}));
    }

    void aSilencedNeuronIsZero_data() { addEngines(); }
    void aSilencedNeuronIsZero()
    {
        watchSpider("lesion:H2@1", 100, [&](int step, const Readings&, const TrialRunner& runner) {
            QCOMPARE(runner.neurons(0)[1] == 0, step >= 50);
            QVERIFY(runner.neurons(0)[0] != 0);
        });
    }

    void aLostLimbTouchesAndFeelsNothing_data() { addEngines(); }
    void aLostLimbTouchesAndFeelsNothing()
    {
        const std::shared_ptr<const Body> body = loadBody("agent-3");
        const std::vector<bool> lost = lostLinks(*body, {{Lose{1}}}, 0);
        std::array<int, 2> touches{}, feelings{}; // Before, and after.
        const std::string damage = "lose:" + body->parts[firstPartOf(*body, 1)].name + "@2";
        watchSpider(damage.c_str(), 250, [&](int step, const Readings& readings, const TrialRunner& runner) {
            for (int part = 0; part < std::ssize(body->parts); ++part)
                touches[step >= 100] += lost[body->parts[part].link] && readings.touching(part, 0) > 0;
            for (int sensor = 0; sensor < std::ssize(body->sensors); ++sensor)
                feelings[step >= 100] +=
                    lost[body->parts[body->sensors[sensor].part].link] && runner.inputs()(sensor, 0) != 0;
        });
        QVERIFY(touches[0] > 10 && feelings[0] > 190);
        QCOMPARE(touches[1] + feelings[1], 0);
    }

    /// Mass and all: it tumbles, and then lands, just as a body that never had the limb.
    void aBodyThatLosesALimbMovesAsOneWithout_data() { addEngines(); }
    void aBodyThatLosesALimbMovesAsOneWithout()
    {
        QFETCH(QString, engine);
        const std::string trunk = R"(format = 1
            name = "flail"
            part = [{ name = "trunk", shape = "sphere", radius = 0.4, mass = 2 },
                    { name = "arm", parent = "trunk", shape = "capsule", radius = 0.1, length = 0.4, mass = 1, direction = "left", joint = { axis = [1, 0, 1] } },)";
        const std::string limb = R"(
                    { name = "leg", parent = "trunk", shape = "capsule", radius = 0.1, length = 0.4, mass = 5, direction = "back", joint = { axis = "left" } },
                    { name = "foot", parent = "leg", shape = "sphere", radius = 0.3, mass = 5, direction = "back", joint = { axis = "up" } },)";
        const auto trunkAfter = [&](const std::string& text, bool injured) {
            const Experiment experiment = steadyWalker(parseBody(text + "]", "flail"));
            const auto physics = makePhysics(engine.toStdString(), experiment.body, experiment.world());
            physics->reset(std::vector(physics->lanes(), Start{.height = 0.2, .velocity = {0.5, 0, 0}}));
            if (injured)
                physics->injure(0, Lose{2});
            for (int step = 0; step < 40; ++step)
                physics->step(
                    LaneArray::Constant(std::ssize(experiment.body->motors), physics->lanes(), 0.5));
            return physics->linkState(0, 0).position;
        };
        const Eigen::Vector3d without = trunkAfter(trunk, false);
        QVERIFY((trunkAfter(trunk + limb, false) - without).norm() > 0.02);
        QVERIFY((trunkAfter(trunk + limb, true) - without).norm() < 1e-4);
    }

    void theEnginesAgree_data()
    {
        QTest::addColumn<QString>("source");
        QTest::addColumn<int>("kind");
        const std::vector<std::pair<const char*, std::string>> bodies = {
            {"spider", loadBody("agent-3")->source},
            {"PD motors and a block", loadBody("quadruped")->source},
            {"random", randomBodyText(3, 10)}};
        for (const auto& [name, source] : bodies)
            for (const auto& [word, kind] :
                 {std::pair("jam", Intervention::What(Jam())), {"limp", Slacken()}, {"lose", Lose()}})
                QTest::addRow("%s, %s", name, word)
                    << QString::fromStdString(source) << static_cast<int>(kind.index());
    }

    void theEnginesAgree()
    {
        QFETCH(QString, source);
        QFETCH(int, kind);
        const std::shared_ptr<const Body> body = parseBody(source.toStdString(), "body");
        const Experiment experiment =
            taskFor(*body) == "walk" ? steadyWalker(body) : Experiment{body, Settings(taskFor(*body))};
        Interventions possible = possibleInjuries(experiment);
        std::erase_if(possible,
                      [&](const Intervention& each) { return std::cmp_not_equal(each.what.index(), kind); });
        std::vector<double> errors;
        for (int seed = 0; seed < 4; ++seed) {
            const Interventions injuries = {{possible[seed % possible.size()].what, 0},
                                            {possible.back().what, 20}};
            const Genome genome = seededGenome(experiment, seed);
            for (const ComparedStep& step :
                 runInLockstep(experiment, {genome, experiment.freshStart(seed + 1), injuries}, 80, {}))
                errors.push_back(step.error);
        }
        qInfo("median %.1e, 99th percentile %.1e", quantile(errors, 0.5), quantile(errors, 0.99));
        QVERIFY(errors.size() >= 100);
        QVERIFY(quantile(errors, 0.99) < 1e-3); // m/s and rad/s, as for an intact body.
    }

    void anInjuryStaysInItsOwnLaneAndTrial()
    {
        for (const char* name : {"agent-3", "quadruped"}) {
            const std::shared_ptr<const Body> body = loadBody(name);
            Experiment experiment{body, Settings(taskFor(*body))};
            const Genome genome = seededGenome(experiment, 1);
            Interventions injuries = possibleInjuries(experiment);
            std::vector<Trial> trials;
            for (Intervention& injury : injuries) {
                injury.fromStep = static_cast<int>(trials.size() % 7);
                trials.push_back({genome, experiment.freshStart(1), {&injury, 1}});
                trials.push_back({genome, experiment.freshStart(1)});
            }
            const std::vector<Outcome> together = Evaluator(experiment, "batch", 1).evaluate(trials, 40);
            std::set<double> different;
            for (size_t index = 0; index < trials.size(); ++index) {
                const Outcome alone =
                    Evaluator(experiment, "batch", 1).evaluate({&trials[index], 1}, 40).front();
                QVERIFY(together[index].trainingFitness == alone.trainingFitness);
                different.insert(alone.trainingFitness);
            }
            QVERIFY(different.size() > injuries.size() / 2);
        }
    }

    void aCreatureMayWalkOnAStump()
    {
        const Experiment experiment = walker();
        const Leg leg = legsOf(*experiment.body).front();
        const int knee = experiment.body->parts[firstPartOf(*experiment.body, leg.foot)].parent;
        const Shove down{leg.link, Eigen::Vector3d::Zero(), {0, 0, -20}};
        const auto trial = recordTrial(experiment, Genome(experiment.geneCount()),
                                       {.interventions = {{Lose{leg.foot}}, {down}}, .steps = 100});
        QCOMPARE(std::ranges::count(trial->groundedParts(), knee), 1);
        QVERIFY(trial->outcome()->mishap.empty());
    }

    void legsAreFound()
    {
        for (const auto& [name, joints] : {std::pair("agent-3", 2), {"agent-6", 1}, {"quadruped", 3}}) {
            const std::shared_ptr<const Body> body = loadBody(name);
            QCOMPARE(std::ssize(legsOf(*body)), body->legs);
            for (const Leg& leg : legsOf(*body))
                QCOMPARE(std::ssize(leg.axes), joints);
        }
    }

    void injuriesAreReadAsTheyAreWritten()
    {
        const Experiment experiment = walker();
        const Interventions typed = parseDamage(
            " JAM: m1 ,limp:M2@3,lesion:h2,lose:Front-Left_foot@0.5,limp:M2@4", experiment, "test");
        QCOMPARE(describeDamage(typed, experiment), "jam:M1,limp:M2@3,lesion:H2,lose:front left shin@0.5");
        QCOMPARE(describeInterventions(typed, experiment),
                 "M1 jammed, M2 limp from 3 s, H2 silenced, front left shin lost from 0.5 s");
        QVERIFY(parseDamage("none", experiment, "test").empty());
        for (const std::string& name : shippedBodyNames()) {
            const Experiment each{loadBody(name), Settings(taskFor(*loadBody(name)))};
            const Interventions all = possibleInjuries(each);
            QVERIFY(parseDamage(describeDamage(all, each), each, "test") == all);
        }
    }

    void wrongInjuriesAreRefused()
    {
        const auto refusal = [](const char* text) {
            return inputErrorOf([&] { parseDamage(text, walker(), "--damage"); });
        };
        VERIFY_CONTAINS(refusal("jam:M10"), "M1, M2, M3, M4, M5, M6, M7, M8");
        VERIFY_CONTAINS(refusal("lesion:H4"), "H1, H2, H3");
        VERIFY_CONTAINS(refusal("lose:tail"), "front left thigh");
        VERIFY_CONTAINS(refusal("lose:hub"), "the root");
        VERIFY_CONTAINS(refusal("break:M1"), "is not an injury");
        VERIFY_CONTAINS(refusal("M1"), "is not an injury");
        VERIFY_CONTAINS(refusal(""), "is not an injury");
        VERIFY_CONTAINS(refusal("jam:M1@soon"), "no valid time");
        VERIFY_CONTAINS(refusal("jam:random"), "damage=jam:random");
        VERIFY_CONTAINS(inputErrorOf([] { Settings().set("damage", "break:M1"); }), "is not an injury");
        for (const auto& [text, message] :
             {std::pair("limp:M9", "M8"), {"jam:M1@10", "after the trial's end"}}) {
            Experiment experiment = walker();
            experiment.settings.set("damage", text);
            VERIFY_CONTAINS(inputErrorOf([&] { experiment.validate("test"); }), message);
        }
    }

    void theSettingGivesEachTrialTheInjuriesThatItReports()
    {
        const Experiment intact = walker();
        Experiment damaged = intact;
        damaged.settings.set("damage", "none | jam:random,lesion:H1@0.2 | lose:random");
        const Genome genome = spiderGait();
        std::set<std::string> drawn;
        for (int seed = 1; seed <= 24; ++seed) {
            const Scenario scenario{.start = damaged.freshStart(seed), .steps = 20};
            const Interventions injuries = scenario.allInterventions(damaged);
            drawn.insert(describeDamage(injuries, damaged));
            QVERIFY(scoreTrial(damaged, genome, scenario).fitness ==
                    scoreTrial(intact, genome, {injuries, scenario.start, 20}).fitness);
        }
        QVERIFY(drawn.size() > 8 && drawn.contains("none"));
    }

    void randomInjuriesEvolveAlikeOnAnyThreads()
    {
        Run alone{.experiment = smallExperiment()};
        alone.experiment.settings.set("damage", "random");
        Run shared = alone;
        Run intact{.experiment = smallExperiment()};
        evolve(alone, 1);
        evolve(shared, 2);
        evolve(intact, 1);
        QCOMPARE(digest(alone), digest(shared));
        QVERIFY(alone.population.genomes != intact.population.genomes);
    }

    void aLostLegMatters()
    {
        const Experiment experiment = walker();
        const Scenario scenario{
            {{Lose{legsOf(*experiment.body).front().link}}}, experiment.standardStart(), 250};
        const Effect effect = measureEffect(experiment, spiderGait(), scenario, 1);
        QVERIFY(effect.matters);
        QVERIFY(effect.changed.high < effect.intact.low);
    }
};

ZOO_TEST(InjuriesTest)
#include "injuries_test.moc"
