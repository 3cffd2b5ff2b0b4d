// Bodies that evolve: their mutations, their budgets, their brains' inheritance, and their runs.

#include "core/body/body_file.h"
#include "core/body/clearance.h"
#include "core/dissect/body_checks.h"
#include "core/evolve/judge.h"
#include "core/store/body_export.h"
#include "core/store/documents.h"
#include "core/store/run_reader.h"
#include "core/store/run_writer.h"
#include "core/tasks/walk/body_breeder.h"
#include "core/tasks/walk/brain_inheritance.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

#include <fmt/ranges.h>

using namespace zoo;
using namespace zoo::testing;

class EvolvingBodiesTest : public QObject {
    Q_OBJECT

    static Experiment evolving(const std::shared_ptr<const Body>& body, const char* how,
                               std::vector<Assignment> more = {})
    {
        more.insert(more.begin(), {{"evolve_body", how},
                                   {"population", "48"},
                                   {"generations", "6"},
                                   {"heat_rounds", "2"},
                                   {"rough_generations", "4"},
                                   {"seconds", "1"}});
        Experiment experiment = ExperimentRequest{body, more}.resolve();
        experiment.validate("test");
        return experiment;
    }

    static std::shared_ptr<const Body> spiderWith(const char* part, const char* line)
    {
        const QString name = QString("name = \"%1\"\n").arg(part);
        return parseBody(
            QString(loadBody("agent-3")->source.c_str()).replace(name, name + line + "\n").toStdString(),
            "b.toml");
    }

    static QString digestWithBodies(const Run& run)
    {
        std::string text;
        Creatures all = run.creatures;
        all.push_back(run.history.back().champion->creature);
        for (const std::shared_ptr<const Creature>& creature : all)
            for (const std::shared_ptr<const Creature>& each : lineageOf(creature))
                text += fmt::format("{} {} {} {} {}\n{}", each->id, each->generation, each->change,
                                    each->fitness, fmt::join(each->genome, " "), each->body->source);
        return digest(run) + text.c_str();
    }

private slots:
    void aBlueprintGivesItsBodyAgain()
    {
        for (const std::string& name : namedBodies()) {
            const std::shared_ptr<const Body> body = loadBody(name);
            const std::shared_ptr<const Body> again = parseBody(Blueprint(*body).text(), name);
            QCOMPARE(again->parts.size(), body->parts.size());
            for (size_t part = 0; part < body->parts.size(); ++part)
                QVERIFY2(again->parts[part].pose.isApprox(body->parts[part].pose, 2e-3), name.c_str());
            for (size_t axis = 0; axis < body->axes.size(); ++axis)
                QVERIFY(again->axes[axis].direction.isApprox(body->axes[axis].direction, 0.01));
            VERIFY_NEAR(again->mass(), body->mass(), 1e-6);
            QCOMPARE(std::ssize(again->sensors),
                     std::ssize(body->sensors) - body->sensorCount(SensorKind::Field));
        }
    }

    void randomMutationsLoadSaveAndSimulateWithinTheBudget()
    {
        std::vector<std::shared_ptr<const Body>> firsts;
        for (const std::string& name : namedBodies())
            if (name != "quadruped")
                firsts.push_back(loadBody(name));
        for (int seed = 1; seed <= 6; ++seed)
            firsts.push_back(parseBody(randomBodyText(seed), "random"));
        std::set<std::string> verbs;
        int changed = 0;
        for (int seed = 0; const std::shared_ptr<const Body>& first : firsts) {
            Experiment experiment = evolving(first, "shape", {{"seconds", "0.2"}});
            const BodyBudget budget(experiment);
            const BodyBreeder breeder(experiment);
            Random random(++seed);
            std::shared_ptr<const Body> body = breeder.found(random, "test").body;
            for (int mutation = 0; mutation < 12; ++mutation) {
                const BodyBreeder::Offspring child = breeder.mutate(breeder.nudge(body, random), random);
                verbs.insert(child.change.substr(0, child.change.find(' ')));
                changed += child.body->source != body->source ? 1 : 0;
                experiment.body = body = parseBody(child.body->source, "saved");
                QVERIFY(body->mass() <= budget.mass() * 1.00001 && body->mass() > 0.98 * budget.mass());
                QVERIFY(torqueOf(*body, experiment.settings) <= budget.torque() * 1.00001);
                QVERIFY(sizeOf(*body) <= budget.size() * 1.00001);
                QVERIFY(Clearance(*body).widestGap <= Clearance(*first).widestGap + 0.002 * budget.size());
                QVERIFY(findBodyFaults(*body).size() <= findBodyFaults(*first).size());
                const Genome genome = experiment.randomGenome(seed);
                const Trial trial{genome};
                for (const char* engine : {"batch", "ode"})
                    QVERIFY2(!Evaluator(experiment, engine, 1).evaluate({&trial, 1}, 10)[0].diverged,
                             body->source.c_str());
            }
        }
        QVERIFY(changed > 11 * std::ssize(firsts));
        QCOMPARE(verbs, (std::set<std::string>{"changed", "grew", "lost", "mirrored", "reshaped"}));
    }

