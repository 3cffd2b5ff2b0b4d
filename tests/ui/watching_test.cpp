#include "core/body/body_file.h"
#include "core/store/run_reader.h"
#include "tests/ui/driver.h"
#include "ui/plots/fitness_plot.h"
#include "ui/plots/footprint_plot.h"

#include <QSignalSpy>
#include <QSlider>
#include <QToolButton>
#include <QtWidgets>

using namespace zoo;
using namespace zoo::testing;

class WatchingTest : public QObject {
    Q_OBJECT

    static QPointF onScreen(const SceneView& view, int part)
    {
        const Eigen::Vector3d seen = view.shot().camera.project(
            view.shot().cast[0].partPose(part).translation(), {view.width(), view.height()});
        return {seen.x(), seen.y()};
    }

private slots:
    void itOpensOnAnEvolvedCreatureThatIsWalking()
    {
        const Driver user;
        QCOMPARE(user.window().size(), QSize(1280, 720));
        QVERIFY(
            matchesShipped(user.score(),
                           loadRun(user.lab().openRun.name().toStdString()).champion({}, "").trialFitness) &&
            user.score() > 3);
        const QImage first = user.seen(user.view());
        QVERIFY(countPixels(first, colourOfBody("agent-3")) > 1500);
        WAIT_UNTIL(user.view().shot().cast[0].time > 0.5);
        WAIT_UNTIL(user.seen(user.view()) != first);
    }

    void pickingABodyPlaysItsChampionAndTheButtonARandomBrain()
    {
        const Driver user;
        auto& gallery = user.find<QListWidget>("gallery");
        WAIT_UNTIL(countPixels(gallery.item(9)->icon().pixmap(74, 46).toImage(), colourOfBody("agent-10")) >
                   20);
        Driver::click(*gallery.viewport(), gallery.visualItemRect(gallery.item(5)).center());
        WAIT_UNTIL_EQUAL(user.lab().openRun.name(), "example:agent-6");
        QVERIFY(user.settle());
        const double evolved = user.score();
        QVERIFY(matchesShipped(evolved, loadRun("example:agent-6").champion({}, "").trialFitness));

        user.clickButton("Try a random brain");
        QVERIFY(user.settle());
        VERIFY_CONTAINS(user.view().caption().join(' '), "Hexapod random brain");
        QVERIFY(user.score() < evolved / 2);
    }

    void aFootLightsUpWhileItsFootprintIsDrawn()
    {
        const Driver user;
        user.press(Qt::Key_S); // No beads, which have the same colours.
        user.press(Qt::Key_F6);
        const auto trial = user.bench().trial();
        const int sensor = 1; // A foot on the camera's side.
        const int foot = trial->body().sensors[sensor].part;
        auto& footprints = user.find<FootprintPlot>();
        for (const bool down : {true, false}) {
            const auto steady = [&](int frame) { return trial->touching(frame, foot) == down; };
            int frame = 10;
            while (!steady(frame - 2) || !steady(frame - 1) || !steady(frame) || !steady(frame + 1) ||
                   !steady(frame + 2))
                ++frame;
            const QPointF spot(footprints.xAxis->coordToPixel(frame * trial->step()),
                               footprints.yAxis->coordToPixel(-sensor));
            user.pauseAt(9);
            QCOMPARE(user.seen(footprints).pixelColor(spot.toPoint()) == QColor(seriesColour(sensor)), down);
            user.pauseAt(frame * trial->step());
            QCOMPARE(
                user.seen(user.view()).pixelColor(onScreen(user.view(), foot).toPoint()).hsvSaturation() >
                    130,
                down);
        }
    }

    void oneCursorServesTheFootprintsTheKeysAndTheView()
    {
        const Driver user;
        Playback& playback = user.lab().playback;
        user.clickButton("Play or pause");
        QVERIFY(!playback.isPlaying());
        auto& footprints = user.find<FootprintPlot>();
        WAIT_UNTIL(!user.find<QLabel>("gait").text().contains("…")); // The measures move the axes a little.
        footprints.replot();
        Driver::drag(footprints, {footprints.xAxis->coordToPixel(2), 30},
                     {footprints.xAxis->coordToPixel(6), 30});
        VERIFY_NEAR(playback.time(), 6, 0.03);
        user.pauseAt(6);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Right);
        user.press(Qt::Key_Left);
        QVERIFY(user.settle());
        VERIFY_NEAR(user.view().shot().cast[0].time, 6.02, 1e-9);
        VERIFY_CONTAINS(user.find<QLabel>("clock").text(), "6.02 s");
        WAIT_UNTIL(user.find<QLabel>("gait").text().contains("m/s"));

