#include "core/body/body_edits.h"
#include "core/body/body_file.h"
#include "core/body/sculpting.h"
#include "core/dissect/body_checks.h"
#include "tests/support/fixtures.h"
#include "tests/support/testing.h"

using namespace zoo;
using namespace zoo::testing;

class EditingTest : public QObject {
    Q_OBJECT

    static std::shared_ptr<const Body> edited(const Body& body, int plan,
                                              const std::function<void(PartEdit&)>& change)
    {
        PartEdit edit(body, plan);
        change(edit);
        return parseBody(edit.text(), "edited");
    }

    static std::shared_ptr<const Recording> checked(const std::shared_ptr<const Body>& body,
                                                    BodyCheck::Kind kind)
    {
        const BodyCheck check({body}, kind);
        return recordTrial(check.experiment, check.genome(), check.scenario);
    }

private slots:
    void anEditChangesItsOwnLinesAndKeepsEveryComment()
    {
        const std::shared_ptr<const Body> spider = loadBody("agent-3");
        const std::shared_ptr<const Body> heavier =
            edited(*spider, 1, [](PartEdit& edit) { edit.setMass(2.5); });
        QCOMPARE(heavier->mass(), spider->mass() + 4 * 1.5);
        QCOMPARE(QString(heavier->source.c_str()).remove("mass = 2.5\n").toStdString(), spider->source);

        const std::shared_ptr<const Body> renamed =
            edited(*spider, 0, [](PartEdit& edit) { edit.rename("core \"1\""); });
        QVERIFY(renamed->parts[0].name == "core \"1\"" && renamed->parts.size() == spider->parts.size());
        VERIFY_CONTAINS(renamed->source.c_str(), "# Fitness is how far forward");
    }

    void removingAPartTakesItsLimbAndSensors()
    {
        const std::shared_ptr<const Body> stumps = edited(*loadBody("agent-3"), 2, &PartEdit::remove);
        QVERIFY(stumps->parts.size() == 5 && stumps->sensors.size() == 4 &&
                stumps->sensorCount(SensorKind::Touch) == 0);
        const std::shared_ptr<const Body> monoped = edited(*loadBody("agent-10"), 1, &PartEdit::remove);
        QCOMPARE(monoped->motors.size(), 2U);
    }

    void trackingSurvivesMirrorsAndNamesStayApart()
    {
        const auto tracked = edited(*loadBody("agent-3"), 3, &PartEdit::track);
        const auto halved = edited(*tracked, 1, [](PartEdit& edit) { edit.setMirrors(true, false); });
        QCOMPARE(halved->parts[halved->trackedPart].name, "front shin");
        const auto whole = edited(*halved, 1, [](PartEdit& edit) { edit.setMirrors(true, true); });
        QCOMPARE(whole->parts[whole->trackedPart].name, "front left shin");
        VERIFY_CONTAINS(
            inputErrorOf([&] { edited(*whole, 2, [](PartEdit& edit) { edit.rename("Thigh"); }); }),
            "another part");
    }

    void aNewPartIsNotHiddenInAnOldOne()
    {
        for (auto [body, grow] : {std::pair{loadBody("agent-3"), &PartEdit::addLimb},
                                  {parseBody(blankBodyText(), "blank"), &PartEdit::addLeg}}) {
            for (int added = 0; added < 3; ++added)
                body = edited(*body, 0, grow);
            for (const Part& a : body->parts)
                for (const Part& b : body->parts)
                    QVERIFY(&a == &b || (a.pose.translation() - b.pose.translation()).norm() > 0.15); // m
        }
    }

    void everyCopysTipGoesWhereItIsPut()
    {
        for (const char* name : {"agent-1", "agent-2", "agent-3", "agent-10", "octopod"}) {
            const std::shared_ptr<const Body> body = loadBody(name);
            const std::vector<PartPlan> plans = plansOf(*body);
            for (int part = 1; part < std::ssize(body->parts); ++part) {
                const PartPlan& plan = plans[body->parts[part].plan];
                const Placement before = placementOf(*body, plans, part);
                if (!plan.axes.empty())
                    QVERIFY((before.anchor - body->links[body->parts[part].link].anchor).norm() < 1e-9);
                if (plan.solid.shape == Shape::Sphere || plan.axes.size() == 2)
                    continue;
                const Eigen::Vector3d wanted = before.tip + Eigen::Vector3d(0.05, 0.02, 0.2);
                const auto moved = parseBody(Sculptor(*body, part).moveTip(wanted), name);
                const Placement after = placementOf(*moved, plansOf(*moved), part);
                QVERIFY2((after.tip - after.anchor).normalized().dot((wanted - before.anchor).normalized()) >
                             0.999,
                         name);
            }
        }
    }