    void sizeKeepsTheLayoutAndWhatTheFileAllows()
    {
        const std::shared_ptr<const Body> first =
            spiderWith("shin", "vary = { length = 1.2, thickness = 1, range = 1 }");
        const BodyBreeder breeder(evolving(first, "size"));
        Random random(1);
        std::shared_ptr<const Body> body = first;
        std::set<double> lengths;
        for (int mutation = 0; mutation < 100; ++mutation) {
            body = breeder.mutate(body, random).body;
            QVERIFY(std::ranges::equal(body->parts, first->parts, {}, &Part::name, &Part::name));
            const Solid& shin = body->parts[3].solid;
            QVERIFY(shin.radius == 0.1 && shin.length > 0.5 / 1.2001 && shin.length < 0.5 * 1.2001);
            QVERIFY(body->parts[1].solid.length >= 0.25 && body->parts[1].solid.length <= 1);
            QCOMPARE(body->axes[1].high, first->axes[1].high);
            lengths.insert(shin.length);
        }
        QVERIFY(lengths.size() > 10);
    }

    void partsThatAreLooseOrInEachOthersWayAreSeen()
    {
        const Clearance usual(*loadBody("agent-3"));
        QCOMPARE(usual.widestGap, 0);
        VERIFY_NEAR(Clearance(*spiderWith("foot", "gap = 0.3")).widestGap, 0.1, 1e-6);
        QVERIFY(Clearance(*spiderWith("foot", "offset = [-0.4, 0, 0]")).clashes.size() >
                usual.clashes.size());
    }

    void aBrainIsInheritedWherePartsMatch()
    {
        const Experiment parent = evolving(loadBody("agent-3"), "shape");
        const Genome genome = parent.randomGenome(1);
        QVERIFY(std::ranges::equal(inheritWeights(parent, genome, parent), genome));

        Blueprint shinless(*parent.body);
        shinless.remove(3, *parent.body);
        const Experiment child{parseBody(shinless.text(), "child"), parent.settings};
        const std::vector<std::optional<float>> kept = inheritWeights(parent, genome, child);
        QCOMPARE(std::ranges::count(kept, std::optional<float>()), 0);
        QCOMPARE(kept.back(), genome[genome.size() - 5]); // The last hip's, before the last knee's four.
        // Back again, four touch sensors feed three neurons anew, and four knees have four weights each.
        QCOMPARE(
            std::ranges::count(inheritWeights(child, child.randomGenome(1), parent), std::optional<float>()),
            4 * 3 + 4 * 4);
    }

    void aRunIsTheSameOnAnyThreadsAndAfterAStop()
    {
        Run whole = Run::begin(evolving(loadBody("blob"), "shape"));
        evolve(whole, 1);

        const Scratch scratch;
        const std::string file = scratch.file("blob.zoorun");
        Run part = Run::begin(whole.experiment);
        RunWriter writer(file, part, Overwrite::No);
        for (const int last : {1, 4, 6}) {
            std::stop_source stop;
            const auto report = [&](const Generation& generation, double /*secondsLeft*/) {
                if (generation.index == last)
                    stop.request_stop();
            };
            writer.evolve(part, 3, report, stop.get_token());
            part = loadRun(file);
            QCOMPARE(std::ssize(part.history), last + 1);
        }
        QCOMPARE(digestWithBodies(part), digestWithBodies(whole));

        const Champion& champion = part.champion({}, file);
        const Experiment own = part.experimentOf(champion);
        QVERIFY(!own.body->motors.empty() && lineageOf(champion.creature).front()->body->name == "blob");
        QCOMPARE(scoreTrial(own, champion.genome, {.start = own.standardStart()}).fitness,
                 champion.trialFitness);
        for (const std::shared_ptr<const Creature>& ancestor : lineageOf(champion.creature))
            QVERIFY(creatureAsChampion(part, ancestor).fitness > kDivergedScore);
        QCOMPARE(creatureAsChampion(part, champion.creature).fitness, champion.fitness);
    }

    void aChampionsBodyIsSavedWithItsRunsSettings()
    {
        const std::string table =
            loadBody("agent-3")->source + "\n[settings]\nfriction = 0.5\nmotor_gain = 3\n";
        const Experiment experiment =
            ExperimentRequest{parseBody(table, "b.toml"), {{"friction", "2"}, {"step", "0.01"}}}.resolve();
        const std::shared_ptr<const Body> saved = bodyWithSettings(experiment);
        QVERIFY(ExperimentRequest{saved}.resolve().settings == experiment.settings);
        VERIFY_CONTAINS(saved->source.c_str(), "# One leg");
    }

    void whatCannotEvolveIsRefused()
    {
        const auto errorOf = [](const char* body, const char* how, const std::vector<Assignment>& more) {
            return inputErrorOf([&] { evolving(loadBody(body), how, more); });
        };
        VERIFY_CONTAINS(errorOf("blob", "size", {}), "evolve_body=shape");
        VERIFY_CONTAINS(errorOf("agent-3", "size", {{"search", "evolution"}}), "cma-es");
        VERIFY_CONTAINS(errorOf("agent-3", "size", {{"size_budget", "0.1"}}), "size_budget");
        VERIFY_CONTAINS(errorOf("quadruped", "size", {}), "does not apply");
    }
};

ZOO_TEST(EvolvingBodiesTest)
#include "evolving_bodies_test.moc"
