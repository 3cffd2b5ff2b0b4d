#include "core/evolve/judge.h"
#include "core/trial/damage.h"
#include "tests/ui/driver.h"
#include "ui/dialogs/data_dialogs.h"
#include "ui/dialogs/plate_dialog.h"
#include "ui/panels/map_panel.h"

#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class MappingTest : public QObject {
    Q_OBJECT

    static bool showsMap(const Driver& user) { return !user.find<MapPanel>().visibleRegion().isEmpty(); }

    static void evolveSmallMap(const Driver& user, const std::string& descriptors, int generations)
    {
        user.lab().draft.setSettings(resolveSettings({{"search", "map-elites"},
                                                      {"descriptors", descriptors},
                                                      {"seconds", "3"},
                                                      {"population", "32"},
                                                      {"generations", std::to_string(generations)}}));
        user.clickButton("Evolve");
    }

    static void injure(const Driver& user, const char* damage)
    {
        user.bench().replaceCuts(parseDamage(damage, user.bench().subject()->experiment, "the test"));
    }

private slots:
    void theTabComesWithAMapFillsLiveAndGoesWithIt()
    {
        const Driver user;
        QVERIFY(!user.find<QDockWidget>("Map").isVisible());
        evolveSmallMap(user, "energy, height", 5000);
        QTRY_VERIFY_WITH_TIMEOUT(showsMap(user), kPatience);
        const QString first = user.find<QLabel>("map note").text();
        QTRY_VERIFY_WITH_TIMEOUT(user.find<QLabel>("map note").text() != first, kPatience);
        QVERIFY(!user.lab().evolver.isIdle());
        user.clickButton("Stop");
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().evolver.isIdle(), kPatience);

        user.find<QComboBox>("map view").setCurrentText("Speed and cost");
        QTest::qWait(100);
        const auto& front = user.find<FrontPlot>();
        const Elite fastest = *user.lab().openRun.run()->map->ranked().front();
        Driver::click(front, front.placeOf(fastest));
        WAIT_UNTIL(user.bench().subject()->caption.contains("in cell"));

        user.clickButton("Edit body"); // The layout that this puts back has the tab.
        user.lab().opener.open("example:agent-10");
        WAIT_UNTIL_EQUAL(user.lab().draft.body()->name, "agent-10");
        WAIT_UNTIL(!user.find<QDockWidget>("Map").isVisible() &&
                   user.find<QDockWidget>("Sensors").isVisible());
    }

    void pointingAtACellShowsItsFootprintsAndClickingPlaysIt()
    {
        for (const char* name : {"example:spider-map", "example:hexapod-map"}) {
            const Driver user(name);
            WAIT_UNTIL(showsMap(user));
            QCOMPARE(user.window().size(), QSize(1280, 720));
            const Run& run = *user.lab().openRun.run();
            const Elite& elite = *run.map->ranked()[40];
            const auto& plot = user.find<MapPlot>();
            QVERIFY(countPixels(user.seen(plot), QColor(0x21918c)) > 500);
            Driver::hover(plot, plot.placeOf(elite));
            const auto& card = user.find<GaitCard>();
            WAIT_UNTIL(card.isVisible());
            VERIFY_CONTAINS(user.find<QLabel>("gait name").text(), QString("in cell %1:").arg(elite.cell));
            QVERIFY(countPixels(user.seen(card), QColor(seriesColour(0))) > 50);

            Driver::click(plot, plot.placeOf(elite));
            WAIT_UNTIL(user.bench().subject()->genome == elite.genome);
            QVERIFY(user.settle());
            QCOMPARE(user.score(), eliteAsChampion(run, elite.cell, name).trialFitness);
            Driver::hover(user.view(), {5, 5});
            WAIT_UNTIL(!card.isVisible());
        }
    }

    void recoveryTriesGaitsOnScreenAndEndsWithAllThreeSideBySide()
    {
        const Driver user("example:spider-map");
        QVERIFY(!user.find<QAction>("Recover").isEnabled());
        injure(user, "jam:M1,jam:M2");
        const auto& plot = user.find<MapPlot>();
        const QImage before = user.seen(plot);
        user.clickButton("Recover");
        const MapTour& tour = user.find<MapPanel>().tour();
        QTRY_VERIFY_WITH_TIMEOUT(tour.recovery(), kPatience);
        const Recovery recovery = *tour.recovery();
        for (int attempt = 0; attempt < 2; ++attempt) {
            user.pauseAt(0);
            QCOMPARE(tour.attemptsSeen(), attempt);
            QCOMPARE(user.score(), recovery.attempts[attempt].fitness);
            user.lab().playback.seek(3);
        }
        QVERIFY(user.seen(plot) != before);

        user.clickButton("Skip to the end");
        QVERIFY(user.settle());
        const Cast& cast = user.bench().cast();
        QVERIFY(cast.size() == 3 && cast[0].name == "intact" && cast[2].name == "recovered");
        QVERIFY(cast[0].recording->scenario().interventions.empty() &&
                cast[1].recording->scenario().interventions.size() == 2);
        QCOMPARE(cast[2].recording->outcome()->fitness,
                 std::ranges::find(recovery.attempts, recovery.cell, &Recovery::Attempt::cell)->fitness);

        user.clickButton("Re-evolve");
        QTRY_VERIFY_WITH_TIMEOUT(user.lab().openRun.name().endsWith(".zoorun"), kPatience);
        const Settings settings = user.lab().openRun.run()->experiment.settings;
        QCOMPARE(settings.search, "cma-es");
        QCOMPARE(settings.damage, "jam:m1,jam:m2");
        user.lab().opener.open("agent-1");
        WAIT_UNTIL_EQUAL(user.lab().draft.body()->name, "agent-1");
        QCOMPARE(user.lab().draft.settings().damage, "none");
    }

    void theLessonsRecoveryWinsBackWhatItSays()
    {
        const QJsonObject found =
            runProgram({"recover", "example:spider-map", "--damage", "jam:M3,jam:M4", "--json"})
                .json()
                .toObject();
        QVERIFY(found["damaged"].toDouble() < 0.1 * found["intact"].toDouble() &&
                found["recovered"].toDouble() > found["intact"].toDouble() / 3);
    }

    void restoringEndsARecovery()
    {
        const Driver user("example:spider-map");
        injure(user, "limp:M3");
        user.clickButton("Recover");
        const MapTour& tour = user.find<MapPanel>().tour();
        QTRY_VERIFY_WITH_TIMEOUT(tour.recovery(), kPatience);
        user.press(Qt::Key_R);
        QVERIFY(!tour.recovery() && !user.find<QAction>("Recover").isEnabled());
    }

    void theMapAndItsGaitsAreExported()
    {
        const Driver user("example:spider-map");
        user.find<QAction>("Plot").trigger();
        auto& plots = user.find<PlotDialog>();
        plots.saveTo(user.scratch().path("map.svg"));
        QFile drawing(user.scratch().path("map.svg"));
        QVERIFY(drawing.open(QIODevice::ReadOnly));
        const QByteArray svg = drawing.readAll();
        QVERIFY(svg.count("<rect") >= 625 && svg.contains("front left foot") && !svg.contains("<image"));

        user.find<QAction>("Plate of gaits").trigger();
        auto& plate = user.find<PlateDialog>();
        QTRY_VERIFY_WITH_TIMEOUT(!plate.preview().isNull(), 2 * kPatience);
        QVERIFY(countPixels(plate.preview(), Qt::white) <
                plate.preview().width() * plate.preview().height() * 0.9);
    }
};

ZOO_TEST_IN(Application, MappingTest)
#include "mapping_test.moc"