        const QSignalSpy pictures(&user.view(), &SceneView::pictureShown);
        QTest::qWait(300);
        QCOMPARE(pictures.count(), 0); // Paused, it draws nothing.
        user.press(Qt::Key_BracketLeft);
        QCOMPARE(user.find<QComboBox>("speed").currentText(), "0.5×");
        user.press(Qt::Key_Space);
        QVERIFY(playback.isPlaying());

        for (QToolButton* button : user.window().findChildren<QToolButton*>())
            if (button->text() == "Race ")
                button->setFocus(Qt::TabFocusReason); // As Qt does when the widget with the focus is hidden.
        user.press(Qt::Key_Space);
        QVERIFY(!playback.isPlaying());
        const auto& slider = user.find<QSlider>("time");
        Driver::click(slider, {0.25 * slider.width(), 0.5 * slider.height()});
        VERIFY_NEAR(playback.time(), 0.25 * playback.duration(), 0.3);
    }

    void theCameraOrbitsZoomsAndFollows()
    {
        const Driver user;
        user.pauseAt(9.5);
        SceneView& view = user.view();
        QVERIFY(QLineF(onScreen(view, 0), view.rect().center()).length() < view.height() / 4.0);
        const Camera before = view.shot().camera;
        Driver::drag(view, {30, 300}, {130, 340});
        user.press(Qt::Key_Plus);
        QVERIFY(user.settle());
        QVERIFY(view.shot().camera.viewpoint.azimuth < before.viewpoint.azimuth - 0.3);
        QVERIFY(view.shot().camera.distance < before.distance);
    }

    void clickingAGenerationReplaysItsChampion()
    {
        const Driver user;
        auto& plot = user.find<FitnessPlot>();
        QVERIFY(countPixels(user.seen(plot), plot.palette().text().color()) > 200);
        Driver::click(plot, {plot.xAxis->coordToPixel(10), 40});
        QVERIFY(user.settle());
        QCOMPARE(user.lab().openRun.shownGeneration().value_or(-1), 10);
        QVERIFY(matchesShipped(user.score(), user.lab().openRun.run()->history[10].champion->trialFitness));
        user.clickButton("Newest");
        QCOMPARE(user.lab().openRun.shownGeneration().value_or(-1),
                 user.lab().openRun.run()->history.back().index);
    }

    void aDroppedBodyOpensAndItsNameStaysText()
    {
        const Driver user;
        const QByteArray text = QByteArray::fromStdString(loadBody("agent-8")->source)
                                    .replace("\"Mudskipper\"", "\"<b>A&B</b>\"");
        QMimeData data;
        data.setUrls({QUrl::fromLocalFile(user.scratch().write("mine.toml", text))});
        QDragEnterEvent enter(QPoint(500, 300), Qt::CopyAction, &data, Qt::LeftButton, {});
        QDropEvent drop({500, 300}, Qt::CopyAction, &data, Qt::LeftButton, {});
        QApplication::sendEvent(user.window().windowHandle(), &enter);
        QApplication::sendEvent(user.window().windowHandle(), &drop);
        WAIT_UNTIL(!user.lab().openRun.run());
        QVERIFY(user.settle());
        QCOMPARE(user.view().caption().front(), "<b>A&B</b>");
        QVERIFY(user.find<QListWidget>("gallery").currentItem()->text().startsWith("<b>A&B</b>"));
    }

    void aBadFileIsExplainedAndTheViewIsNotLeftEmpty()
    {
        const Scratch files;
        const Driver user(files.write("bad.toml", "format = 1\nname = \"x\"\n[[part]]\nnmae = 3\n"));
        VERIFY_CONTAINS(user.find<QMessageBox>().text(), "bad.toml:4: nmae");
        QVERIFY(user.lab().openRun.run());
    }

    void theLayoutThemeAndRecentFilesAreRemembered()
    {
        Driver user;
        user.lab().openRun.saveAs(user.scratch().path("R&D.zoorun"));
        WAIT_UNTIL_EQUAL(user.lab().openRun.name(), user.scratch().path("R&D.zoorun"));
        user.find<QDockWidget>("Bodies").close();
        user.find<QAction>("Dark").trigger();
        user.relaunch();
        QVERIFY(!user.find<QDockWidget>("Bodies").isVisible());
        QVERIFY(countPixels(user.seen(user.view()), kDarkScenery.ground, 8) > 20'000);

        auto& recent = user.find<QMenu>("recent");
        emit recent.aboutToShow();
        QCOMPARE(recent.actions().front()->text(), "R&&D.zoorun");
        recent.actions().front()->trigger();
        WAIT_UNTIL_EQUAL(user.lab().openRun.name(), user.scratch().path("R&D.zoorun"));
        QCOMPARE(digest(loadRun(user.lab().openRun.name().toStdString())),
                 digest(loadRun("example:agent-3")));
    }
};

ZOO_TEST_IN(Application, WatchingTest)
#include "watching_test.moc"