    void legsStayOnTheSkinOfATrunkThatIsWidened()
    {
        std::shared_ptr<const Body> body = parseBody(blankBodyText(), "blank");
        for (int leg = 1, thigh = 0; leg <= 8; ++leg) {
            body = parseBody(Sculptor(*body, static_cast<int>(body->parts.size()) - 1).addNextLeg(thigh),
                             "legs");
            QVERIFY(body->sensorCount(SensorKind::Touch) == leg && findBodyFaults(*body).empty());
        }
        QCOMPARE(describeDrop(*checked(body, BodyCheck::Kind::Drop)), "It stands, on 8 parts.");
        const auto wide = parseBody(Sculptor(*body, 0).thicken(Eigen::Vector3d::UnitY(), 0.25), "wide");
        QCOMPARE(wide->parts[0].mass, 2 * body->parts[0].mass);
        for (const Link& link : wide->links)
            QVERIFY(link.parent != 0 || qFuzzyCompare(std::abs(link.anchor.y()), 0.5));
    }

    void aFileInAnotherLayoutIsLaidOutAndStaysTheSameBody()
    {
        for (int seed = 1; seed <= 5; ++seed) {
            const std::shared_ptr<const Body> body = parseBody(
                "\ufeff" + QString(randomBodyText(seed).c_str()).replace("\n", "\r\n").toStdString(),
                "random");
            const std::shared_ptr<const Body> same = parseBody(BodyText(body->source).text(), "laid out");
            QVERIFY(same->sensors.size() == body->sensors.size() &&
                    same->links.back().inertia == body->links.back().inertia);
        }
    }

    void anyEditOfAnyBodyGivesABodyOrAnInputError()
    {
        const std::vector<std::function<void(PartEdit&)>> changes = {
            &PartEdit::addLeg,
            &PartEdit::addLimb,
            &PartEdit::track,
            [](PartEdit& edit) { edit.rename("Größe"); },
            [](PartEdit& edit) { edit.setMirrors(false, true); },
            [](PartEdit& edit) { edit.setJoint({}); },
            [](PartEdit& edit) { edit.setSensor("tilt", true); },
            [](PartEdit& edit) { edit.setDirection(40, -20); },
            [](PartEdit& edit) { edit.setSolid({.shape = Shape::Box, .size = {0.3, 0.2, 0.1}}); }};
        std::mt19937 random(1);
        int made = 0;
        for (const std::string& name : namedBodies()) {
            std::shared_ptr<const Body> body = loadBody(name);
            for (int edit = 0; edit < 12; ++edit) {
                const int plan = body->parts[random() % body->parts.size()].plan;
                inputErrorOf([&] {
                    body = edited(*body, plan,
                                  plan > 0 && edit % 5 == 4 ? &PartEdit::remove
                                                            : changes[random() % changes.size()]);
                    ++made;
                });
            }
        }
        QVERIFY(made > 120);
    }

    void theDropTestTellsStandingFromFalling()
    {
        const std::shared_ptr<const Body> torso = parseBody(blankBodyText(), "blank");
        QCOMPARE(describeDrop(*checked(torso, BodyCheck::Kind::Drop)), "It stands, on 1 part.");
        const std::shared_ptr<const Body> oneLeg = edited(*torso, 0, &PartEdit::addLeg);
        QVERIFY(!describeDrop(*checked(oneLeg, BodyCheck::Kind::Drop)).starts_with("It stands"));
        const std::shared_ptr<const Body> fourLegs =
            edited(*oneLeg, 1, [](PartEdit& edit) { edit.setMirrors(true, true); });
        QCOMPARE(describeDrop(*checked(fourLegs, BodyCheck::Kind::Drop)), "It stands, on 4 parts.");
        for (const char* name : {"biped", "octopod", "tilt-triped"})
            VERIFY_CONTAINS(describeDrop(*checked(loadBody(name), BodyCheck::Kind::Drop)).c_str(),
                            QString("on %1 parts").arg(loadBody(name)->pointsOfContact));
    }

    void theSweepTakesEveryMotorNearBothItsStops()
    {
        const auto sweep = checked(loadBody("agent-3"), BodyCheck::Kind::Sweep);
        for (int axis = 0; axis < sweep->angles().cols(); ++axis)
            QVERIFY(sweep->angles().col(axis).maxCoeff() > 0.85 * sweep->body().axes[axis].high &&
                    sweep->angles().col(axis).minCoeff() < 0.85 * sweep->body().axes[axis].low);
    }
};

ZOO_TEST(EditingTest)
#include "editing_test.moc"
