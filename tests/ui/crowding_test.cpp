#include "core/evolve/evolution.h"
#include "core/store/run_reader.h"
#include "tests/ui/driver.h"
#include "ui/panels/timeline_panel.h"
#include "ui/picture/labels.h"
#include "ui/plots/fitness_plot.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class CrowdingTest : public QObject {
    Q_OBJECT

    static bool showsCrowd(const Driver& user)
    {
        return !user.view().shot().cast.empty() && user.view().shot().cast[0].role == Actor::Role::Crowd;
    }

private slots:
    void theCrowdTakesUpNewGenerationsAndWatchingItChangesNoResult()
    {
        const Driver user;
        Settings settings = user.lab().draft.settings();
        settings.population = 32;
        settings.steps = 60;
        settings.budget = 100'000;
        user.lab().draft.setSettings(settings);
        user.clickButton("Evolve");
        QTRY_VERIFY_WITH_TIMEOUT(showsCrowd(user), kPatience);
        const Cast first = castAt(user.view().shot().cast, 0);
        QCOMPARE(std::ssize(first), kCrowdSize);
        for (const Actor& member : first) {
            QCOMPARE(member.partPose(0).translation().x(), first[0].partPose(0).translation().x());
            QCOMPARE(!member.tint, &member == first.data());
        }
        const int generation = user.bench().act()->generation;
        QTRY_VERIFY_WITH_TIMEOUT(user.bench().act()->generation > generation && user.view().shot().flag,
                                 kPatience);

        user.press(Qt::Key_C);
        WAIT_UNTIL(user.bench().trial() && !showsCrowd(user));
        user.press(Qt::Key_C);
        WAIT_UNTIL(showsCrowd(user));
        user.clickButton("Stop");
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().evolver.isIdle() && user.bench().trial(), kPatience);

        const Run watched = loadRun(user.lab().openRun.name().toStdString());
        QVERIFY(user.bench().subject()->genome == watched.history.back().champion->genome);
        Run unwatched = Run::begin(watched.experiment);
        unwatched.experiment.settings.setLastGeneration(watched.history.back().index);
        evolve(unwatched, 2);
        QVERIFY(unwatched.population.genomes == watched.population.genomes);
    }

    void aStoryAndTheFitnessPlotShareOneCursor()
    {
        const Driver user;
        user.clickButton("Story");
        WAIT_UNTIL(showsCrowd(user));
        VERIFY_NEAR(user.lab().playback.duration(), 30, 2);
        QCOMPARE(user.lab().parade.shownGeneration(), 0);
        const FitnessPlot& plot = user.find<FitnessPlot>();
        Driver::click(plot, plot.at(199, 5));
        QVERIFY(user.lab().playback.time() > 25);
        WAIT_UNTIL(user.view().caption()[1].contains("generation 200"));
        user.pauseAt(1);
        QCOMPARE(user.lab().parade.shownGeneration(), 0);
        user.press(Qt::Key_Escape);
        WAIT_UNTIL(user.bench().trial());
    }

    void theSensorsTabIsInFrontAndTabsKeepTheirOrder()
    {
        const Driver user;
        QVERIFY(!user.find<QListWidget>("sensors").viewport()->visibleRegion().isEmpty());
        const QList<QTabBar*> bars = user.window().findChildren<QTabBar*>(Qt::FindDirectChildrenOnly);
        QVERIFY(!bars.isEmpty() && std::ranges::none_of(bars, &QTabBar::isMovable));
    }

    void racersStayInTheirLanesAndInSightAndTheLeaderStaysLarge()
    {
        const Driver user;
        user.press(Qt::Key_G, Qt::ShiftModifier);
        QTRY_COMPARE_WITH_TIMEOUT(std::ssize(user.bench().cast()), 10, kPatience);
        QVERIFY(user.settle());
        for (const double time : {3.0, 6.0, 10.0}) {
            const Cast cast = castAt(user.bench().cast(), time);
            for (const Actor& racer : cast)
                QVERIFY(std::abs(racer.recording->centreOfMass(racer.frame()).y() + racer.offset.y() -
                                 racer.lane->centre) < racer.lane->width / 4);
            const QRectF leader = steadyOutline(std::ranges::max(cast, {}, &Actor::score),
                                                followingCamera(cast, {}, 1.6), {800, 500});
            QVERIFY(QRectF(0, 0, 800, 500).contains(leader) && leader.width() > (time > 3 ? 120 : 60));
            const QRectF table = placeStandings(cast, {800, 500}, QFontMetricsF(user.view().font()));
            int inSight = 0;
            for (const Actor& racer : cast) {
                const QRectF outline = steadyOutline(racer, followingCamera(cast, {}, 1.6), {800, 500});
                QVERIFY(!table.intersects(outline));
                inSight += QRectF(0, 0, 800, 500).contains(outline.center()) ? 1 : 0;
            }
            QVERIFY(inSight >= 7);
        }
    }

    void theTimelineHasItsUsualHeightAgainAfterPresenting()
    {
        const Driver user;
        QVERIFY(user.settle());
        const QWidget& timeline = user.find<TimelinePanel>();
        const int usual = timeline.height();
        user.press(Qt::Key_F11);
        user.press(Qt::Key_2, Qt::AltModifier); // The timeline.
        user.press(Qt::Key_1);                  // A new trial, in the large type.
        QVERIFY(user.settle());
        WAIT_UNTIL(timeline.isVisible() && timeline.height() > usual);
        user.press(Qt::Key_F11);
        WAIT_UNTIL_EQUAL(timeline.height(), usual);
    }

    void beadsKeepOffTheBodyAndEachOtherInAViewThatIsMostOfTheWindow()
    {
        const Driver user;
        for (const double time : {0.0, 2.3, 7.1}) {
            user.pauseAt(time);
            const Shot& shot = user.view().shot();
            const Eigen::Vector2d area(user.view().width(), user.view().height());
            for (const BeadPlace& bead : user.view().beads()) {
                const Eigen::Vector3d beyond =
                    shot.camera.unproject({bead.centre.x(), bead.centre.y(), 1}, area);
                QVERIFY(!castRay(shot.cast[0], shot.camera.eye(), (beyond - shot.camera.eye()).normalized()));
                for (const BeadPlace& other : user.view().beads())
                    QVERIFY(&other == &bead || QLineF(bead.centre, other.centre).length() >
                                                   1.5 * user.view().fontMetrics().height());
            }
        }
        user.press(Qt::Key_F11);
        WAIT_UNTIL(user.view().height() > 0.7 * user.window().height() &&
                   user.view().width() > 0.6 * user.window().width());
    }

    void aClickOnALimbOffersItsInjuriesAndRestoreUndoesThem()
    {
        const Driver user;
        user.pauseAt(0);
        const double intact = user.score();
        const Shot& shot = user.view().shot();
        const Body& body = shot.cast[0].recording->body();
        const auto shin = static_cast<int>(std::ranges::find(body.parts, "front right shin", &Part::name) -
                                           body.parts.begin());
        const int link = body.parts[shin].link;
        const Eigen::Vector3d seen = shot.camera.project(shot.cast[0].partPose(shin).translation(),
                                                         {user.view().width(), user.view().height()});
        Driver::click(user.view(), {seen.x(), seen.y()});
        QMenu& menu = user.find<QMenu>("injuries");
        QCOMPARE(menu.actions().size(), 3);
        menu.findChild<QAction*>("Lose the front right shin")->trigger();
        menu.close();
        QVERIFY(user.settle());
        QVERIFY(user.bench().scenario().interventions == Interventions{{Lose{link}}});
        QVERIFY(user.view().shot().cast[0].isLost(shin) && user.bench().intactTrial() &&
                user.score() < intact / 2);
        QCOMPARE(user.score(),
                 runProgram({"replay", "example:agent-3", "--damage", "lose:front right shin", "--json"})
                     .json()["fitness"]
                     .toDouble());
        QVERIFY(countPixels(user.seen(user.view()), QColor(kCutColour)) > 500);
        QTRY_VERIFY_WITH_TIMEOUT(user.bench().effect() && user.bench().effect()->matters, kPatience);

        user.clickButton("Restore all");
        QVERIFY(user.settle());
        QCOMPARE(user.score(), intact);
    }
};

ZOO_TEST_IN(Application, CrowdingTest)
#include "crowding_test.moc"
